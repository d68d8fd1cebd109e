/* A player: a key that is connected, or that was lately and still has a seat. */
#pragma once

#include "server/players/messenger.h"

typedef struct Room Room; /* only the rooms look inside */

typedef struct Player Player;
struct Player {
    const Messenger *messenger;
    Connection *connection; /* NULL while away */
    Room *room;
    uint32_t seat;
    uint8_t visit; /* from their last join */
    bool was_sent; /* by another worker, and has not asked for a room since */

    /* In a fleet. */
    Referral referral; /* these two are from their hello, and last until they ask for a room */
    NodeInstance lost_node;
    uint32_t lookup; /* the serial number of the one that they wait for, or 0 */
    Micros arrived_at;

    /* From their input. */
    bool has_stamp;
    uint16_t stamp;
    Micros stamp_heard_at;
    Micros echoed_at; /* when a Heartbeat was last sent */
    bool loses_snapshots;
    bool knows_race;
    uint32_t known_race;

    PublicKey key;
    Ip ip; /* of their latest connection */
    Avatar avatar;
    bool hidden; /* by the operator, so strangers are not shown their name */
    bool automatic;
    Allowance commands;
    Allowance log_requests;
    Allowance replay_requests;
    Allowance emotes;
    Allowance shares;
    Allowance export_parts;
    bool deleting;         /* they have asked for their data to be deleted, and can do nothing more */
    uint8_t *upload;       /* the replay that they are sending, or NULL */
    uint64_t told_of_try;  /* the latest to beat a challenge of theirs */
    uint32_t runs_waiting; /* for the store */
    bool told_of_delay;
    bool has_receipt;
    Receipt receipt; /* the latest, kept in case it was lost with a connection */
    bool has_progress;
    PlayerProgress progress; /* likewise */

    Micros away_since;
    Player *next_away;
};

/* `player` may be NULL. */
void player_free(Player *player);

/* These do nothing for a player who is away. */
void player_send(const Player *player, Message *message);
void player_send_packet(const Player *player, const Packet *packet);

/* Says no to a request, in words, and counts it. */
void player_refuse(const Player *player, MessageType request, RefusalReason reason, const char *format, ...)
    PRINTF_LIKE(4, 5);

void player_notify(const Player *player, const char *format, ...) PRINTF_LIKE(2, 3);

void player_hear_stamp(Player *player, uint16_t stamp, Micros now);
Echo player_echo(const Player *player, Micros now);
