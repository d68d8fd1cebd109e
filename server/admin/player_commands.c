#include "server/admin/player_commands.h"

#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/admin/moderation.h"
#include "server/admin/player_lookup.h"
#include "server/store/fairness/signs.h"

enum {
    USUAL_RUNS = 20,
};

bool player_commands_find(AdminCall *call, Error *error) {
    static const Column COLUMNS[] = {{.heading = "tag", .width = 7},
                                     {.heading = "key", .width = 64},
                                     {.heading = "hidden", .width = 6},
                                     {.heading = "name"}};
    StoreRequest request = {.kind = REQUEST_SEARCH, .search.with_hidden = true};
    StoreReply reply;
    if (!admin_join_words(call, 0, request.search.text, sizeof request.search.text, error) ||
        !admin_ask_store(call, request, &reply, error)) {
        return false;
    }
    const SearchResults *found = &reply.search;
    answer_table(&call->answer, "players", COLUMNS, COUNT_OF(COLUMNS));
    for (const FoundPlayer *player = found->players; player < found->players + found->count; player++) {
        answer_row(&call->answer, (cJSON *[]){value_text(player_tag(key_player_id(&player->key)).text),
                                              value_text(key_format(&player->key).text), value_bool(player->hidden),
                                              value_text(player->name)});
    }
    answer_put(&call->answer, "more", value_bool(found->more));
    if (found->more) {
        admin_say(call, "Others may match too. Type more of the name.\n");
    } else if (found->count == 0) {
        admin_say(call, "Nobody with a stored run matches. \"admin players\" lists those who are here.\n");
    }
    store_reply_free(&reply);
    return true;
}

static bool show_reports(AdminCall *call, PlayerId player, Error *error) {
    static const Column COLUMNS[] = {
        {.heading = "report", .width = 6}, {.heading = "made", .width = 20, .key = "made_at"},
        {.heading = "open", .width = 5},   {.heading = "by", .width = 16, .absent = "(deleted)"},
        {.heading = "reason", .width = 8}, {.heading = "player", .width = 16},
        {.heading = "run", .width = 8},    {.heading = "name"},
    };
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_REPORTS, .player_id = player}, &reply, error)) {
        return false;
    }
    const ReportList *list = &reply.reports;
    answer_table(&call->answer, "reports", COLUMNS, COUNT_OF(COLUMNS));
    for (const StoredReport *stored = list->reports; stored < list->reports + list->count; stored++) {
        const Report *report = &stored->report;
        answer_row(
            &call->answer,
            (cJSON *[]){value_number((double)stored->number), value_time(stored->made_at), value_bool(stored->open),
                        stored->reporter != 0 ? value_text(admin_format_id(stored->reporter).text) : value_null(),
                        value_text(report->reason == REPORT_NAME ? "name" : "cheating"),
                        value_text(admin_format_id(report->player).text),
                        report->run != 0 ? value_number((double)report->run) : value_null(), value_text(stored->name)});
    }
    answer_put(&call->answer, "total_reports", value_number(list->total));
    if (list->total > list->count) {
        admin_say(call, "These are the %s %u of %u.\n", player != 0 ? "latest" : "oldest", list->count, list->total);
    }
    store_reply_free(&reply);
    return true;
}

static const char *standing_of(const ListedRun *run) {
    if (run->hidden) {
        return "hidden";
    }
    if (run->ranked) {
        return "ranked";
    }
    return run->copied ? "copied" : "unranked";
}

static cJSON *number_if(bool known, uint32_t number) {
    return known ? value_number(number) : value_null();
}

static void show_runs(Answer *answer, const PlayerDetails *details) {
    static const Column COLUMNS[] = {
        {.heading = "run", .width = 8},
        {.heading = "started", .width = 20, .key = "started_at"},
        {.heading = "mode", .width = 8},
        {.heading = "rules", .width = 7},
        {.heading = "result", .width = 9},
        {.heading = "standing", .width = 8},
        {.heading = "automatic", .width = 9},
        {.heading = "presses", .width = 7},
        {.heading = "precision", .width = 9, .unit = "%"},
        {.heading = "timing", .width = 7, .key = "timing_ms", .unit = " ms"},
        {.heading = "agreement", .unit = "%"},
    };
    answer_table(answer, "runs", COLUMNS, COUNT_OF(COLUMNS));
    for (const ListedRun *run = details->runs; run < details->runs + details->run_count; run++) {
        Signs signs = {0};
        const bool has_signs =
            signs_of_replay(details->replays + run->replay_at, run->replay_size, &signs) && signs.presses > 0;
        answer_row(answer,
                   (cJSON *[]){value_number((double)run->run), value_time(run->started_at),
                               value_text(mode_get(run->mode)->name), value_text(rules_latest(run->rules)->name),
                               value_text(record_format(run->record).text), value_text(standing_of(run)),
                               value_bool(run->automatic), value_number(signs.presses),
                               number_if(has_signs, signs.precision), number_if(has_signs, signs.timing_ms),
                               number_if(has_signs, signs.agreement)});
    }
}

static void show_addresses(Answer *answer, const PlayerAddresses *addresses) {
    static const Column COLUMNS[] = {{.heading = "connected", .width = 20, .key = "connected_at"},
                                     {.heading = "address"}};
    answer_table(answer, "addresses", COLUMNS, COUNT_OF(COLUMNS));
    for (const SeenAddress *seen = addresses->each; seen < addresses->each + addresses->count; seen++) {
        answer_row(answer, (cJSON *[]){value_time(seen->seen_at), value_text(ip_format(seen->ip).text)});
    }
    answer_put(answer, "addresses_kept_hours", value_number(ADDRESS_KEEP_HOURS));
    answer_say(answer, "Addresses are kept for %d hours, and not through a restart.\n\n", ADDRESS_KEEP_HOURS);
}

