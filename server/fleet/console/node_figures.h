/* What a game node tells the records service about itself, for operators and visitors to see. */
#pragma once

#include "common/base/bytes.h"
#include "common/wire/stream.h"

enum {
    NODE_FIGURES_MAX_SIZE = 512,
};

typedef struct {
    char version[32];
    char address[272]; /* its --node-address, or else where it listens */
    uint32_t players;
    uint32_t rooms;
    uint32_t outbox; /* saves that wait for a receipt */
    uint64_t races;  /* since it started */
    bool draining;
} NodeFigures;

size_t node_figures_encode(NodeFigures figures, uint8_t out[NODE_FIGURES_MAX_SIZE]);
bool node_figures_decode(Bytes bytes, NodeFigures *figures);
