/* A room's series: its rounds, by way of its format, their points, and the vote for the next. */
#pragma once

#include "server/rooms/room.h"

/* Plans the first round of a new room. */
void series_open(Room *room);

/* Takes the host's settings. A change to what is raced takes the ready marks away, as they were for something else,
 * and a change of format, length or teams starts the series afresh. */
void series_set_settings(Room *room, RoomSettings settings);

/* Clears the table, and with it the seats of those who have left. */
void series_reset(Room *room);

/* Scores the race that has just ended, and plans the next. */
void series_end_round(Room *room);

/* Ends it with the points as they stand. */
void series_cut_short(Room *room);

/* `vote` is an entry of the ballot, from 1, or 0 for none. */
void series_vote(Player *player, uint32_t vote);

/* Makes the ballot's leader the next race. Of entries that are level, it is the first. */
void series_count_votes(Room *room);

/* For a room that has been reopened in the middle of a series. */
void series_resume(Room *room, const TicketSeries *series);
