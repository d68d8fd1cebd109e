#include "server/admin/admin_commands.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/spelling.h"
#include "common/sim/mode.h"
#include "server/admin/drain.h"
#include "server/admin/fleet_commands.h"
#include "server/admin/moderation.h"
#include "server/admin/node_calls.h"
#include "server/admin/player_commands.h"
#include "server/admin/player_lookup.h"
#include "server/admin/reload.h"
#include "server/admin/review.h"
#include "server/admin/seasons.h"
#include "server/admin/status.h"
#include "server/shards/admin_ops.h"

/* Where a command can be given. */
enum {
    AT_WHOLE = 1U << ROLE_WHOLE,
    AT_SERVICE = 1U << ROLE_RECORDS,
    AT_NODE = 1U << ROLE_GAME,
    RELAYED = AT_NODE << 1U, /* to a game node, by the records service */
    WITH_DATABASE = AT_WHOLE | AT_SERVICE,
    WITH_ROOMS = AT_WHOLE | AT_NODE | RELAYED,
    ANYWHERE = WITH_DATABASE | WITH_ROOMS,
};

typedef struct {
    const char *name;
    const char *arguments;
    const char *help;
    size_t fewest;
    size_t most;
    bool (*run)(AdminCall *call, Error *error);
    bool changes; /* something, and so is logged */
    uint32_t places;
} AdminCommand;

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
    nodes_add_rows(call, "rooms");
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
    nodes_add_rows(call, "players");
    return true;
}

static bool announce(AdminCall *call, Error *error) {
    char words[WIRE_TEXT_CAPACITY];
    if (!admin_join_words(call, 0, words, sizeof words, error)) {
        return false;
    }
    const uint32_t told = nodes_announce(call, words);
    admin_say(call, "Players told: %u.\n", told);
    answer_put(&call->answer, "told", value_number(told));
    return true;
}

