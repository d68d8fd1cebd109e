#include "server/admin/admin_commands.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "common/base/text/spelling.h"
#include "common/sim/mode.h"
#include "server/admin/drain.h"
#include "server/admin/moderation.h"
#include "server/admin/player_commands.h"
#include "server/admin/reload.h"
#include "server/admin/review.h"
#include "server/admin/seasons.h"
#include "server/shards/admin_ops.h"

typedef struct {
    const char *name;
    const char *arguments;
    const char *help;
    size_t fewest;
    size_t most;
    bool (*run)(AdminCall *call, Error *error);
    bool changes; /* something, and so is logged */
} AdminCommand;

bool admin_check_health(AdminCall *call, Error *causes) {
    const Micros now = clock_now();
    HealthReport report = health_take(&call->health, now);
    report.since_tick = now - server_last_turn(call->def.server);
    const bool sound = health_is_good(&report, causes);
    for (char *at = strchr(causes->text, '\n'); at != NULL; at = strchr(at, '\n')) {
        *at = at[1] == '\0' ? '\0' : ' ';
    }
    return sound;
}

static bool health(AdminCall *call, Error *error) {
    if (!admin_check_health(call, error)) {
        return false;
    }
    admin_say(call, "ok\n");
    return true;
}

static void report_backups(Answer *answer, const BackupHealth *backups) {
    const int64_t newest_at = backups->newest_at;
    const Column age = {.heading = "last backup",
                        .key = "backup_age_seconds",
                        .absent = backups->interval_seconds > 0 ? "none yet" : "off",
                        .unit = " s ago"};
    answer_field(answer, age, newest_at != 0 ? value_number((double)(clock_unix_seconds() - newest_at)) : value_null());
    answer_put(answer, "backups", value_number(backups->count));
    answer_put(answer, "backup_failing", value_bool(backups->failing));
    if (backups->failing) {
        answer_say(answer, "The latest backup failed. The log says why.\n");
    }
}

static bool status(AdminCall *call, Error *error) {
    Server *server = call->def.server;
    const ShardStats stats = server_stats(server);
    const uint32_t races = admin_ops_count_races(server_borrow(server));
    server_return(server);
    const PublicKey key = server_key(server);
    const StoreHealth *store = server_store(server).health;
    const bool healthy = admin_check_health(call, error);
    const bool overloaded = stats.overload_level != OVERLOAD_NONE;
    char state[sizeof error->text + 32];
    text_format(state, sizeof state, "%s%s%s", healthy ? "ok" : error->text, overloaded ? ", overloaded" : "",
                call->drain.on ? ", draining" : "");
    const int64_t up_seconds = (clock_now() - call->started_at) / SECONDS(1);
    Answer *answer = &call->answer;
    answer_field(answer, (Column){.heading = "version"}, value_text(process_version()));
    answer_field(answer, (Column){.heading = "key"}, value_text(key_format(&key).text));
    answer_field(answer, (Column){.heading = "listening"}, value_text(address_format(server_address(server)).text));
    answer_field(answer, (Column){.heading = "up", .key = "up_seconds", .unit = " s"},
                 value_number((double)up_seconds));
    answer_field(answer, (Column){.heading = "health"}, value_text(state));
    answer_put(answer, "healthy", value_bool(healthy));
    answer_put(answer, "overloaded", value_bool(overloaded));
    answer_field(answer, (Column){.heading = "players"}, value_number(stats.players));
    answer_field(answer, (Column){.heading = "rooms"}, value_number(stats.rooms));
    answer_field(answer, (Column){.heading = "races on"}, value_number(races));
    answer_field(answer, (Column){.heading = "runs saved"}, value_number((double)store->runs_saved));
    answer_field(answer, (Column){.heading = "runs waiting"}, value_number(store->waiting));
    report_backups(answer, &store->backups);
    drain_report(call);
    return true;
}

