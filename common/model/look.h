/* How a player's bird is dressed. It changes nothing about a flight. The enums' numbers are in the protocol, the
 * database and players' settings. */
#pragma once

#include <stdint.h>

enum {
    BIRD_COLOURS = 12,
};

typedef enum {
    HAT_NONE,
    HAT_CAP,
    HAT_TOP_HAT,
    HAT_PARTY,
    HAT_VIKING,
    HAT_BOBBLE,
    HAT_WIZARD,
    HAT_DAISY,
    FREE_HATS, /* achievements earn the rest */
    HAT_AVIATOR = FREE_HATS,
    HAT_CHEF,
    HAT_EXPLORER,
    HAT_PIRATE,
    HAT_HALO,
    HAT_LAUREL,
    BIRD_HATS,
} Hat;

typedef enum {
    TRAIL_NONE,
    TRAIL_SPARKS,
    TRAIL_LEAVES,
    TRAIL_STARS,
    TRAIL_HEARTS,
    TRAIL_BUBBLES,
    TRAIL_RAINBOWS,
    BIRD_TRAILS,
} Trail;

/* Any number may come, and one past the last wraps round. */
typedef struct {
    uint8_t colour;
    uint8_t hat;
    uint8_t trail;
} Look;

/* What a player has before they choose: a colour from their id. */
Look look_default(uint64_t player);

const char *look_hat_name(uint32_t hat);
const char *look_trail_name(uint32_t trail);
