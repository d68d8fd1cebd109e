/* Finds how many players a server holds within the thresholds: it doubles them until a run fails, and then halves the
 * gap until that is within a twentieth. */
#pragma once

#include "client/load/trial.h"

enum {
    MAX_SEARCH_STEPS = 40, /* more than doubling up to the most clients and halving back can take */
};

typedef enum {
    LIMIT_CLIENTS, /* nothing failed up to the most that were allowed */
    LIMIT_SERVER,
    LIMIT_TOOL, /* so the server may hold more */
    LIMIT_INTERRUPTION,
} SearchLimit;

typedef struct {
    uint32_t clients;
    bool held;
    char words[160]; /* "held", or why not. Plain ASCII, with no quotes */
} SearchStep;

typedef struct {
    uint32_t next; /* clients to try; 0 once it is over */
    uint32_t most;
    uint32_t holds;
    uint32_t fails; /* the fewest that did, or 0 */
    SearchLimit limit;
    uint32_t count;
    SearchStep steps[MAX_SEARCH_STEPS];
} Search;

void search_start(Search *search, uint32_t first, uint32_t most);

/* What came of trying `next` clients. A run in which the tool fell behind proves nothing, even if it passed. */
void search_record(Search *search, const Judgement *judgement);

/* Runs it to its end. Returns the largest trial that held or else the last one, as trial_run() does. */
Trial *search_run(Search *search, const Flags *flags, FILE *samples, Log *log, Error *error);

const char *search_limit_name(SearchLimit limit);

typedef struct {
    char text[200];
} Conclusion;

Conclusion search_conclusion(const Search *search);
