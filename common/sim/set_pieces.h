/* Set pieces: runs of three to six pipes that a course is strung from, with plain pipes between them. */
#pragma once

#include "common/sim/pipe.h"

enum {
    HARDEST_LEVEL = 9, /* each piece of a course is a level harder than the last, up to this */
};

/* One piece of a course. */
typedef struct {
    PieceId kind;
    int32_t first; /* the index of its first pipe */
    int32_t count;
    int32_t level;
    bool mirrored; /* top to bottom */
    Tick phase;
} SetPiece;

/* The piece that pipe `index` is in, or else the next to come. */
SetPiece set_piece_from(uint64_t seed, int32_t index);

/* What a plain pipe becomes in that piece, or before it. */
Pipe set_piece_shape(const SetPiece *piece, const Rules *rules, Pipe plain);

/* As `flaprace course` prints it. */
const char *set_piece_name(PieceId kind);
