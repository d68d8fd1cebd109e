/* Stores a finished run with its replay, and puts it on the boards. */
#pragma once

#include "server/records/records.h"
#include "server/store/database.h"

/* Saving a run that is already there changes nothing. The receipt holds only once the transaction has committed. */
RunReceipt runs_save(Database *database, const PublicKey *key, const RunRecord *run);
