/* The threads that drive a run's clients over the machine's network, a group each. */
#pragma once

#include "client/load/plan.h"
#include "client/load/tally.h"
#include "common/base/os/log.h"

typedef struct LoadThreads LoadThreads;

/* The plan must outlive the threads. */
LoadThreads *load_threads_start(const Plan *plan, uint32_t count, const Endpoint *server, Log *log, Micros began);

/* What all have measured since the last call. False once every client has given up. */
bool load_threads_take_tally(LoadThreads *threads, Tally *tally);

/* The clients say goodbye. */
void load_threads_stop(LoadThreads *threads);
