/* What each kind of save does to the database, and what it answers. */
#pragma once

#include "server/store/moderation/recent_addresses.h"
#include "server/store/tables/runs.h"

typedef struct {
    SavedRun run;
    RaceReceipt race;
    Awards awards; /* of a renamed player */
    SeasonReceipt season;
    HidingOutcome hiding;
    ReportOutcome report;
    uint32_t reports_closed;
    bool missing;
    bool failed;
} Result;

typedef struct {
    Database *database;
    KnownBoards boards;
    RecentAddresses *addresses;
    bool deleted_player;
    bool moderated;
    uint32_t new_runs;
    uint32_t challenges_beaten;
} Transaction;

/* The result holds only once the transaction has committed. */
Result changes_apply(Transaction *transaction, const StoreRequest *request);

/* The reply takes over what the result holds. */
StoreReply changes_take_reply(RequestKind kind, Result *result);
