#include "client/app/launch.h"

#include <string.h>

#include "client/app/data_dir_option.h"
#include "client/app/desktop.h"
#include "client/app/headless.h"
#include "common/base/config/options.h"
#include "common/base/memory.h"
#include "common/model/choices.h"
#include "common/model/name.h"
#include "common/sim/autopilot.h"

typedef struct {
    HeadlessDef def;
    char name[NAME_CAPACITY];
    bool create;
    bool quick;
    bool headless;
} Flags;

static bool parse_code(const char *text, void *field, Error *error) {
    return invite_parse_code(text, field, error);
}

#define FIELD(member) .offset = offsetof(Flags, member)

static const Option OPTIONS[] = {
    {"connect", "HOST[:PORT]", "the server to play on", FIELD(def.game.server), OPTION_CUSTOM,
     .parse = option_parse_endpoint},
    {"room", "CODE", "join this private room", FIELD(def.game.code), OPTION_CUSTOM, .parse = parse_code},
    {"create", NULL, "make a private room", FIELD(create), .kind = OPTION_SWITCH},
    {"quick", NULL, "race whoever is there, and bots", FIELD(quick), .kind = OPTION_SWITCH},
    {"name", "NAME", "your name", FIELD(name), OPTION_CUSTOM, .parse = option_parse_name},
    {"password", "TEXT", "that of the server that the game starts with", FIELD(def.game.password), .kind = OPTION_TEXT},
    {"mode", "MODE", "the mode to race (default: your last; headless: survival)", FIELD(def.game.settings.mode),
     OPTION_CUSTOM, .parse = choice_parse_mode},
    {"rules", "RULES", "classic, cruise or wild (default: your last; headless: classic)",
     FIELD(def.game.settings.rules), OPTION_CUSTOM, .parse = choice_parse_rules},
    DATA_DIR_OPTION(offsetof(Flags, def.game.data_dir)),
    {"autopilot", NULL, "let the game fly", FIELD(def.game.autopilot), .kind = OPTION_SWITCH},
    {"skill", "N", "the autopilot's, from 0 to 100", FIELD(def.game.skill), OPTION_NUMBER, "40", .max = MAX_SKILL},
    {"races", "N", "quit after this many races", FIELD(def.game.races), OPTION_NUMBER, .min = 1, .max = 1000000},
    {"headless", NULL, "open no window, and print each race's standings", FIELD(headless), .kind = OPTION_SWITCH},
    {"wait-for", "N", "headless: wait for this many people before the first race", FIELD(def.wait_for), OPTION_NUMBER,
     .min = 1, .max = MAX_BIRDS},
    {"leaderboard", NULL, "headless: print the leaderboard, after any races", FIELD(def.leaderboard),
     .kind = OPTION_SWITCH},
    {"trust-new-key", NULL, "headless: accept a server whose key has changed", FIELD(def.trust_new_key),
     .kind = OPTION_SWITCH},
};

static const CommandLine COMMAND_LINE = {
    .program = "flaprace",
    .usage = "Usage: flaprace [INVITE] [OPTIONS]   race; INVITE is the link to a room or a challenge\n"
             "       flaprace ping HOST[:PORT]     see whether a server answers\n"
             "       flaprace watch FILE           play a replay, with pause, speed and seek\n"
             "       flaprace verify FILE          fly a replay again and print its result\n"
             "       flaprace identity             print who you are; it can also export and import\n"
             "       flaprace course OPTIONS       print a course's pipes as CSV\n"
             "       flaprace maze OPTIONS         print a maze\n"
             "       flaprace trace OPTIONS        print a flight as CSV",
    .options = OPTIONS,
    .option_count = COUNT_OF(OPTIONS),
    .max_operands = 1,
};

/* A flag that has lost its dashes. "create" would pass for a room code. */
static bool is_flag(const char *text) {
    for (size_t i = 0; i < COUNT_OF(OPTIONS); i++) {
        if (strcmp(text, OPTIONS[i].name) == 0) {
            return true;
        }
    }
    return false;
}

