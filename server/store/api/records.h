/* What the rooms ask of the store, and what it answers. They share these types and the queues that carry them, and
 * nothing else, so a race never waits for a disk. */
#pragma once

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/os/queue.h"
#include "common/model/challenge.h"
#include "common/model/key.h"
#include "common/model/name.h"
#include "common/model/player_profile.h"
#include "server/store/api/activity.h"
#include "server/store/api/moderation.h"
#include "server/store/api/player_data.h"
#include "server/store/api/search.h"
#include "server/store/api/seasons.h"

typedef struct {
    bool known; /* otherwise the stored look stays */
    Look look;
} OptionalLook;

/* A person's run, sent as soon as it ends. Bots' runs are not kept. */
typedef struct {
    uint64_t race;      /* random; with the player's key and the time it names the run, so saving twice stores once */
    int64_t started_at; /* Unix seconds */
    char name[NAME_CAPACITY];
    OptionalLook look;
    bool automatic;     /* its client said that no person was flying */
    bool ranked;        /* it may go on the boards */
    uint64_t challenge; /* the run that it is a try at, or 0 */
    Setup setup;
    Outcome outcome;
    uint8_t *replay; /* the store frees it */
    size_t replay_size;
} RunRecord;

enum {
    WHOLE_SHORTFALL = 100,
};

typedef struct {
    PublicKey key;
    uint32_t place; /* among all the birds, from 1; equal results share one */
    bool automatic;
    bool forfeited;    /* they left before their bird had moved */
    uint8_t shortfall; /* per cent, of their score from the mode's par */
} Placing;

/* A closed race, sent after its runs. It brings places, wins, ratings and friends. */
typedef struct {
    uint64_t race; /* this and the time are as in its runs */
    int64_t started_at;
    bool is_private;
    bool ranked;         /* it counts toward wins and ratings */
    bool rank_automatic; /* even those of automatic clients */
    uint32_t birds;      /* bots included */
    Placing *people;     /* in any order, leavers included; one with no stored run is passed over; the store frees it */
    size_t people_count;
} RaceRecord;

/* Makes a challenge of one of the player's runs. */
typedef struct {
    uint64_t run; /* if it is 0, the rest is a run that no server has seen, and which is yet to be checked */
    int64_t now;
    char name[NAME_CAPACITY];
    bool automatic;
    uint8_t *replay; /* the store frees it */
    size_t replay_size;
} Sharing;

typedef enum {
    PAGE_OF_SCOPE,  /* as the query's scope has it */
    PAGE_AFTER,     /* the rows just below a place, whether or not any run still holds it */
    PAGE_BEFORE,    /* those just above it, in the board's order */
    PAGE_AFTER_RUN, /* those just below `run`, if that is still stored */
    PAGE_AT_PLAYER, /* from `player`'s row down; the top if they have none */
} PageStartKind;

/* Where a page of a board of everyone starts. A place is a row's record, time and run. */
typedef struct {
    PageStartKind kind;
    Record record;
    int64_t started_at;
    uint64_t run;
    PlayerId player;
} PageStart;

typedef enum {
    /* For the queue of saves. These numbers are in the outbox file. */
    REQUEST_SAVE_RUN = 0,
    REQUEST_SAVE_RACE = 1,
    REQUEST_RENAME = 2, /* gives `player` the `name` and `look` now, and is answered with their awards */
    REQUEST_REMOVE_RUN = 3,
    REQUEST_REMOVE_PLAYER = 4,
    REQUEST_MODERATE = 5,   /* replaces any entry of that kind and subject; `failed` if the list is full */
    REQUEST_UNMODERATE = 6, /* removes the entry of that kind and subject */
    REQUEST_SHARE = 7,      /* the receipt has the run; `missing` if there is none to share */
    REQUEST_MARK_TOLD = 8,  /* `player` knows who has beaten their challenges, up to the try `run_id` */
    REQUEST_START_SEASON = 9,
    REQUEST_HIDE = 10, /* `missing` if there is no such run */
    REQUEST_REPORT = 11,
    REQUEST_CLOSE_REPORTS = 12,
    REQUEST_MARK_REVIEWED = 13, /* the operator has looked at `run_id` */

    /* For the queue of queries. */
    REQUEST_BOARD,
    REQUEST_REPLAY,
    REQUEST_PROFILE,
    REQUEST_MODERATION,
    REQUEST_FIND_PLAYERS,
    REQUEST_SEARCH,
    REQUEST_ACTIVITY, /* of `player_id`, which may be 0 */
    REQUEST_CHALLENGE,
    REQUEST_OWN_CHALLENGES,
    REQUEST_CHALLENGERS,
    REQUEST_SEASONS, /* with the ratings of `player_id`, unless that is 0 */
    REQUEST_REPORTS,
    REQUEST_DETAILS,      /* of `player` */
    REQUEST_EXPORT,       /* of `player`, from after the run `run_id` */
    REQUEST_NOTE_ADDRESS, /* it is no save, as it must never reach the outbox */
    REQUEST_KIND_COUNT,
} RequestKind;

