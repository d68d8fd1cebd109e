/* Who is on a server. Only those in quick play are named: anyone can meet them by pressing Play. */
#pragma once

#include "common/model/room.h"

enum {
    MAX_PRESENCE_NAMES = 3,
};

typedef struct {
    char name[NAME_CAPACITY];
    ModeId mode;
    RulesId rules;
} PublicRacer;

typedef struct {
    uint32_t others; /* all but the player who asks */
    uint32_t count;
    PublicRacer racers[MAX_PRESENCE_NAMES];
} Presence;
