#include "tests/load/tally.h"

#include <string.h>

static const char *const REFUSAL_NAMES[REFUSAL_COUNT] = {
    [REFUSAL_OTHER] = "other",
    [REFUSAL_SERVER_FULL] = "server_full",
    [REFUSAL_BAD_NAME] = "bad_name",
    [REFUSAL_NO_SUCH_ROOM] = "no_such_room",
    [REFUSAL_ROOM_FULL] = "room_full",
    [REFUSAL_NOT_HOST] = "not_host",
    [REFUSAL_OUT_OF_TURN] = "out_of_turn",
    [REFUSAL_TOO_FAST] = "too_fast",
    [REFUSAL_TOO_MANY_ROOMS] = "too_many_rooms",
    [REFUSAL_REPLACED] = "replaced",
    [REFUSAL_SHUTTING_DOWN] = "shutting_down",
    [REFUSAL_BAD_MESSAGE] = "bad_message",
    [REFUSAL_STORE_BUSY] = "store_busy",
    [REFUSAL_ROOM_LOCKED] = "room_locked",
    [REFUSAL_KICKED] = "kicked",
    [REFUSAL_SOLO_MODE] = "solo_mode",
    [REFUSAL_NOT_FOUND] = "not_found",
    [REFUSAL_BANNED] = "banned",
    [REFUSAL_PASSWORD] = "password",
    [REFUSAL_UNKNOWN_KEY] = "unknown_key",
    [REFUSAL_DRAINING] = "draining",
    [REFUSAL_OVERLOADED] = "overloaded",
};

static void add_all(uint64_t *sums, const uint64_t *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sums[i] += parts[i];
    }
}

void tally_merge(Tally *sum, const Tally *part) {
    add_all(sum->totals, part->totals, TOTAL_COUNT);
    add_all(sum->heads, part->heads, HEADS_COUNT);
    add_all(sum->refusals, part->refusals, REFUSAL_COUNT);
    for (size_t i = 0; i < DELAY_COUNT; i++) {
        spread_merge(&sum->delays[i], &part->delays[i]);
    }
}

void tally_extend(Tally *sum, const Tally *next) {
    memset(sum->heads, 0, sizeof sum->heads);
    tally_merge(sum, next);
}

void tally_refusal(Tally *tally, RefusalReason reason) {
    const bool known = (uint32_t)reason < REFUSAL_COUNT && REFUSAL_NAMES[reason] != NULL;
    tally->refusals[known ? reason : REFUSAL_OTHER]++;
    tally->totals[TOTAL_REFUSALS]++;
}

const char *refusal_name(RefusalReason reason) {
    return REFUSAL_NAMES[reason];
}