static inline bool request_is_save(RequestKind kind) {
    return (uint32_t)kind < REQUEST_BOARD;
}

static inline bool request_is_query(RequestKind kind) {
    return kind >= REQUEST_BOARD && kind < REQUEST_KIND_COUNT;
}

typedef struct {
    RequestKind kind;
    Queue *replies;   /* of StoreReply; NULL if no one is waiting */
    PublicKey player; /* who it is for */
    uint32_t ticket;  /* the asker's own, handed back in the reply */
    union {
        RunRecord run;
        RaceRecord race;
        struct {
            char name[NAME_CAPACITY];
            OptionalLook look;
        };
        uint64_t run_id; /* REQUEST_REPLAY, REQUEST_REMOVE_RUN and REQUEST_CHALLENGE */
        struct {
            PlayerId player_id; /* REQUEST_REMOVE_PLAYER and REQUEST_REPORTS */
            int64_t removed_at; /* Unix seconds */
        };
        struct {
            BoardQuery query;
            int64_t now; /* Unix seconds, which fix "today" and "this week"; an earlier time gives its own */
            PageStart start;
        } board;
        struct {
            PlayerId player;
            int64_t now;
        } profile;
        struct {
            ModerationEntry entry;
            int64_t now; /* a full list makes room by dropping entries that have run out */
        } moderate;
        Sharing share;
        SeasonStart season;
        Hiding hiding;
        struct {
            Report report;
            int64_t reported_at;
        };
        ReportChoice close_reports;
        uint32_t latest_runs; /* REQUEST_DETAILS */
        SeenAddress address;
        SearchQuery search;
        IdRange ids; /* REQUEST_FIND_PLAYERS */
    };
} StoreRequest;

/* Sent only once the run is on disk. In a daily mode, "best" is the best of the run's day, and for a try
 * the best on its challenge. */
typedef struct {
    bool ranked;
    bool copied;        /* it is not ranked, because another player had flown the course with much the same input */
    bool personal_best; /* it beat the player's all-time best, or is their first */
    Record best;        /* the player's all-time best now, if ranked */
    uint32_t rank;      /* of that best, with all that was saved along with it */
    uint64_t run;
    Awards awards; /* all that the player has now, or zeroes if a run like this earns nothing */
} RunReceipt;

typedef struct {
    PublicKey key;
    Awards awards;      /* all that they have now */
    ShownRating before; /* the same as `after` unless they raced another person */
    ShownRating after;
} RaceEffect;

/* For each person to whom the race counted. It is empty if the race had been saved before. */
typedef struct {
    RaceEffect *people; /* whoever takes the reply frees it */
    size_t count;
} RaceReceipt;

typedef struct {
    ChallengeList list;
    uint64_t latest_try; /* that the challenger has not been told of, or 0 */
} OwnChallenges;

/* The latest players to have had a challenge beaten, of those who have not been told. */
typedef struct {
    uint32_t count;
    PublicKey keys[32];
} Challengers;

/* Only that of a ranked or a shared run is given out. */
typedef struct {
    uint64_t run;
    PlayerId player;
    char name[NAME_CAPACITY];
    uint8_t *bytes; /* whoever takes the reply frees it; NULL if the reply is `failed` or `missing` */
    size_t size;
    bool reviewed; /* by the operator */
} StoredReplay;

typedef struct {
    RequestKind kind;
    PublicKey player;
    uint32_t ticket;
    bool failed;  /* a query could not be answered, or a game node has deferred a save */
    bool missing; /* there is no such run or player */
    union {
        RunReceipt receipt;
        RaceReceipt race;
        Awards awards;         /* REQUEST_RENAME */
        Board board;           /* its query is set whatever happened */
        StoredReplay replay;   /* and so is its run */
        PlayerProfile profile; /* and its player */
        Challenge challenge;
        OwnChallenges own_challenges;
        Challengers challengers;
        SeasonReceipt season;
        SeasonList seasons;
        SearchResults search;
        Activity activity;
        ModerationList moderation;
        HidingOutcome hiding;
        ReportOutcome report;
        uint32_t reports_closed;
        ReportList reports;
        PlayerDetails details;
        ExportPart export;
        struct {
            uint32_t count; /* two stands for any more */
            PublicKey keys[2];
        } found;
    };
} StoreReply;

