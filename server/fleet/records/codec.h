/* What crosses between a node and the service, as bytes. Saves are in server/store/api/request_codec.h.
 *
 * Each encoder returns memory for the caller to free. What a decoder gives on success holds memory of its own. */
#pragma once

#include "common/base/bytes.h"
#include "server/store/api/records.h"

enum {
    MAX_KNOWN_PLAYERS = 16 << 20,
    MAX_LIST_SIZE = MAX_MODERATION_ENTRIES * (int)sizeof(ModerationEntry) +
                    (MAX_KNOWN_PLAYERS + MAX_MODERATION_ENTRIES) * (int)sizeof(PlayerId),
};

/* NULL unless it is a query that rooms make. */
uint8_t *query_encode(const StoreRequest *query, size_t *size);
bool query_decode(Bytes bytes, StoreRequest *query);

/* Without its player and ticket, which the node has kept. One that cannot be written goes as `failed`. */
uint8_t *reply_encode(const StoreReply *reply, size_t *size);
bool reply_decode(Bytes bytes, StoreReply *reply);

uint8_t *list_encode(const ModerationList *list, uint64_t version, size_t *size);
bool list_decode(Bytes bytes, ModerationList *list, uint64_t *version);

typedef struct {
    bool saving; /* its database takes changes */
    uint64_t challenges_beaten;
} ServiceStatus;

uint8_t *status_encode(ServiceStatus status, size_t *size);
bool status_decode(Bytes bytes, ServiceStatus *status);