static bool rooms(AdminCall *call, Error *error) {
    (void)error;
    size_t count = 0;
    RoomView *views = admin_ops_rooms(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    static const Column COLUMNS[] = {
        {.heading = "room", .width = 5},  {.heading = "code", .width = 6, .absent = "public"},
        {.heading = "mode", .width = 8},  {.heading = "rules", .width = 7},
        {.heading = "phase", .width = 6}, {.heading = "players"},
    };
    answer_table(&call->answer, "rooms", COLUMNS, COUNT_OF(COLUMNS));
    for (const RoomView *room = views; room < views + count; room++) {
        answer_row(&call->answer,
                   (cJSON *[]){value_number(room->serial), value_text(room->code.text),
                               value_text(mode_get(room->settings.mode)->name),
                               value_text(rules_latest(room->settings.rules)->name),
                               value_text(room->phase == PHASE_RACE ? "racing" : "lobby"), value_number(room->people)});
    }
    free(views);
    return true;
}

static bool players(AdminCall *call, Error *error) {
    (void)error;
    size_t count = 0;
    PlayerView *views = admin_ops_players(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    static const Column COLUMNS[] = {
        {.heading = "tag", .width = 7},
        {.heading = "key", .width = 64},
        {.heading = "address", .width = 21},
        {.heading = "room", .width = 5},
        {.heading = "ms", .width = 5, .key = "round_trip_ms", .absent = "away"},
        {.heading = "name"},
    };
    answer_table(&call->answer, "players", COLUMNS, COUNT_OF(COLUMNS));
    for (const PlayerView *player = views; player < views + count; player++) {
        const int64_t round_trip_ms = player->round_trip / MILLISECONDS(1);
        answer_row(&call->answer, (cJSON *[]){value_text(player_tag(key_player_id(&player->key)).text),
                                              value_text(key_format(&player->key).text),
                                              value_text(address_format(player->address).text),
                                              player->in_room ? value_number(player->room) : value_null(),
                                              player->connected ? value_number((double)round_trip_ms) : value_null(),
                                              value_text(player->name)});
    }
    free(views);
    return true;
}

static bool announce(AdminCall *call, Error *error) {
    char words[WIRE_TEXT_CAPACITY];
    if (!admin_join_words(call, 0, words, sizeof words, error)) {
        return false;
    }
    const uint32_t told = admin_ops_announce(server_borrow(call->def.server), words);
    server_return(call->def.server);
    admin_say(call, "Players told: %u.\n", told);
    answer_put(&call->answer, "told", value_number(told));
    return true;
}

static const AdminCommand COMMANDS[] = {
    {"status", "", "how the server is", 0, 0, status, false},
    {"health", "", "exit 0 if it is well", 0, 0, health, false},
    {"rooms", "", "list the rooms", 0, 0, rooms, false},
    {"players", "", "list the players, with their keys and addresses", 0, 0, players, false},
    {"find", "TEXT", "find players by name or tag", 1, MAX_OPERANDS, player_commands_find, false},
    {"player", "PLAYER [RUNS]", "show a player's runs, signs, addresses and reports", 1, 2, player_commands_show,
     false},
    {"announce", "TEXT", "tell everyone", 1, MAX_OPERANDS, announce, true},
    {"reload", "[open]", "read the settings again; \"open\" lets that remove the password", 0, 1, reload_settings,
     true},
    {"kick", "PLAYER [REASON]", "disconnect a player", 1, MAX_OPERANDS, moderation_kick, true},
    {"ban", "PLAYER|RANGE [TIME] [REASON]", "for ever, or for a TIME such as 30m, 12h or 7d", 1, MAX_OPERANDS,
     moderation_ban, true},
    {"unban", "PLAYER|RANGE", "lift a ban", 1, 1, moderation_unban, true},
    {"bans", "", "list the bans, forced names and allowed keys", 0, 0, moderation_list, false},
    {"rename", "PLAYER [NAME]", "give a player a name that they cannot change; with none, let them", 1, MAX_OPERANDS,
     moderation_rename, true},
    {"known-only", "on|off", "admit only keys that have raced here, or are allowed", 1, 1, moderation_known_only, true},
    {"allow", "KEY", "admit that key under known-only", 1, 1, moderation_allow, true},
    {"hide", "PLAYER", "take a player off the boards and pages", 1, 1, player_commands_hide, true},
    {"unhide", "PLAYER", "restore a hidden player", 1, 1, player_commands_unhide, true},
    {"hide-run", "RUN", "take a run off the boards", 1, 1, player_commands_hide_run, true},
    {"unhide-run", "RUN", "restore a hidden run", 1, 1, player_commands_unhide_run, true},
    {"reports", "", "list players' open reports", 0, 0, player_commands_list_reports, false},
    {"close-report", "NUMBER", "close a report", 1, 1, player_commands_close_report, true},
    {"close-reports", "PLAYER|all", "close those about a player, or all", 1, 1, player_commands_close_reports, true},
    {"review", "[all]", "list the top runs, the most like an autopilot's first", 0, 1, review_list, false},
    {"reviewed", "RUN", "take a run that you have looked at off that list", 1, 1, review_mark, true},
    {"remove-run", "RUN", "remove a run, with its replay and its place", 1, 1, moderation_remove_run, true},
    {"remove-player", "PLAYER", "delete all of a player's data, for good", 1, 1, moderation_remove_player, true},
    {"seasons", "", "list the seasons", 0, 0, seasons_command_list, false},
    {"start-season", "NAME", "end the season, and start one with new boards and softly reset ratings", 1, MAX_OPERANDS,
     seasons_command_start, true},
    {"drain", "[TIME|cancel]", "let the races that are on finish, for a TIME at most, then exit", 0, 2, drain_command,
     true},
};

static void list_commands(AdminCall *call) {
    admin_say(call,
              "The admin commands are below. A PLAYER is a key, an id or a tag, and a RANGE is as 192.0.2.0/24.\n");
    for (const AdminCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        admin_say(call, "  %-13s %-29s %s\n", command->name, command->arguments, command->help);
    }
    admin_say(call, "Each takes --json. Words that begin with a dash go after --.\n");
}

static void log_command(const AdminCall *call, const AdminCommand *command, bool done) {
    char words[WIRE_TEXT_CAPACITY];
    Error cut_short;
    admin_join_words(call, 0, words, sizeof words, &cut_short);
    char *text = answer_format(&call->answer, false);
    const char *answer = text;
    for (const char *end = NULL; (end = strchr(answer, '\n')) != NULL; answer = end + 1) {
        log_write(call->def.log, done ? LOG_LEVEL_INFO : LOG_LEVEL_WARNING, "admin: %s%s%s: %.*s", command->name,
                  words[0] != '\0' ? " " : "", words, (int)(end - answer), answer);
    }
    free(text);
}

static ExitCode run_command(AdminCall *call, const AdminCommand *command) {
    Error error;
    if (call->word_count < command->fewest || call->word_count > command->most) {
        error_format(&error, "Usage: flaprace-server admin %s %s", command->name, command->arguments);
        answer_fail(&call->answer, error.text);
        return EXIT_USAGE;
    }
    const bool done = command->run(call, &error);
    if (!done) {
        answer_fail(&call->answer, error.text);
    }
    if (command->changes) {
        log_command(call, command, done);
    }
    return done ? EXIT_OK : EXIT_FAILED;
}

ExitCode admin_carry_out(AdminCall *call, const char *const *words, size_t count) {
    if (count == 0 || text_same(words[0], "help")) {
        list_commands(call);
        if (count == 0) {
            answer_fail(&call->answer, "Name one of these commands.");
        }
        return count == 0 ? EXIT_USAGE : EXIT_OK;
    }
    call->words = words + 1;
    call->word_count = count - 1;
    Spelling spelling = {.typed = words[0]};
    for (const AdminCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        if (text_same(words[0], command->name)) {
            return run_command(call, command);
        }
        spelling_offer(&spelling, command->name);
    }
    Error error;
    error_format(&error, "There is no such admin command. Did you mean %s? \"admin help\" lists them.",
                 spelling.nearest);
    answer_fail(&call->answer, error.text);
    return EXIT_USAGE;
}
