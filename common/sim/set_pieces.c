#include "common/sim/set_pieces.h"

#include "common/sim/random.h"

enum {
    KINDS = PIECE_COUNT - 1,
    ROUND_PIPES = 30,
    PIPES_PER_BEND = 6, /* of a tunnel, up and down */
    JAWS_GAPE = WORLD_UNIT * 9 / 5,
    FORK_WIDE_GAP = WORLD_UNIT * 16 / 5,
};

/* Where the pieces stand in each round of pipes. Sprint's finish and the end of Feast's lap fall on plain ones. */
static const struct {
    int32_t first;
    int32_t count;
} SLOTS[] = {{2, 3}, {6, 4}, {12, 5}, {18, 6}, {25, 4}};

enum {
    SLOT_COUNT = sizeof SLOTS / sizeof SLOTS[0],
};

/* A pipe's place in its piece. */
typedef struct {
    const SetPiece *piece;
    const Rules *rules;
    int32_t step; /* from 0 */
    Length swing; /* negative if the piece is mirrored */
} Placing;

/* Each of these starts from a gap that is midway up the course. */

static void climb(Pipe *pipe, const Placing *at) {
    pipe->centre += blend_i32(-at->swing, at->swing, at->step, at->piece->count - 1);
}

static void zigzag(Pipe *pipe, const Placing *at) {
    pipe->centre += at->step % 2 == 0 ? at->swing : -at->swing;
}

static void bend(Pipe *pipe, const Placing *at) {
    const Tick along = at->piece->phase + at->step * PIPE_PERIOD / PIPES_PER_BEND;
    const Length height = pipe_wave(at->swing, along);
    pipe->centre += height;
    pipe->rise = at->step == 0 ? 0 : height - pipe_wave(at->swing, along - PIPE_PERIOD / PIPES_PER_BEND);
    pipe->columns = (at->step == 0 ? at->rules->pipe_width : at->rules->pipe_spacing) / PIPE_COLUMN_WIDTH;
}

static void slide(Pipe *pipe, const Placing *at) {
    pipe->slide = at->swing;
    pipe->phase = at->piece->phase + at->step * PIPE_PERIOD / 2;
}

static void bite(Pipe *pipe, const Placing *at) {
    zigzag(pipe, at);
    pipe->gape = JAWS_GAPE;
    pipe->phase = at->piece->phase + at->step * PIPE_PERIOD / 4;
}

/* The two gaps change places halfway. */
static void split(Pipe *pipe, const Placing *at) {
    const Length narrow = 2 * at->step < at->piece->count ? at->swing : -at->swing;
    pipe->centre += narrow;
    pipe->fork = narrow > 0 ? -FORK_WIDE_GAP : FORK_WIDE_GAP;
}

/* In hundredths of a unit, or of a unit a second: at the first level, and at the hardest. */
typedef struct {
    int32_t easy;
    int32_t hard;
} Ramp;

static const struct {
    const char *name;
    void (*shape)(Pipe *pipe, const Placing *at);
    Ramp swing;
    Ramp extra_gap;
    Ramp wind_x;
    Ramp wind_y;
} PIECES[PIECE_COUNT] = {
    [PIECE_NONE] = {.name = "plain"},
    [PIECE_STAIRS] = {"stairs", climb, .swing = {130, 168}, .extra_gap = {0, -25}},
    [PIECE_SLALOM] = {"slalom", zigzag, .swing = {80, 140}, .extra_gap = {10, 0}},
    [PIECE_TUNNEL] = {"tunnel", bend, .swing = {80, 120}, .extra_gap = {60, 45}},
    [PIECE_GATES] = {"gates", slide, .swing = {65, 110}, .extra_gap = {35, 30}},
    [PIECE_JAWS] = {"jaws", bite, .swing = {20, 60}, .extra_gap = {-35, -60}},
    [PIECE_FORK] = {"fork", split, .swing = {105, 105}, .extra_gap = {-22, -30}},
    [PIECE_UPDRAFT] = {"updraft", climb, .swing = {50, 110}, .extra_gap = {45, 60}, .wind_y = {110, 170}},
    [PIECE_DOWNDRAFT] = {"downdraft", climb, .swing = {50, 110}, .extra_gap = {0, -15}, .wind_y = {-120, -190}},
    [PIECE_TAILWIND] = {"tailwind", climb, .swing = {0, 30}, .extra_gap = {10, -10}, .wind_x = {200, 300}},
};

/* The kinds are dealt as from a shuffled pack, so that each comes once before any comes again. */
static PieceId deal(uint64_t seed, int32_t number) {
    Random random = random_for(~seed, (uint64_t)(number / KINDS));
    PieceId pack[KINDS] = {0};
    for (int32_t i = 0; i < KINDS; i++) {
        const int32_t other = random_between(&random, 0, i);
        pack[i] = pack[other];
        pack[other] = (PieceId)(i + 1);
    }
    return pack[number % KINDS];
}

SetPiece set_piece_from(uint64_t seed, int32_t index) {
    int32_t number = index / ROUND_PIPES * SLOT_COUNT;
    for (int32_t slot = 0; slot < SLOT_COUNT; slot++) {
        number += index % ROUND_PIPES >= SLOTS[slot].first + SLOTS[slot].count ? 1 : 0;
    }
    Random random = random_for(hash_mix(seed, number), 0);
    const bool mirrored = random_between(&random, 0, 1) == 1;
    return (SetPiece){.kind = deal(seed, number),
                      .first = number / SLOT_COUNT * ROUND_PIPES + SLOTS[number % SLOT_COUNT].first,
                      .count = SLOTS[number % SLOT_COUNT].count,
                      .level = min_i32(number, HARDEST_LEVEL),
                      .mirrored = mirrored,
                      .phase = random_between(&random, 0, PIPE_PERIOD - 1)};
}

static Length at_level(Ramp ramp, int32_t level) {
    return blend_i32(ramp.easy, ramp.hard, level, HARDEST_LEVEL) * (WORLD_UNIT / 100);
}

Pipe set_piece_shape(const SetPiece *piece, const Rules *rules, Pipe plain) {
    const Length middle = (rules->lowest_centre + rules->highest_centre) / 2;
    Pipe pipe = plain;
    if (plain.index < piece->first) {
        pipe.centre = (plain.centre + middle) / 2; /* for breath, and in reach of any piece */
        return pipe;
    }
    pipe.piece = piece->kind;
    pipe.centre = middle;
    pipe.gap += at_level(PIECES[piece->kind].extra_gap, piece->level);
    pipe.wind_x = at_level(PIECES[piece->kind].wind_x, piece->level) / TICKS_PER_SECOND;
    pipe.wind_y = at_level(PIECES[piece->kind].wind_y, piece->level) / TICKS_PER_SECOND;
    const Length swing = at_level(PIECES[piece->kind].swing, piece->level);
    PIECES[piece->kind].shape(&pipe,
                              &(Placing){piece, rules, plain.index - piece->first, piece->mirrored ? -swing : swing});
    return pipe;
}

const char *set_piece_name(PieceId kind) {
    return PIECES[kind].name;
}
