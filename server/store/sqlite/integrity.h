/* Checks a database for corruption. That takes seconds for each gigabyte, so a large file that was sound when it was
 * closed gets a voucher beside it, which spares it the check as long as nothing touches it. */
#pragma once

#include "server/store/sqlite/database.h"

typedef enum {
    CHECK_PAGES,
    CHECK_PAGES_AND_INDEXES,
} CheckDepth;

enum {
    LEAST_VOUCHED_SIZE = 16 << 20, /* bytes; a smaller file is checked in a moment */
};

/* Within a transaction. */
bool integrity_check(Database *database, CheckDepth depth);

/* For a file that has just been closed. */
void integrity_leave_voucher(const char *path);

/* Whether the file is just as it was when vouched for. A voucher serves once, so a crash is followed by a check. */
bool integrity_take_voucher(const char *path);
