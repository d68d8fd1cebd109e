/* The tables that the text report and the page both have, cell by cell. */
#pragma once

#include "client/load/report/report.h"

/* Each row has `count` cells, of which the first is a name. A heading's first cell is the table's title. */
typedef struct {
    void (*heading)(const char *const *cells, size_t count, FILE *out);
    void (*row)(const char *const *cells, size_t count, FILE *out);
    const char *end;
} TableStyle;

/* Each writes nothing if it would have no rows. */
void tables_write_topic(const Figures *figures, Topic topic, const TableStyle *style, FILE *out);
void tables_write_delays(const Figures *figures, const TableStyle *style, FILE *out);
void tables_write_slices(const Summary *summary, const TableStyle *style, FILE *out);
void tables_write_changes(const Summary *summary, const Baseline *baseline, const TableStyle *style, FILE *out);
