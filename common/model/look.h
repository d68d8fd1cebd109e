/* How a player's bird is dressed. It changes nothing about a flight. */
#pragma once

#include <stdint.h>

/* A client draws any number, wrapping those past the art that it has. */
typedef struct {
    uint8_t colour;
    uint8_t hat; /* 0 is none */
} Look;
