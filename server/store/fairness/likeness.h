/* Whether one run's presses follow another's more closely than two players' would by chance. Good players of one course
 * press within a tick or two of each other for many seconds, so the looser a match, the longer it must hold. */
#pragma once

#include "common/sim/replay.h"

enum {
    SHINGLE_PRESSES = 12,
};

typedef struct {
    Tick tick;
    Press press;
} ListedPress;

typedef struct {
    Setup setup;
    uint32_t count;
    ListedPress *items; /* oldest first; the caller frees it */
} PressList;

/* Empty if the replay cannot be read. */
PressList press_list_of(const uint8_t *replay, size_t size);

/* The more runs that one is compared with, the closer the best of them matches by chance. */
typedef enum {
    ONE_OF_FEW,
    ONE_OF_THOUSANDS,
} Comparison;

bool likeness_is_near_copy(const PressList *run, const PressList *original, Comparison comparison);

/* A hash of the course and the rhythm of SHINGLE_PRESSES presses from `first`, which is the same if all are late. */
uint64_t likeness_shingle(const PressList *run, uint32_t first);
