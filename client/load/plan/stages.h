/* How many clients a run has over time, typed as "ramp to 500 over 30s, hold for 2m, spike to 2000 for 10s". */
#pragma once

#include "common/base/error.h"
#include "common/base/time.h"

#define NEVER INT64_MAX

enum {
    MAX_STAGES = 64,
    MAX_CLIENTS = 50000,
    MAX_RUN_SECONDS = 7 * 24 * 3600,
};

typedef enum {
    STAGE_RAMP,  /* moves evenly to its number, up or down */
    STAGE_HOLD,  /* stays at its number */
    STAGE_SPIKE, /* the same, but the next stage starts from the number before it */
    STAGE_KIND_COUNT,
} StageKind;

typedef struct {
    StageKind kind;
    uint32_t from; /* clients at its start */
    uint32_t to;
    Micros begins; /* from the start of the run */
    Micros ends;
} Stage;

typedef struct {
    uint32_t count;
    uint32_t level; /* the clients that a further stage would start from */
    uint32_t peak;
    Micros length;
    Stage rows[MAX_STAGES];
} Stages;

void stages_add(Stages *stages, StageKind kind, uint32_t clients, Micros length);

/* Fits an OPTION_CUSTOM row, and adds to those that the field has. */
bool stages_parse(const char *text, void *field, Error *error);

/* Appends them as they would be typed. */
void stages_describe(const Stages *stages, char *out, size_t capacity);

/* The same shape, with another peak and length. */
Stages stages_scale(const Stages *stages, uint32_t peak, uint32_t seconds);

typedef struct {
    Micros begins;
    Micros ends;
} Stay;

/* The first stretch, from `after` on, for which the client of that index is wanted: with N clients, the first N are.
 * It ends NEVER if it lasts to the end of the run, and also begins NEVER if there is none. */
Stay stages_next_stay(const Stages *stages, uint32_t index, Micros after);

bool stages_ramp_during(const Stages *stages, Micros begins, Micros ends);
