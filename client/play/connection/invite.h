/* Invites, as people paste them: http[s]://HOST[:PORT]/r/CODE, flaprace://HOST[:PORT]/CODE, or a bare code. A
 * challenge's link is either of the first two, ending in /c/RUN.
 *
 * From a web link the desktop game takes HOST, and PORT for its UDP port, or DEFAULT_PORT if the link has none. Where
 * that would be wrong, the link ends in ?udp=PORT or ?udp=HOST:PORT. */
#pragma once

#include "client/play/state/invite_target.h"
#include "common/model/page_address.h"
#include "common/model/room.h"

typedef struct {
    bool has_server;
    Endpoint server;
    Origin page; /* of a web link; else its host is empty */
    bool has_code;
    RoomCode code;
    uint64_t challenge; /* a run, in place of a code; or 0 */
    bool watch;         /* that run, first */
} Invite;

typedef struct {
    char text[2 * HOST_CAPACITY + 64];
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
/* What follows /c/. */
bool invite_parse_run(const char *text, uint64_t *run, Error *error);

InviteText invite_format(const InviteTarget *target, RoomCode code);
InviteText invite_format_challenge(const InviteTarget *target, uint64_t run);

/* From where this client reached the server, the page that it runs in, whose host is empty on a desktop, and what the
 * server says of its page. */
InviteTarget invite_target(const Endpoint *server, const Origin *own_page, const PageAddress *stated);
/* The one that its invites begin with. */
const Endpoint *invite_target_host(const InviteTarget *target);

/* A name is judged by its spelling, since what it means here says little of what it means to a friend. */
Reach invite_reach(const Endpoint *server);

/* As "this network only". */
const char *reach_label(Reach reach);