bool player_commands_show(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_DETAILS};
    StoreReply reply;
    uint64_t runs = USUAL_RUNS;
    if (call->word_count > 1 && !text_to_number(call->words[1], MAX_LISTED_RUNS, &runs)) {
        return FAIL(error, "RUNS is a number up to %d. To look a name up, use \"admin find\".", MAX_LISTED_RUNS);
    }
    request.latest_runs = (uint32_t)runs;
    if (!admin_find_player(call, &request.player, error) || !admin_ask_store(call, request, &reply, error)) {
        return false;
    }
    const PlayerId player = key_player_id(&request.player);
    const PlayerDetails *details = &reply.details;
    Answer *answer = &call->answer;
    answer_field(answer, (Column){.heading = "name"}, value_text(details->name));
    answer_field(answer, (Column){.heading = "tag"}, value_text(player_tag(player).text));
    answer_field(answer, (Column){.heading = "id"}, value_text(admin_format_id(player).text));
    answer_field(answer, (Column){.heading = "key"}, value_text(key_format(&request.player).text));
    answer_field(answer, (Column){.heading = "first seen"}, value_time(details->first_seen));
    answer_field(answer, (Column){.heading = "stored runs"}, value_number(details->stored_runs));
    answer_field(answer, (Column){.heading = "hidden"}, value_bool(details->hidden));
    answer_field(answer, (Column){.heading = "banned"}, value_bool(moderation_is_banned(call, player)));
    answer_say(answer, "\n");
    show_runs(answer, details);
    answer_say(answer, "The last four columns are signs of a program, and prove nothing by themselves.\n\n");
    show_addresses(answer, &details->addresses);
    store_reply_free(&reply);
    return show_reports(call, player, error);
}

static bool set_hidden(AdminCall *call, Hiding hiding, HidingOutcome *outcome, Error *error) {
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_HIDE, .hiding = hiding}, &reply, error)) {
        return false;
    }
    *outcome = reply.hiding;
    answer_put(&call->answer, "changed", value_bool(outcome->changed));
    return !reply.missing || FAIL(error, "No such run is stored.");
}

static bool set_player_hidden(AdminCall *call, bool hidden, Error *error) {
    Hiding hiding = {.hidden = hidden};
    HidingOutcome outcome;
    if (!admin_find_player_id(call, &hiding.player, error) || !set_hidden(call, hiding, &outcome, error)) {
        return false;
    }
    const SubjectText who = admin_describe_player(hiding.player);
    if (!outcome.changed) {
        admin_say(call, "Nothing changed: %s is %s hidden.\n", who.text, hidden ? "already" : "not");
    } else if (hidden) {
        admin_say(call, "Hid %s, with all their runs and any that they fly from now on.\n", who.text);
    } else {
        admin_say(call, "Restored %s, with their runs, except any that hide-run has hidden.\n", who.text);
    }
    return true;
}

bool player_commands_hide(AdminCall *call, Error *error) {
    return set_player_hidden(call, true, error);
}

bool player_commands_unhide(AdminCall *call, Error *error) {
    return set_player_hidden(call, false, error);
}

static bool set_run_hidden(AdminCall *call, bool hidden, Error *error) {
    Hiding hiding = {.hidden = hidden};
    HidingOutcome outcome;
    if (!admin_read_number(call, "run", &hiding.run, error) || !set_hidden(call, hiding, &outcome, error)) {
        return false;
    }
    const unsigned long long run = hiding.run;
    if (!hidden && outcome.player_hidden) {
        admin_say(call, "Run %llu will be back once its player is, who is hidden too.\n", run);
    } else if (outcome.changed) {
        admin_say(call, "%s run %llu.\n", hidden ? "Hid" : "Restored", run);
    } else {
        admin_say(call, "Nothing changed: run %llu is %s hidden.\n", run, hidden ? "already" : "not");
    }
    return true;
}

bool player_commands_hide_run(AdminCall *call, Error *error) {
    return set_run_hidden(call, true, error);
}

bool player_commands_unhide_run(AdminCall *call, Error *error) {
    return set_run_hidden(call, false, error);
}

bool player_commands_list_reports(AdminCall *call, Error *error) {
    return show_reports(call, 0, error);
}

static bool close_reports(AdminCall *call, ReportChoice choice, Error *error) {
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_CLOSE_REPORTS, .close_reports = choice}, &reply, error) ||
        !(reply.reports_closed > 0 || FAIL(error, "No such report is open. \"admin reports\" lists those that are."))) {
        return false;
    }
    answer_put(&call->answer, "closed", value_number(reply.reports_closed));
    admin_say(call, "Reports closed: %u.\n", reply.reports_closed);
    return true;
}

bool player_commands_close_report(AdminCall *call, Error *error) {
    ReportChoice choice = {0};
    return admin_read_number(call, "report", &choice.number, error) && close_reports(call, choice, error);
}

bool player_commands_close_reports(AdminCall *call, Error *error) {
    if (text_same(call->words[0], "all")) {
        return close_reports(call, (ReportChoice){0}, error);
    }
    PublicKey key;
    return admin_find_player(call, &key, error) &&
           close_reports(call, (ReportChoice){.player = key_player_id(&key)}, error);
}
