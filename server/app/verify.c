#include "server/app/verify.h"

#include <stdio.h>

#include "common/base/os/process.h"
#include "server/store/queries/audit.h"

static const char FULL_BAR[] = "##############################";

enum {
    BAR_WIDTH = sizeof FULL_BAR - 1,
};

typedef struct {
    bool wanted;
    int columns; /* that it takes up now */
} Bar;

static void erase(Bar *bar) {
    if (bar->columns > 0) {
        fprintf(stderr, "\r%*s\r", bar->columns, "");
        bar->columns = 0;
    }
}

static void draw(void *context, const AuditTotals *totals) {
    Bar *bar = context;
    if (bar->wanted && totals->runs > 0) {
        bar->columns =
            fprintf(stderr, "\r[%-*.*s] %llu of %llu runs", BAR_WIDTH, (int)(totals->flown * BAR_WIDTH / totals->runs),
                    FULL_BAR, (unsigned long long)totals->flown, (unsigned long long)totals->runs);
    }
}

static void print_fault(void *context, const char *sentence) {
    erase(context);
    puts(sentence);
}

bool verify_data(const DataFolder *data, Error *error) {
    Bar bar = {.wanted = process_has_terminal()};
    AuditTotals totals;
    const bool read =
        audit_run(data->database.text, &(Auditor){.found_fault = print_fault, .progressed = draw, .context = &bar},
                  &totals, error);
    erase(&bar);
    if (!read) {
        return false;
    }
    printf("Runs flown again: %llu. Faults: %llu.\n", (unsigned long long)totals.flown,
           (unsigned long long)totals.faults);
    return totals.faults == 0 || FAIL(error, "Not all of %s matches its replays.", data->database.text);
}
