#include "client/app/report.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/sim/mode.h"

void report_results(const Results *results) {
    printf("Race %08" PRIx32 ": %s, %s, seed %" PRIu64 "\n", results->race, mode_get(results->setup.mode)->name,
           rules_latest(results->setup.rules)->name, results->setup.seed);
    /* The name comes last, so that nothing in one can pass for another column. */
    printf("%5s  %8s  %8s  %-13s  %-7s  %s\n", "place", "score", "seconds", "end", "who", "name");
    for (uint32_t i = 0; i < results->count; i++) {
        const Standing *standing = &results->standings[i];
        char place[12] = "-";
        if (standing->place > 0) {
            text_format(place, sizeof place, "%u", standing->place);
        }
        const double seconds =
            standing->hundredths > 0 ? standing->hundredths / 100.0 : (double)standing->ticks / TICKS_PER_SECOND;
        printf("%5s  %8d  %8.2f  %-13s  %-7s  %s\n", place, standing->score, seconds, run_end_name(standing->end),
               standing->bot ? "bot" : player_tag(standing->player).text, standing->avatar.name);
    }
    fflush(stdout);
}

void report_board(const Board *board) {
    printf("Leaderboard: %s, %s, %u ranked\n", mode_get(board->query.mode)->name,
           rules_latest(board->query.rules)->name, board->players);
    printf("%5s  %8s  %-7s  %s\n", "rank", "best", "who", "name");
    for (uint32_t i = 0; i < board->row_count; i++) {
        const BoardRow *row = &board->rows[i];
        printf("%5u  %8s  %-7s  %s\n", row->rank, record_format(row->record).text, player_tag(row->player).text,
               row->name);
    }
    fflush(stdout);
}

ExitCode report_failure(const Error *error) {
    fprintf(stderr, "flaprace: %s\n", error->text);
    return EXIT_FAILED;
}
