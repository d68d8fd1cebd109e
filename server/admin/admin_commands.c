#include "server/admin/admin_commands.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/process.h"
#include "common/base/text/spelling.h"
#include "common/sim/mode.h"
#include "server/admin/moderation.h"
#include "server/admin/reload.h"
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

static bool status(AdminCall *call, Error *error) {
    Server *server = call->def.server;
    const ShardStats stats = server_stats(server);
    const uint32_t races = admin_ops_count_races(server_borrow(server));
    server_return(server);
    const PublicKey key = server_key(server);
    const StoreHealth *store = server_store(server).health;
    admin_say(call, "version       %s\nkey           %s\nlistening     %s\n", process_version(), key_format(&key).text,
              address_format(server_address(server)).text);
    admin_say(call, "up            %lld s\n", (long long)((clock_now() - call->started_at) / SECONDS(1)));
    admin_say(call, "health        %s%s%s\n", admin_check_health(call, error) ? "ok" : error->text,
              stats.overload_level != OVERLOAD_NONE ? ", overloaded" : "", call->draining ? ", draining" : "");
    admin_say(call, "players       %u\nrooms         %u\nraces on      %u\n", stats.players, stats.rooms, races);
    admin_say(call, "runs saved    %llu\nruns waiting  %u\n", (unsigned long long)store->runs_saved,
              (unsigned)store->waiting);
    return true;
}

static bool rooms(AdminCall *call, Error *error) {
    (void)error;
    size_t count = 0;
    RoomView *views = admin_ops_rooms(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    admin_say(call, "%-5s  %-6s  %-8s  %-7s  %-6s  %s\n", "room", "code", "mode", "rules", "phase", "players");
    for (const RoomView *room = views; room < views + count; room++) {
        admin_say(call, "%-5u  %-6s  %-8s  %-7s  %-6s  %u\n", room->serial,
                  room->code.text[0] != '\0' ? room->code.text : "public", mode_get(room->settings.mode)->name,
                  rules_latest(room->settings.rules)->name, room->phase == PHASE_RACE ? "racing" : "lobby",
                  room->people);
    }
    free(views);
    return true;
}

static bool players(AdminCall *call, Error *error) {
    (void)error;
    size_t count = 0;
    PlayerView *views = admin_ops_players(server_borrow(call->def.server), &count);
    server_return(call->def.server);
    admin_say(call, "%-7s  %-64s  %-21s  %-5s  %-5s  %s\n", "tag", "key", "address", "room", "ms", "name");
    for (const PlayerView *player = views; player < views + count; player++) {
        char room[8] = "-";
        char round_trip[16] = "away";
        if (player->in_room) {
            text_format(room, sizeof room, "%u", player->room);
        }
        if (player->connected) {
            text_format(round_trip, sizeof round_trip, "%d", (int)(player->round_trip / MILLISECONDS(1)));
        }
        admin_say(call, "%s  %s  %-21s  %-5s  %-5s  %s\n", player_tag(key_player_id(&player->key)).text,
                  key_format(&player->key).text, address_format(player->address).text, room, round_trip, player->name);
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
    return true;
}

static bool drain(AdminCall *call, Error *error) {
    (void)error;
    ShardSet *shards = server_borrow(call->def.server);
    admin_ops_drain(shards);
    call->draining = true;
    admin_ops_announce(shards, "The server will stop once the races that are on have finished.");
    const uint32_t races = admin_ops_count_races(shards);
    server_return(call->def.server);
    admin_say(call, "Draining. The server will exit when its races have finished. Races on: %u.\n", races);
    return true;
}

static const AdminCommand COMMANDS[] = {
    {"status", "", "how the server is", 0, 0, status, false},
    {"health", "", "exit 0 if it is well", 0, 0, health, false},
    {"rooms", "", "list the rooms", 0, 0, rooms, false},
    {"players", "", "list the players, with their keys and addresses", 0, 0, players, false},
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
    {"remove-run", "RUN", "remove a run, with its replay and its place", 1, 1, moderation_remove_run, true},
    {"remove-player", "PLAYER", "remove a player and all their runs", 1, 1, moderation_remove_player, true},
    {"drain", "", "let the races that are on finish, then exit", 0, 0, drain, true},
};

static void list_commands(AdminCall *call) {
    admin_say(call,
              "The admin commands are below. A PLAYER is a key, an id or a tag, and a RANGE is as 192.0.2.0/24.\n");
    for (const AdminCommand *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS); command++) {
        admin_say(call, "  %-13s %-29s %s\n", command->name, command->arguments, command->help);
    }
}

static void log_command(const AdminCall *call, const AdminCommand *command, bool done, const char *answer) {
    char words[WIRE_TEXT_CAPACITY];
    Error cut_short;
    admin_join_words(call, 0, words, sizeof words, &cut_short);
    for (const char *end = NULL; (end = strchr(answer, '\n')) != NULL; answer = end + 1) {
        log_write(call->def.log, done ? LOG_LEVEL_INFO : LOG_LEVEL_WARNING, "admin: %s%s%s: %.*s", command->name,
                  words[0] != '\0' ? " " : "", words, (int)(end - answer), answer);
    }
}

static ExitCode run_command(AdminCall *call, const AdminCommand *command) {
    if (call->word_count < command->fewest || call->word_count > command->most) {
        admin_say(call, "Usage: flaprace-server admin %s %s\n", command->name, command->arguments);
        return EXIT_USAGE;
    }
    const size_t answer_at = call->answer.size;
    Error error;
    const bool done = command->run(call, &error);
    if (!done) {
        admin_say(call, "%s\n", error.text);
    }
    if (command->changes) {
        log_command(call, command, done, call->answer.text + answer_at);
    }
    return done ? EXIT_OK : EXIT_FAILED;
}

ExitCode admin_carry_out(AdminCall *call, const char *const *words, size_t count) {
    if (count == 0 || text_same(words[0], "help")) {
        list_commands(call);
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
    admin_say(call, "There is no such admin command. Did you mean %s? \"admin help\" lists them.\n", spelling.nearest);
    return EXIT_USAGE;
}
