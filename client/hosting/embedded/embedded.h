/* The game's one way to the server: the real thing, set up for one of the two ways the game runs it. */
#pragma once

#include "server/server.h"

typedef struct Embedded Embedded;

typedef struct {
    Network *network;
    Address address;
    const char *folder; /* its data is kept here */
    const char *name;
    Entropy entropy;
    bool solo; /* for one player, who may fly the modes that are not for rooms */
    bool threadless;
} EmbeddedDef;

Embedded *embedded_create(const EmbeddedDef *def, Error *error);
void embedded_destroy(Embedded *embedded);

/* The caller either turns it with server_update(), on any clock, or has it run on a thread until it is destroyed. */
Server *embedded_server(const Embedded *embedded);
void embedded_run_on_thread(Embedded *embedded);
