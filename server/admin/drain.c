#include "server/admin/drain.h"

#include "common/base/duration.h"

#define CALM_TIME SECONDS(1) /* for the last results and receipts to reach their players */

void drain_report(AdminCall *call) {
    const Drain *drain = &call->drain;
    const Micros left = drain->deadline - clock_now();
    const int64_t seconds = left > 0 ? (left + SECONDS(1) - 1) / SECONDS(1) : 0;
    answer_put(&call->answer, "draining", value_bool(drain->on));
    if (drain->deadline != 0) {
        answer_field(&call->answer, (Column){.heading = "exits within", .key = "drain_seconds_left", .unit = " s"},
                     value_number((double)seconds));
    } else {
        answer_put(&call->answer, "drain_seconds_left", value_null());
    }
}

static bool cancel(AdminCall *call, Error *error) {
    if (!call->drain.on && call->relayed) {
        admin_say(call, "It was not draining.\n"); /* no failure, since the others that were told may have been */
        return true;
    }
    if (!call->drain.on) {
        return FAIL(error, "The server is not draining.");
    }
    ShardSet *shards = server_borrow(call->def.server);
    admin_ops_drain(shards, false);
    admin_ops_announce(shards, "The server will not stop after all. Race on!");
    server_return(call->def.server);
    call->drain = (Drain){.on = false};
    admin_say(call, "The drain is cancelled. Players come in, and races start again.\n");
    drain_report(call);
    return true;
}

/* `seconds` is 0 to leave the deadline as it is. `typed` is the same in the operator's words. */
static void begin(AdminCall *call, int64_t seconds, const char *typed) {
    Drain *drain = &call->drain;
    drain->on = true;
    drain->raced_at = clock_now();
    drain->deadline = seconds > 0 ? clock_now() + SECONDS(seconds) : drain->deadline;
    char words[WIRE_TEXT_CAPACITY];
    text_format(words, sizeof words, "The server will stop once the races that are on have finished%s%s.",
                seconds > 0 ? ", or in " : "", typed);
    ShardSet *shards = server_borrow(call->def.server);
    admin_ops_drain(shards, true);
    admin_ops_announce(shards, words);
    const uint32_t races = admin_ops_count_races(shards);
    server_return(call->def.server);
    admin_say(call, "Draining. The server will exit when its races have finished. Races on: %u.\n", races);
    answer_put(&call->answer, "races_on", value_number(races));
    drain_report(call);
}

bool drain_command(AdminCall *call, Error *error) {
    char typed[64];
    int64_t seconds = 0;
    if (!admin_join_words(call, 0, typed, sizeof typed, error) ||
        !(!call->drain.over || FAIL(error, "It is too late: the server is exiting."))) {
        return false;
    }
    if (text_same(typed, "cancel")) {
        return cancel(call, error);
    }
    if (call->word_count > 0 && !duration_parse(typed, &seconds)) {
        return FAIL(error, "Nothing was changed. \"%s\" is neither a time, such as 90s or 10m, nor cancel.", typed);
    }
    begin(call, seconds, typed);
    return true;
}

void drain_watch(AdminCall *call) {
    Drain *drain = &call->drain;
    if (!drain->on || drain->over) {
        return;
    }
    const ShardSet *shards = server_borrow(call->def.server);
    const uint32_t races = admin_ops_count_races(shards);
    const bool moving = admin_ops_is_moving_rooms(shards);
    server_return(call->def.server);
    const Micros now = clock_now();
    drain->raced_at = races > 0 || moving ? now : drain->raced_at;
    drain->over = now - drain->raced_at > CALM_TIME || (drain->deadline != 0 && now >= drain->deadline);
    if (drain->over && races > 0) {
        log_warning(call->def.log, "The drain's time is up. Races that end as they stand: %u.", races);
    }
}
