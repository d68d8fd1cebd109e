/* What the rooms ask of the store, and what it answers. They share these types and the queues that carry them, and
 * nothing else, so a race never waits for a disk. */
#pragma once

#include "common/base/key.h"
#include "common/base/name.h"
#include "common/base/queue.h"
#include "common/sim/board.h"

/* A person's run, sent as soon as it ends. Bots' runs are not kept. */
typedef struct {
    uint64_t race;      /* random; with the player's key it names the run, so saving twice stores once */
    int64_t started_at; /* Unix seconds */
    char name[NAME_CAPACITY];
    bool automatic; /* its client said that no person was flying */
    bool ranked;    /* it may go on the boards */
    Setup setup;
    Outcome outcome;
    uint8_t *replay; /* the store frees it */
    size_t replay_size;
} RunRecord;

typedef enum {
    REQUEST_SAVE_RUN,
    REQUEST_BOARD,
} RequestKind;

typedef struct {
    RequestKind kind;
    Queue *replies;   /* of StoreReply; NULL if no one is waiting */
    PublicKey player; /* who it is for */
    uint32_t ticket;  /* the asker's own, handed back in the reply */
    union {
        RunRecord run;
        struct {
            BoardQuery query;
            int64_t now; /* Unix seconds, which fix "today" and "this week" */
        } board;
    };
} StoreRequest;

/* Sent only once the run is on disk. */
typedef struct {
    bool ranked;
    bool personal_best; /* it beat the player's all-time best, or is their first */
    Record best;        /* the player's all-time best now, if ranked */
    uint32_t rank;      /* of that best */
} RunReceipt;

typedef struct {
    RequestKind kind;
    PublicKey player;
    uint32_t ticket;
    bool failed; /* a query could not be answered; a save is tried until it succeeds */
    union {
        RunReceipt receipt;
        Board board;
    };
} StoreReply;

/* Both of StoreRequest. They are apart so that no flood of queries delays a save. */
typedef struct {
    Queue *saves;
    Queue *queries;
} StoreQueues;