/* Frees what a request holds. For the sender, only if the queue refused it. */
static inline void store_request_free(const StoreRequest *request) {
    if (request->kind == REQUEST_SAVE_RUN) {
        free(request->run.replay);
    } else if (request->kind == REQUEST_SHARE) {
        free(request->share.replay);
    } else if (request->kind == REQUEST_SAVE_RACE) {
        free(request->race.people);
    }
}

/* Frees what a reply holds. Every reply that is taken from a queue ends here. */
static inline void store_reply_free(const StoreReply *reply) {
    if (reply->kind == REQUEST_REPLAY) {
        free(reply->replay.bytes);
    } else if (reply->kind == REQUEST_SAVE_RACE) {
        free(reply->race.people);
    } else if (reply->kind == REQUEST_SEASONS) {
        free(reply->seasons.items);
    } else if (reply->kind == REQUEST_SEARCH) {
        free(reply->search.players);
    } else if (reply->kind == REQUEST_REPORTS) {
        free(reply->reports.reports);
    } else if (reply->kind == REQUEST_DETAILS) {
        free(reply->details.runs);
        free(reply->details.replays);
    } else if (reply->kind == REQUEST_EXPORT) {
        free(reply->export.text);
    } else if (reply->kind == REQUEST_MODERATION) {
        moderation_list_free(&reply->moderation);
    }
}

/* How the latest attempt to save went. */
typedef enum {
    STORE_WELL,
    STORE_LOCKED,
    STORE_DISK_FULL,
    STORE_FAILING,
    STORE_DETACHED, /* the file that it went to is no longer in the data folder */
    STORE_AWAY,     /* on a game node: the records service cannot be reached, or cannot save */
    STORE_CONDITION_COUNT,
} StoreCondition;

/* Whether the write-ahead log is being checkpointed. If not, it grows. */
typedef enum {
    WAL_WELL,
    WAL_HELD,     /* by a read that does not end */
    WAL_FAILING,  /* and is tried again */
    WAL_UNSYNCED, /* pages that count as checkpointed may never reach the disk, so the log is kept until a restart */
    WAL_CONDITION_COUNT,
} WalCondition;

typedef enum {
    FILES_IN_PLACE,
    FILES_MISSING, /* removed or replaced while they were open */
    FILES_RESCUED, /* and since written back */
    FILES_CONDITION_COUNT,
} FilesCondition;

/* Of the scheduled ones. */
typedef struct {
    _Atomic int64_t interval_seconds; /* 0 if none are made */
    _Atomic int64_t newest_at;        /* Unix seconds; 0 if there is none */
    _Atomic uint32_t count;
    _Atomic int64_t bytes; /* of them all */
    _Atomic uint64_t failures;
    _Atomic bool failing; /* the latest try */
    _Atomic bool copying;
} BackupHealth;

/* The store writes these around each attempt to save, so several times a second while anything waits. Any thread may
 * read them, with no lock. */
typedef struct {
    _Atomic StoreCondition condition;
    _Atomic uint32_t waiting;    /* saves that are not yet on disk */
    _Atomic bool nearly_full;    /* they would fill three quarters of their queue */
    _Atomic uint64_t runs_saved; /* since the store was opened */
    _Atomic uint64_t commits;
    _Atomic Micros commit_time;          /* of them all */
    _Atomic uint64_t moderation_changes; /* a reason to ask for the list again */
    _Atomic uint64_t challenges_beaten;  /* and one to ask for the challengers */
    /* These three are looked at once a second. */
    _Atomic WalCondition wal;
    _Atomic int64_t wal_bytes;
    _Atomic FilesCondition files;
    BackupHealth backups;
    /* These two are a game node's. */
    _Atomic Micros outbox_age;   /* how long its oldest save has waited, in this process */
    _Atomic bool outbox_failing; /* some that wait could not be written to its disk */
} StoreHealth;

/* Both of StoreRequest. They are apart so that no flood of queries delays a save. */
typedef struct {
    Queue *saves;
    Queue *queries;
    const StoreHealth *health;
} StoreQueues;
