/* The invites to the room on show, and an honest word on who can use them. */
#pragma once

#include "client/hosting/api/mapping_status.h"
#include "client/play/connection/invite.h"
#include "common/base/os/interfaces.h"

enum {
    MAX_OFFERS = 4,
};

typedef struct {
    InviteText invite;
    Reach reach;
    const char *audience; /* as "For friends on your VPN" */
    InviteTarget target;  /* for other links to the same server */
} Offer;

typedef struct {
    size_t count;             /* 0 if nobody else can reach the server */
    Offer offers[MAX_OFFERS]; /* the one that reaches furthest is first */
    bool pending;             /* the router is being asked, so a better one may come */
    const char *summary;      /* a short sentence */
    const char *advice;       /* another, or "" */
    /* For a hosted game. */
    const char *explanation;
    char forwarding[256]; /* how to forward the port by hand, or why that is no use; or what is left to check */
} Invitation;

/* What is known of the player's own game. */
typedef struct {
    uint16_t port;
    Interfaces interfaces;
    MappingStatus mapping;
    bool has_page; /* it serves the browser client, on TCP at the same port */
} Home;

/* For a room on a server that the player connected to, and on the one inside the game. */
Invitation invitation_to_server(const InviteTarget *server, RoomCode code);
Invitation invitation_to_home(const Home *home, RoomCode code);

/* That of its first offer. */
Reach invitation_reach(const Invitation *invitation);
