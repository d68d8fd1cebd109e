/* Flies every stored run again and compares it with its row, then each place on a board with its run. It only reads,
 * so a server may be using the file. */
#pragma once

#include "common/base/error.h"

typedef struct {
    uint64_t runs; /* in the file when the audit began */
    uint64_t flown;
    uint64_t faults;
} AuditTotals;

typedef struct {
    /* A printable sentence that names the run and its player. */
    void (*found_fault)(void *context, const char *sentence);
    void (*progressed)(void *context, const AuditTotals *totals);
    void *context;
} Auditor;

/* False if the file is corrupt or cannot be read. Faults in its runs are only counted. */
bool audit_run(const char *path, const Auditor *auditor, AuditTotals *totals, Error *error);
