/* A weighted choice, typed as "survival:3,sprint". The weights are shares of the players. */
#pragma once

#include "common/base/error.h"

enum {
    MIX_MAX_PARTS = 16,
    QUICK_PLAY = 0, /* as a room size */
};

typedef enum {
    TRANSPORT_UDP,
    TRANSPORT_WEBSOCKET,
    TRANSPORT_COUNT,
} Transport;

/* Ends in NULL. */
extern const char *const TRANSPORT_NAMES[TRANSPORT_COUNT + 1];

typedef struct {
    uint32_t count;
    struct {
        uint32_t value;
        uint32_t weight;
    } parts[MIX_MAX_PARTS];
} Mix;

/* These fit an OPTION_CUSTOM row whose field is a Mix. */
bool mix_parse_modes(const char *text, void *field, Error *error);
bool mix_parse_transports(const char *text, void *field, Error *error);
bool mix_parse_room_sizes(const char *text, void *field, Error *error);

/* The part that is furthest short of its share, given how many players each has had. */
uint32_t mix_next(const Mix *mix, const uint32_t dealt[MIX_MAX_PARTS]);

bool mix_has(const Mix *mix, uint32_t value);
