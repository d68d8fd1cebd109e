/* Where a server's browser client is, as the server tells its players, who make their invites from it. */
#pragma once

#include "common/base/os/origin.h"

#define ROOM_PATH "/r/"      /* and then its code */
#define CHALLENGE_PATH "/c/" /* and then its run */

typedef struct {
    bool served;       /* the rest is empty without this */
    Origin public_url; /* its host is empty if the operator gave none */
    uint16_t port;     /* the page's, at the game's own address; 0 if that has the game's number */
    Endpoint game;     /* where the desktop game reaches the server; its host is empty if the operator gave none */
} PageAddress;
