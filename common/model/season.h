/* A season: a stretch of play with its own boards and ratings, which lasts until the next one starts. */
#pragma once

#include <stdint.h>

enum {
    SEASON_NAME_CAPACITY = 64, /* bytes, with the terminator */
    MAX_SEASONS = 2000,
};

typedef struct {
    uint32_t number; /* from 1; 0 is no season */
    char name[SEASON_NAME_CAPACITY];
    int64_t started_at; /* Unix seconds. The times are not sent to the game */
    int64_t ended_at;   /* 0 while it is the current one */
} Season;
