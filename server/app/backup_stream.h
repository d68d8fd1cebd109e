/* `backup -` and `restore -`. SQLite works only on files, so each passes through a private one in TMPDIR, and leaves
 * nothing there or in the data folder. */
#pragma once

#include "server/store/data_folder.h"

bool backup_to_stdout(const DataFolder *data, int64_t *runs, Error *error);
bool restore_from_stdin(const DataFolder *data, int64_t *runs, Error *error);
