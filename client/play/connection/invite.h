/* Invites, as people paste them: flaprace://HOST[:PORT]/CODE, or a bare code. */
#pragma once

#include "common/base/os/address.h"
#include "common/model/room.h"

typedef struct {
    bool has_server;
    Endpoint server;
    bool has_code;
    RoomCode code;
} Invite;

typedef struct {
    char text[HOST_CAPACITY + 32];
} InviteText;

/* Who can reach a server by its address. */
typedef enum {
    REACH_THIS_COMPUTER, /* so there is nobody to invite */
    REACH_THIS_NETWORK,
    REACH_INTERNET,
} Reach;

/* Takes any letter case, stray spaces, quotes or brackets around it, and a link in the middle of a sentence. */
bool invite_parse(const char *text, Invite *invite, Error *error);
bool invite_parse_code(const char *text, RoomCode *code, Error *error);

InviteText invite_format(const Endpoint *server, RoomCode code);

/* A name is judged by its spelling, since what it means here says little of what it means to a friend. */
Reach invite_reach(const Endpoint *server);

/* As "this network only". */
const char *reach_label(Reach reach);