static const AdminCommand COMMANDS[] = {
    {"status", "", "how the server is", 0, 0, status_command, false, ANYWHERE},
    {"health", "", "exit 0 if it is well", 0, 0, status_health_command, false, ANYWHERE},
    {"nodes", "", "list the game nodes", 0, 0, fleet_commands_nodes, false, AT_SERVICE},
    {"forget-node", "NODE", "take a silent node off that list", 1, 1, fleet_commands_forget_node, true, AT_SERVICE},
    {"rooms", "", "list the rooms", 0, 0, rooms, false, ANYWHERE},
    {"players", "", "list the players, with their keys and addresses", 0, 0, players, false, ANYWHERE},
    {"find", "TEXT", "find players by name or tag", 1, MAX_OPERANDS, player_commands_find, false, WITH_DATABASE},
    {"player", "PLAYER [RUNS]", "show a player's runs, signs, addresses and reports", 1, 2, player_commands_show, false,
     WITH_DATABASE},
    {"announce", "TEXT", "tell everyone", 1, MAX_OPERANDS, announce, true, WITH_DATABASE | RELAYED},
    {"reload", "[open]", "read the settings again; \"open\" lets that remove the password", 0, 1, reload_command, true,
     WITH_ROOMS},
    {"reload", "[NODE] [open]", "have all, or one node, read the settings again; \"open\" may remove the password", 0,
     2, fleet_commands_reload, true, AT_SERVICE},
    {"kick", "PLAYER [REASON]", "disconnect a player", 1, MAX_OPERANDS, moderation_kick, true, WITH_DATABASE},
    {"ban", "PLAYER|RANGE [TIME] [REASON]", "for ever, or for a TIME such as 30m, 12h or 7d", 1, MAX_OPERANDS,
     moderation_ban, true, WITH_DATABASE},
    {"unban", "PLAYER|RANGE", "lift a ban", 1, 1, moderation_unban, true, WITH_DATABASE},
    {"bans", "", "list the bans, forced names and allowed keys", 0, 0, moderation_list, false, WITH_DATABASE},
    {"rename", "PLAYER [NAME]", "give a player a name that they cannot change; with none, let them", 1, MAX_OPERANDS,
     moderation_rename, true, WITH_DATABASE},
    {"known-only", "on|off", "admit only keys that have raced here, or are allowed", 1, 1, moderation_known_only, true,
     WITH_DATABASE},
    {"allow", "KEY", "admit that key under known-only", 1, 1, moderation_allow, true, WITH_DATABASE},
    {"hide", "PLAYER", "take a player off the boards and pages", 1, 1, player_commands_hide, true, WITH_DATABASE},
    {"unhide", "PLAYER", "restore a hidden player", 1, 1, player_commands_unhide, true, WITH_DATABASE},
    {"hide-run", "RUN", "take a run off the boards", 1, 1, player_commands_hide_run, true, WITH_DATABASE},
    {"unhide-run", "RUN", "restore a hidden run", 1, 1, player_commands_unhide_run, true, WITH_DATABASE},
    {"reports", "", "list players' open reports", 0, 0, player_commands_list_reports, false, WITH_DATABASE},
    {"close-report", "NUMBER", "close a report", 1, 1, player_commands_close_report, true, WITH_DATABASE},
    {"close-reports", "PLAYER|all", "close those about a player, or all", 1, 1, player_commands_close_reports, true,
     WITH_DATABASE},
    {"review", "[all]", "list the top runs, the most like an autopilot's first", 0, 1, review_list, false,
     WITH_DATABASE},
    {"reviewed", "RUN", "take a run that you have looked at off that list", 1, 1, review_mark, true, WITH_DATABASE},
    {"remove-run", "RUN", "remove a run, with its replay and its place", 1, 1, moderation_remove_run, true,
     WITH_DATABASE},
    {"remove-player", "PLAYER", "delete all of a player's data, for good", 1, 1, moderation_remove_player, true,
     WITH_DATABASE},
    {"seasons", "", "list the seasons", 0, 0, seasons_command_list, false, WITH_DATABASE},
    {"start-season", "NAME", "end the season, and start one with new boards and softly reset ratings", 1, MAX_OPERANDS,
     seasons_command_start, true, WITH_DATABASE},
    {"drain", "[TIME|cancel]", "let the races that are on finish, for a TIME at most, then exit", 0, 2, drain_command,
     true, WITH_ROOMS},
    {"drain", "[NODE] [TIME|cancel]", "have every node, or one, finish its races, for a TIME at most, then exit", 0, 3,
     fleet_commands_drain, true, AT_SERVICE},

    /* The steps of other commands that a game node has to take. */
    {"identify", "PLAYER", "give the keys of those who match", 1, 1, admin_identify_command, false, RELAYED},
    {"expel", "KEY kicked|deleted WORDS", "disconnect a player", 3, 3, moderation_expel, false, RELAYED},
    {"await-bans", "FINGERPRINT", "wait until that list is in force", 1, 1, moderation_await_bans, false, RELAYED},
};

static bool is_available(const AdminCall *call, const AdminCommand *command) {
    return (command->places & (call->relayed ? RELAYED : 1U << admin_role(call))) != 0;
}

static void list_commands(AdminCall *call) {
    admin_say(call,
              "The admin commands are below. A PLAYER is a key, an id or a tag, and a RANGE is as 192.0.2.0/24.\n");
    for (const AdminCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        if (is_available(call, command)) {
            admin_say(call, "  %-13s %-29s %s\n", command->name, command->arguments, command->help);
        }
    }
    if (admin_role(call) == ROLE_GAME) {
        admin_say(call, "These are for this game node alone. The fleet's records service takes the rest.\n");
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
    nodes_say_unanswered(call);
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
    const AdminCommand *for_service = NULL;
    for (const AdminCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        const bool named = text_same(words[0], command->name);
        if (is_available(call, command) && named) {
            return run_command(call, command);
        }
        if (is_available(call, command)) {
            spelling_offer(&spelling, command->name);
        }
        for_service = named && (command->places & AT_SERVICE) != 0 ? command : for_service;
    }
    Error error;
    if (for_service != NULL) {
        error_format(&error, "%s. Run \"admin %s\" on the fleet's records service, with its --data-dir or --config.",
                     admin_role(call) == ROLE_GAME ? "This is a game node" : "This server is not part of a fleet",
                     for_service->name);
    } else {
        error_format(&error, "There is no such admin command. Did you mean %s? \"admin help\" lists them.",
                     spelling.nearest);
    }
    answer_fail(&call->answer, error.text);
    return EXIT_USAGE;
}