static bool apply_invite(LaunchOptions *game, const char *text, Error *error) {
    if (is_flag(text)) {
        return FAIL(error, "\"%s\" is not a command. Did you mean --%s?", text, text);
    }
    Invite invite;
    if (!invite_parse(text, &invite, error)) {
        Endpoint server;
        Error ignored;
        if (strpbrk(text, ".:") != NULL && endpoint_parse(text, &server, &ignored)) {
            error_format(error, "That is an address and not an invite. To play there, use --connect %s",
                         endpoint_format(&server).text);
        } else if (!invite.has_server && strstr(text, "://") == NULL) {
            error_format(error, "\"%.80s\" is not a command, an invite or a room code.", text);
        }
        return false;
    }
    if (invite.challenge != 0 && game->code.text[0] != '\0') {
        return FAIL(error, "That link is to a challenge, so leave out --room.");
    }
    if (invite.has_code && game->code.text[0] != '\0') {
        return FAIL(error, "The invite names a room already, so leave out --room.");
    }
    /* The invite knows where its room is better than a flag that a script added. That flag's password stays
     * with its own server. */
    if (invite.has_server && game->server.host[0] != '\0' && !endpoint_equal(&invite.server, &game->server)) {
        game->password = NULL;
    }
    game->server = invite.has_server ? invite.server : game->server;
    game->code = invite.has_code ? invite.code : game->code;
    game->challenge = invite.challenge;
    game->watch = invite.watch;
    return true;
}

static GameStart start_of(const Flags *flags) {
    if (flags->def.game.challenge != 0) {
        return START_CHALLENGE;
    }
    if (flags->def.game.code.text[0] != '\0') {
        return START_JOIN;
    }
    if (flags->create) {
        return START_CREATE;
    }
    return flags->quick ? START_QUICK : START_MENU;
}

static bool complete(Flags *flags, const Operands *operands, Error *error) {
    LaunchOptions *game = &flags->def.game;
    if (operands->count > 0 && !apply_invite(game, operands->items[0], error)) {
        return false;
    }
    const bool join = game->code.text[0] != '\0' || game->challenge != 0;
    if ((join && flags->create) || (join && flags->quick) || (flags->create && flags->quick)) {
        return FAIL(error, "Choose one of a room to join, --create and --quick.");
    }
    if (flags->headless && !game->autopilot &&
        (join || flags->create || flags->quick || game->races > 0 || !flags->def.leaderboard)) {
        return FAIL(error, "With --headless nobody can flap, so add --autopilot.");
    }
    if (!flags->headless && (flags->def.wait_for > 0 || flags->def.leaderboard || flags->def.trust_new_key)) {
        return FAIL(error, "--wait-for, --leaderboard and --trust-new-key work only with --headless.");
    }
    if (flags->headless) {
        game->settings.mode = game->settings.mode == MODE_COUNT ? MODE_SURVIVAL : game->settings.mode;
        game->settings.rules = game->settings.rules == RULES_COUNT ? RULES_CLASSIC : game->settings.rules;
    }
    game->start = start_of(flags);
    game->has_server = game->server.host[0] != '\0';
    game->name = flags->name[0] != '\0' ? flags->name : NULL;
    return true;
}

ExitCode launch_game(int count, char *const *arguments, const char *default_server) {
    Flags flags = {.def.game.settings = {.mode = MODE_COUNT, .rules = RULES_COUNT}};
    Operands operands;
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(&COMMAND_LINE, count, arguments, &flags, &operands, &exit_code)) {
        return exit_code;
    }
    Error error;
    Error cause;
    if (default_server[0] != '\0' && !endpoint_parse(default_server, &flags.def.game.default_server, &cause)) {
        error_format(&error, "This game was built with a FLAPRACE_DEFAULT_SERVER that it cannot use. %s", cause.text);
        return options_complain(&COMMAND_LINE, &error);
    }
    if (!complete(&flags, &operands, &error)) {
        return options_complain(&COMMAND_LINE, &error);
    }
    return flags.headless ? headless_run(&flags.def) : desktop_run(&flags.def.game);
}
