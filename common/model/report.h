/* A player's complaint to the operator about another player. */
#pragma once

#include "common/model/key.h"

enum {
    REPORTS_PER_DAY = 10, /* from one player */
};

/* These numbers are in the protocol and the database. */
typedef enum {
    REPORT_NAME = 0,
    REPORT_CHEATING = 1,
    REPORT_REASON_COUNT,
} ReportReason;

typedef struct {
    ReportReason reason;
    PlayerId player;
    uint64_t run; /* one of theirs, or 0 */
} Report;
