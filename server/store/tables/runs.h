/* Stores a finished run with its replay, puts it on the boards, and gives the replay back. */
#pragma once

#include "server/store/tables/boards.h"

typedef struct {
    RunReceipt receipt; /* all but its rank */
    int64_t board;      /* on which to find that, or 0 if it has none */
    bool is_new;        /* it had not been stored before */
} SavedRun;

/* Saving a run that is already there changes nothing, nor does saving one that has been removed, whose receipt is all
 * zeroes. The receipt holds only once the transaction has committed. */
SavedRun runs_save(Database *database, KnownBoards *known, const PublicKey *key, const RunRecord *run);

/* False if there is no such run, or it is neither ranked nor shared. */
bool runs_read_replay(Database *database, uint64_t run, StoredReplay *replay);

/* Notes that the operator has looked at the run. False if there is none. */
bool runs_mark_reviewed(Database *database, uint64_t run);
