/* The threads that drive a run's clients over the machine's network, a group each. */
#pragma once

#include "client/load/measure/breakdown.h"
#include "client/load/plan/plan.h"
#include "common/base/os/log.h"

typedef struct LoadThreads LoadThreads;

/* The plan must outlive the threads. `servers` says where each transport reaches them. */
LoadThreads *load_threads_start(const Plan *plan, uint32_t count, const Servers servers[TRANSPORT_COUNT], Log *log,
                                Micros began);

/* What all have measured since the last call. False once every client has given up. */
bool load_threads_take_tally(LoadThreads *threads, Breakdown *breakdown);

/* The clients say goodbye. */
void load_threads_stop(LoadThreads *threads);
