/* Gives the members of private rooms their tickets, and restores a room from those that come back.
 *
 * Whoever reopens a room may hold an old ticket, from before a kick, a lock or a new host. So for some minutes the room
 * goes on learning from those who follow: every ticket's kicks count, and the newest gives the settings and the host.
 */
#pragma once

#include "server/rooms/room.h"

/* While a room's changes are being sent: a new ticket to all if it differs, and the last one to those who need all. */
void tickets_send(Room *room);

/* Just before a room is moved: gives each member a ticket that also says how a live series stands. */
void tickets_send_series(const Room *room);

/* Whether a join by code carries a ticket that this server gave this player, for that code, and not too long ago. */
bool ticket_is_good(const RoomContext *context, const Player *player, const Join *join);

/* For a room that has just been made under a good ticket's code. */
void tickets_reopen(Room *room, const RoomTicket *ticket);

/* Learns what it can from a good ticket. True if its holder was inside the room's lock when the room went. */
bool tickets_redeem(Room *room, const RoomTicket *ticket);

/* Whether the room has been reopened, and its host is this player, who is yet to come back. */
bool tickets_await_host(const Room *room, const Player *player);

/* After seating a player: makes them the host if they were. */
void tickets_restore_host(Player *player);

/* Likewise, for a good ticket or NULL: takes up the series that it tells of, with their points. */
void tickets_restore_series(Player *player, const RoomTicket *ticket);
