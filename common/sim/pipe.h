/* A pipe: where its walls are on a given tick, and the air on the way to it. A plain one has only its first four
 * fields. The rest are how set pieces differ from it. */
#pragma once

#include "common/sim/bird.h"

typedef enum {
    PIECE_NONE,
    PIECE_STAIRS,
    PIECE_SLALOM,
    PIECE_TUNNEL,
    PIECE_GATES,
    PIECE_JAWS,
    PIECE_FORK,
    PIECE_UPDRAFT,
    PIECE_DOWNDRAFT,
    PIECE_TAILWIND,
    PIECE_COUNT,
} PieceId;

enum {
    PIPE_PERIOD = 4 * TICKS_PER_SECOND, /* of everything that moves */
    PIPE_COLUMN_WIDTH = WORLD_UNIT * 2 / 5,
    PIPE_FORK_WALL = WORLD_UNIT / 2, /* between a fork's two gaps */
};

typedef struct {
    int32_t index; /* from 0 */
    Length x;      /* of its centre */
    Length centre; /* of its gap, at rest */
    Length gap;    /* at its narrowest */

    PieceId piece;
    Length slide;    /* how far the gap moves, each way */
    Length gape;     /* how much wider it opens */
    Tick phase;      /* of both */
    int32_t columns; /* a tunnel's walls are this many columns, which end where the pipe does */
    Length rise;     /* of those, over the distance between two pipes */
    Length fork;     /* the size of a second gap: above the first, or below if negative */
    Speed wind_x;    /* the wind carries a flying bird, from when it has left the pipe before */
    Speed wind_y;
} Pipe;

/* A gap, with a wall above it and a wall below. */
typedef struct {
    Length left;
    Length right;
    Length centre;
    Length gap;
} Opening;

/* Swings smoothly between `reach` and `-reach`, rising through 0 at the start of each PIPE_PERIOD. */
Length pipe_wave(Length reach, Tick tick);

/* The pipe's gap, once a run has taken `tick` steps. */
Opening pipe_opening(const Pipe *pipe, const Rules *rules, Tick tick);

/* A tunnel's gap at one of its columns, which are counted from the right. */
Opening pipe_column(const Pipe *pipe, const Rules *rules, int32_t column);

/* A fork's second gap. */
Opening pipe_other_opening(const Pipe *pipe, const Rules *rules);

bool pipe_hits(const Pipe *pipe, const Rules *rules, const Bird *bird, Tick tick);

/* The height to centre a bird's flaps on: where the gap will be when the bird is there, allowing for the wind.
 * Feast's courses are laid with it, so it is part of the rules. */
Length pipe_aim(const Pipe *pipe, const Rules *rules, const Bird *bird, Tick tick);
