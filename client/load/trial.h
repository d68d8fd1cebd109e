/* One run from start to end: it starts the clients, and a server if need be, shows progress, and judges the figures. */
#pragma once

#include "client/load/flags.h"
#include "client/load/measure/history.h"

typedef struct {
    bool interrupted;
    Micros elapsed;
    Breakdown breakdown;
    Summary summary;
    Judgement judgement;
    History history;
} Trial;

/* `samples` may be NULL. Returns NULL if it could not start; otherwise the caller frees it. */
Trial *trial_run(const Flags *flags, uint32_t clients, FILE *samples, Log *log, Error *error);
