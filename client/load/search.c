#include "client/load/search.h"

#include <stdlib.h>

#include "common/base/os/process.h"

/* For a server that lives through the steps to get over one that was too much. */
#define REST SECONDS(3)

enum {
    PRECISION_DIVISOR = 20,
};

void search_start(Search *search, uint32_t first, uint32_t most) {
    *search = (Search){.next = first, .most = most};
}

static void explain(SearchStep *step, const Judgement *judgement) {
    text_copy(step->words, sizeof step->words, step->held ? "held" : "");
    const char *separator = "";
    if (judgement->tool_behind || judgement->doubtful) {
        text_copy(step->words, sizeof step->words, "the tool was late");
        separator = "; ";
    }
    for (const Finding *finding = judgement->findings; finding < judgement->findings + judgement->count; finding++) {
        if (!finding->figure.measured) {
            text_append(step->words, sizeof step->words, "%s%s was never measured", separator, finding->figure.key);
        } else if (!finding->held) {
            text_append(step->words, sizeof step->words, "%s%s failed at %s", separator, finding->threshold,
                        figure_format(&finding->figure).text);
        }
        separator = finding->held ? separator : "; ";
    }
}

/* A run that is too short to measure a figure says nothing of the server. */
static bool is_servers_fault(const Judgement *judgement) {
    for (const Finding *finding = judgement->findings; finding < judgement->findings + judgement->count; finding++) {
        if (!finding->held && !finding->doubtful && finding->figure.measured) {
            return true;
        }
    }
    return false;
}

static uint32_t choose_next(const Search *search) {
    if (search->fails == 0) {
        const uint32_t doubled = 2 * search->holds < search->most ? 2 * search->holds : search->most;
        return doubled > search->holds ? doubled : 0;
    }
    const uint32_t gap = search->fails - search->holds;
    return gap > 1 && gap > search->holds / PRECISION_DIVISOR ? search->holds + gap / 2 : 0;
}

void search_record(Search *search, const Judgement *judgement) {
    SearchStep *step = &search->steps[search->count++];
    *step = (SearchStep){.clients = search->next, .held = judgement->passed && !judgement->tool_behind};
    explain(step, judgement);
    if (step->held) {
        search->holds = step->clients;
    } else {
        search->fails = step->clients;
        search->limit = is_servers_fault(judgement) ? LIMIT_SERVER : LIMIT_TOOL;
    }
    search->next = search->count < MAX_SEARCH_STEPS ? choose_next(search) : 0;
}

/* Returns whether it held. */
static bool conclude_step(Search *search, const Flags *flags, const Trial *trial) {
    if (trial->interrupted) {
        return false;
    }
    search_record(search, &trial->judgement);
    const SearchStep *step = &search->steps[search->count - 1];
    if (!flags->quiet) {
        fprintf(stderr, "%u clients: %s\n", step->clients, step->words);
    }
    if (!step->held && search->next != 0 && flags->plan.servers.count > 0) {
        clock_sleep_until(clock_now() + REST);
    }
    return step->held;
}

Trial *search_run(Search *search, const Flags *flags, FILE *samples, Log *log, Error *error) {
    search_start(search, flags->search_from, flags->plan.clients);
    Trial *kept = NULL;
    do {
        Trial *trial = trial_run(flags, search->next, samples, log, error);
        if (trial == NULL) {
            free(kept);
            return NULL;
        }
        const bool keeps = conclude_step(search, flags, trial) || search->holds == 0;
        free(keeps ? kept : trial);
        kept = keeps ? trial : kept;
    } while (search->next != 0 && !process_stop_requested());
    search->limit = search->next != 0 ? LIMIT_INTERRUPTION : search->limit;
    return kept;
}

static const struct {
    const char *name;
    const char *words;
} LIMITS[] = {
    [LIMIT_CLIENTS] = {"clients", "It may hold more: raise --clients."},
    [LIMIT_SERVER] = {"server", "The server was the limit."},
    [LIMIT_TOOL] = {"tool", "The tool was the limit, so the server may hold more."},
    [LIMIT_INTERRUPTION] = {"interruption", "The search was interrupted."},
};

const char *search_limit_name(SearchLimit limit) {
    return LIMITS[limit].name;
}

Conclusion search_conclusion(const Search *search) {
    Conclusion conclusion;
    text_format(conclusion.text, sizeof conclusion.text, "The most players held within the thresholds: %u. %s",
                search->holds, LIMITS[search->limit].words);
    return conclusion;
}
