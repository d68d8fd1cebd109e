/* The threads that drive a run's clients over UDP, a flock each. */
#pragma once

#include "client/load/plan.h"
#include "client/load/tally.h"
#include "common/base/os/log.h"

typedef struct Crew Crew;

/* The plan must outlive the crew. */
Crew *crew_start(const Plan *plan, uint32_t threads, const Endpoint *server, Log *log, Micros began);

/* What all have measured since the last call. False once every client has given up. */
bool crew_take_tally(Crew *crew, Tally *tally);

/* The clients say goodbye. */
void crew_stop(Crew *crew);
