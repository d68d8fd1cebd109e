/* The messages of PART_RECORDS. Requests and replies travel in batches, each item under an id that its node gave it. */
#pragma once

#include "server/fleet/broker/fleet.h"

typedef enum {
    RECORDS_SAVES,      /* a batch of request_encode() */
    RECORDS_RECEIPTS,   /* a batch of reply_encode(), which is `failed` for a save that could not be read */
    RECORDS_QUERIES,    /* a batch of query_encode() */
    RECORDS_ANSWERS,    /* a batch of reply_encode() */
    RECORDS_STATUS,     /* a ServiceStatus, to all nodes */
    RECORDS_LIST_OFFER, /* these three are moderation_sync.h's */
    RECORDS_LIST_REQUEST,
    RECORDS_LIST_PIECE,
} RecordsKind;

typedef struct {
    Fleet *fleet;
    NodeId to;
    RecordsKind kind;
    uint8_t *data;
    size_t size;
    size_t capacity;
} Batch;

/* Frees the item. A batch that is full is sent, and starts again. */
void batch_add(Batch *batch, uint64_t id, uint8_t *item, size_t size);

/* Sends what is left, and frees it. */
void batch_finish(Batch *batch);

/* Takes the first item off the body of a message. False at its end, or at anything that is not an item. */
bool batch_next(Bytes *rest, uint64_t *id, Bytes *item);
