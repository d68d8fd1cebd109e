/* The game's one way to the server: the real thing, set up for one of the two ways the game runs it. */
#pragma once

#include "common/base/os/socket.h"
#include "common/model/page_address.h"
#include "common/net/crypto/entropy.h"
#include "common/sim/course.h"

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

Address embedded_address(const Embedded *embedded);

/* See server_count_players(). */
uint32_t embedded_count_players(const Embedded *embedded);

/* See server_set_page(). */
void embedded_set_page(Embedded *embedded, PageAddress page);

/* Races are on this course, alone and unranked, until NULL is given. */
void embedded_give_course(Embedded *embedded, const Setup *setup);

/* See server_set_bot_skill(). */
void embedded_set_bot_skill(Embedded *embedded, uint32_t skill);

/* Either the caller turns it, on any clock; or it runs on the machine's, on a thread, until destroyed. */
void embedded_update(Embedded *embedded, Micros now, int64_t unix_seconds);
void embedded_run_on_thread(Embedded *embedded);
