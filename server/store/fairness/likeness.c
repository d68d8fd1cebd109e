#include "server/store/fairness/likeness.h"

#include "common/base/memory.h"
#include "common/sim/random.h"

enum {
    LONGEST_SHIFT = 6, /* ticks, early or late */
    COST_OF_STRAY = 2, /* in matches, of a press that only one of the runs has */
    STRAYS_IN_WHOLE = 2,
    MATCHES_AMONG_THOUSANDS = 32, /* with no play */
};

/* The matches that make a copy. docs/fair-play.md has the false alarms that they give. */
static const struct {
    Tick play;       /* by which the presses' shifts may differ */
    int32_t stretch; /* anywhere in the run */
    int32_t whole;   /* if they are all of a shorter original */
} BANDS[] = {{0, 22, 8}, {1, 50, 20}, {2, 130, 40}};

PressList press_list_of(const uint8_t *replay, size_t size) {
    Replay decoded;
    if (replay_decode(replay, size, &decoded) != REPLAY_OK) {
        return (PressList){0};
    }
    /* Each press takes a byte at least. */
    PressList list = {.setup = decoded.setup, .items = memory_new(size, sizeof(ListedPress))};
    for (Tick tick = 0; (tick = input_log_next(&decoded.input, tick, decoded.ticks)) < decoded.ticks; tick++) {
        list.items[list.count++] = (ListedPress){tick, input_log_get(&decoded.input, tick)};
    }
    return list;
}

/* The most matches, less the cost of strays, in any one stretch. A match is from `earliest` to `latest` ticks late. */
static int32_t best_stretch(const PressList *run, const PressList *original, Tick earliest, Tick latest) {
    int32_t best = 0;
    int32_t matches = 0;
    for (uint32_t own = 0, theirs = 0; own < run->count && theirs < original->count;) {
        const Tick late = run->items[own].tick - original->items[theirs].tick;
        const bool same = late >= earliest && late <= latest && run->items[own].press == original->items[theirs].press;
        matches = same ? matches + 1 : max_i32(matches - COST_OF_STRAY, 0);
        best = max_i32(best, matches);
        own += late <= latest ? 1 : 0;
        theirs += late >= earliest ? 1 : 0;
    }
    return best;
}

static bool matches_at_any_shift(const PressList *run, const PressList *original, Tick play, int32_t needed) {
    for (Tick shift = -LONGEST_SHIFT; shift + play <= LONGEST_SHIFT && (int32_t)run->count >= needed; shift++) {
        if (best_stretch(run, original, shift, shift + play) >= needed) {
            return true;
        }
    }
    return false;
}

bool likeness_is_near_copy(const PressList *run, const PressList *original, Comparison comparison) {
    if (!setup_equal(run->setup, original->setup)) {
        return false;
    }
    if (comparison == ONE_OF_THOUSANDS) {
        return matches_at_any_shift(run, original, 0, MATCHES_AMONG_THOUSANDS);
    }
    const int32_t all = (int32_t)original->count - STRAYS_IN_WHOLE * COST_OF_STRAY;
    for (size_t i = 0; i < COUNT_OF(BANDS); i++) {
        if (matches_at_any_shift(run, original, BANDS[i].play, clamp_i32(all, BANDS[i].whole, BANDS[i].stretch))) {
            return true;
        }
    }
    return false;
}

uint64_t likeness_shingle(const PressList *run, uint32_t first) {
    uint64_t hash = hash_mix(hash_mix(run->setup.seed, run->setup.mode), run->setup.rules);
    for (const ListedPress *item = run->items + first + 1; item < run->items + first + SHINGLE_PRESSES; item++) {
        hash = hash_mix(hash, (item->tick - item[-1].tick) * PRESS_COUNT + (int32_t)item->press);
    }
    return hash;
}
