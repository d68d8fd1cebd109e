/* The browser's network: each Socket is a WebSocket to the page's own server or another node of its fleet, and each
 * datagram one message. */
#pragma once

#include "common/base/os/socket.h"

typedef struct {
    Network network;
    uint16_t front_port; /* a datagram for a port above this goes to the worker with that offset */
} WebNetwork;

WebNetwork network_web(uint16_t front_port);
