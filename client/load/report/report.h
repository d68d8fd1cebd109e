/* The report, in its three forms. */
#pragma once

#include "client/load/search.h"

#define TOOL_BEHIND_WORDS                                                                                      \
    "The tool itself fell behind, so these delays are not the server's alone. Give it cores of its own, more " \
    "--threads or fewer clients."

typedef struct {
    const Flags *flags;
    const Trial *trial;
    const Search *search; /* NULL after a single run */
} LoadReport;

void report_write_text(const LoadReport *report, FILE *out);

/* One line. */
void report_write_json(const LoadReport *report, FILE *out);

/* One page, with no script and nothing to fetch. */
void report_write_html(const LoadReport *report, FILE *out);
