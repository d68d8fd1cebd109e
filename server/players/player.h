/* A player: a key that is connected, or that was lately and still has a seat. */
#pragma once

#include "common/wire/message.h"
#include "server/players/venue.h"

typedef struct Room Room;

typedef struct Player Player;
struct Player {
    Connection *connection; /* NULL while away */
    Room *room;
    uint32_t seat;
    uint8_t visit; /* from their last join */
    bool was_sent; /* by another worker, and has not asked for a room since */

    /* From their input. */
    bool has_stamp;
    uint16_t stamp;
    Micros stamp_heard_at;
    bool knows_race;
    uint32_t known_race;

    PublicKey key;
    uint32_t ip; /* of their latest connection */
    Avatar avatar;
    bool automatic;
    Allowance commands;
    Allowance log_requests;
    Allowance replay_requests;
    Allowance emotes;
    uint32_t runs_waiting; /* for the store */
    bool told_of_delay;
    bool has_receipt;
    Receipt receipt; /* the latest, kept in case it was lost with a connection */

    Micros away_since;
    Player *next_away;
};

/* These do nothing for a player who is away. */
void player_send(Venue *venue, const Player *player, Message *message);
void player_send_packet(Venue *venue, const Player *player, const Packet *packet);

/* Says no to a request, in words, and counts it. */
void player_refuse(Venue *venue, const Player *player, MessageType request, RefusalReason reason, const char *format,
                   ...) PRINTF_LIKE(5, 6);

void player_notify(Venue *venue, const Player *player, const char *format, ...) PRINTF_LIKE(3, 4);

/* Says why, and ends a connection. */
void connection_dismiss(Venue *venue, Connection *connection, RefusalReason reason, const char *words);

void player_hear_stamp(Player *player, uint16_t stamp, Micros now);
Echo player_echo(const Player *player, Micros now);
