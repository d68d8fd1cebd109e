/* Results and leaderboards as text on stdout, and failures on stderr. */
#pragma once

#include "client/play/play.h"

/* The same on every client of a race. */
void report_results(const Results *results);

void report_board(const Board *board);

/* Returns EXIT_FAILED. */
ExitCode report_failure(const Error *error);
