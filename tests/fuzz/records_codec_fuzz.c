/* The layouts of the store across the broker, far faster than fleet_fuzz.c can reach them. The first byte picks one.
 * Whatever decodes can be encoded, and that decodes and encodes to the same bytes again. */
#include <string.h>

#include "common/base/memory.h"
#include "server/fleet/records/codec.h"
#include "server/store/api/request_codec.h"
#include "tests/fuzz/fuzz.h"

/* Each decodes and then encodes, or returns NULL. */
typedef uint8_t *Recode(Bytes bytes, size_t *size);

static uint8_t *recode_save(Bytes bytes, size_t *size) {
    StoreRequest save;
    if (!request_decode(bytes.data, bytes.size, &save)) {
        return NULL;
    }
    uint8_t *again = request_encode(&save, size);
    store_request_free(&save);
    return again;
}

static uint8_t *recode_query(Bytes bytes, size_t *size) {
    StoreRequest query;
    return query_decode(bytes, &query) ? query_encode(&query, size) : NULL;
}

static uint8_t *recode_reply(Bytes bytes, size_t *size) {
    StoreReply reply;
    if (!reply_decode(bytes, &reply)) {
        return NULL;
    }
    uint8_t *again = reply_encode(&reply, size);
    store_reply_free(&reply);
    return again;
}

static uint8_t *recode_list(Bytes bytes, size_t *size) {
    ModerationList list;
    uint64_t version = 0;
    if (!list_decode(bytes, &list, &version)) {
        return NULL;
    }
    uint8_t *again = list_encode(&list, version, size);
    moderation_list_free(&list);
    return again;
}

enum {
    SAVE,
    QUERY,
    REPLY,
    LIST,
};

static Recode *const RECODERS[] = {
    [SAVE] = recode_save, [QUERY] = recode_query, [REPLY] = recode_reply, [LIST] = recode_list};

bool fuzz_run(Bytes input) {
    if (input.size == 0) {
        return false;
    }
    Recode *recode = RECODERS[input.data[0] % COUNT_OF(RECODERS)];
    size_t sizes[2] = {0};
    uint8_t *first = recode((Bytes){input.data + 1, input.size - 1}, &sizes[0]);
    if (first == NULL) {
        return false;
    }
    uint8_t *second = recode((Bytes){first, sizes[0]}, &sizes[1]);
    CHECK(second != NULL && sizes[0] == sizes[1] && memcmp(first, second, sizes[0]) == 0);
    free(first);
    free(second);
    return true;
}

/* Frees the bytes. */
static void add(Seeds *seeds, uint8_t layout, uint8_t *bytes, const size_t *size) {
    if (bytes != NULL) {
        uint8_t *seed = memory_new(1 + *size, 1);
        seed[0] = layout;
        memcpy(seed + 1, bytes, *size);
        seeds_add(seeds, (Bytes){seed, 1 + *size});
        free(seed);
        free(bytes);
    }
}

void fuzz_seed(Seeds *seeds) {
    static StoreRequest request;
    static StoreReply reply;
    size_t size = 0;
    for (RequestKind kind = 0; kind < REQUEST_KIND_COUNT; kind++) {
        request.kind = reply.kind = kind;
        const bool is_save = kind < REQUEST_BOARD;
        add(seeds, is_save ? SAVE : QUERY, (is_save ? request_encode : query_encode)(&request, &size), &size);
        add(seeds, REPLY, reply_encode(&reply, &size), &size);
    }
    const ModerationList list = {
        &(ModerationEntry){.subject = 7, .words = "Rude"}, 1, &(PlayerId){9}, 1, &(PlayerId){8}, 1};
    add(seeds, LIST, list_encode(&list, 1, &size), &size);
}
