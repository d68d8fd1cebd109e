#include "client/app/headless.h"

#include <stdio.h>

#include "client/app/report.h"
#include "client/play/auto_player.h"
#include "client/userdata/userdata.h"
#include "common/base/os/process.h"

#define FRAME (SECONDS(1) / 120)
#define WAIT_FOR_A_FRIEND SECONDS(10)
#define WAIT_FOR_RECEIPT SECONDS(10)
#define WAIT_FOR_SERVER SECONDS(45)

typedef enum {
    STAGE_RACING,
    STAGE_SAVING,
    STAGE_BOARD,
    STAGE_DONE,
    STAGE_FAILED,
} Stage;

typedef struct {
    const HeadlessDef *def;
    Play *play;
    AutoPlayer auto_player;
    Stage stage;
    Micros stage_began;
    Micros last_online;
} Headless;

static void tell(const char *words) {
    fprintf(stderr, "flaprace: %s\n", words);
}

static void fail(Headless *headless, const char *words) {
    tell(words);
    headless->stage = STAGE_FAILED;
}

static void hear_status(Headless *headless) {
    const PlayState *state = play_state(headless->play);
    if (state->problem[0] != '\0') {
        tell(state->problem);
    }
    if (state->status == PLAY_FAILED && state->dismissal == REFUSAL_PASSWORD) {
        fail(headless, "Give it with --password.");
    } else if (state->status == PLAY_FAILED) {
        headless->stage = STAGE_FAILED;
    } else if (state->status == PLAY_KEY_CHANGED && headless->def->trust_new_key) {
        play_trust_server(headless->play);
    } else if (state->status == PLAY_KEY_CHANGED) {
        fail(headless, "If you expected that, run again with --trust-new-key.");
    }
}

/* A script on this computer has a use for a loopback link, so it is printed, with a label that says so. */
static void report_room(const PlayState *state) {
    printf("Room %s: %s (%s)\n", state->room.code.text, invite_format(&state->invite_target, state->room.code).text,
           reach_label(invite_reach(invite_target_host(&state->invite_target))));
    fflush(stdout);
}

static void hear_event(Headless *headless, const PlayEvent *event) {
    const PlayState *state = play_state(headless->play);
    if (event->kind == PLAY_EVENT_STATUS) {
        hear_status(headless);
    } else if (event->kind == PLAY_EVENT_REFUSED) {
        fail(headless, event->text);
    } else if (event->kind == PLAY_EVENT_NOTICE) {
        tell(event->text);
    } else if (event->kind == PLAY_EVENT_JOINED && !state->room.is_public) {
        report_room(state);
    } else if (event->kind == PLAY_EVENT_RESULTS) {
        report_results(&state->results);
    } else if (event->kind == PLAY_EVENT_BOARD) {
        report_board(&state->board);
        headless->stage = STAGE_DONE;
    }
}

static void finish_racing(Headless *headless) {
    const PlayState *state = play_state(headless->play);
    const RoomSettings settings = state->in_room ? state->room.settings : headless->def->game.settings;
    headless->stage = headless->def->leaderboard ? STAGE_BOARD : STAGE_DONE;
    if (headless->def->leaderboard) {
        play_request_board(headless->play, (BoardQuery){.mode = settings.mode, .rules = settings.rules});
    }
}

static void move_on(Headless *headless, Micros now) {
    const PlayState *state = play_state(headless->play);
    headless->last_online = state->status == PLAY_RECONNECTING ? headless->last_online : now;
    if (now - headless->last_online > WAIT_FOR_SERVER) {
        fail(headless, "The server did not come back.");
    } else if (headless->stage == STAGE_RACING) {
        auto_player_update(&headless->auto_player, headless->play, now);
        headless->stage = auto_player_is_done(&headless->auto_player, headless->play) ? STAGE_SAVING : STAGE_RACING;
        headless->stage_began = now;
    } else if (headless->stage == STAGE_SAVING && state->has_receipt) {
        finish_racing(headless);
    } else if (headless->stage == STAGE_SAVING && now - headless->stage_began > WAIT_FOR_RECEIPT) {
        tell("The server has not confirmed that the last run is saved.");
        finish_racing(headless);
    }
}

static AutoPlayer auto_player_for(const HeadlessDef *def) {
    const LaunchOptions *game = &def->game;
    AutoPlayer auto_player = {
        .settings = game->settings, .code = game->code, .races = game->races, .company = def->wait_for};
    if (game->start == START_JOIN) {
        auto_player.room = ROOM_BY_CODE;
    } else if (game->start == START_CHALLENGE) {
        auto_player.room = ROOM_OF_CHALLENGE;
        auto_player.challenge = game->challenge;
    } else if (game->start == START_CREATE) {
        auto_player.room = ROOM_NEW;
        auto_player.company = def->wait_for > 0 ? def->wait_for : 2;
        auto_player.patience = def->wait_for > 0 ? 0 : WAIT_FOR_A_FRIEND;
    }
    return auto_player;
}

static ExitCode play_on(const HeadlessDef *def, UserData *user, const PlayDef *play_def) {
    Headless headless = {.def = def, .play = play_create(play_def, clock_now()), .auto_player = auto_player_for(def)};
    if (def->leaderboard && def->game.start == START_MENU && def->game.races == 0) {
        finish_racing(&headless);
    }
    while (headless.stage < STAGE_DONE && !process_stop_requested()) {
        const Micros now = clock_now();
        play_update(headless.play, now);
        for (PlayEvent event; headless.stage < STAGE_DONE && play_next_event(headless.play, &event);) {
            userdata_hear(user, play_state(headless.play), &event);
            hear_event(&headless, &event);
        }
        for (UserDataEvent event; userdata_next_event(user, &event);) {
            tell(event.error.text);
        }
        if (headless.stage < STAGE_DONE) {
            move_on(&headless, now);
            clock_sleep_until(now + FRAME);
        }
    }
    if (headless.stage == STAGE_RACING && def->game.races > 0) {
        fail(&headless, "Interrupted before the last race was over.");
    }
    play_destroy(headless.play);
    return headless.stage == STAGE_FAILED ? EXIT_FAILED : EXIT_OK;
}

static Endpoint server_for(const LaunchOptions *game) {
    if (game->has_server) {
        return game->server;
    }
    return game->default_server.host[0] != '\0' ? game->default_server : (Endpoint){"127.0.0.1", DEFAULT_PORT};
}

ExitCode headless_run(const HeadlessDef *def) {
    process_catch_stop();
    Entropy entropy = entropy_from_system();
    UserData user;
    Error error;
    if (!userdata_open(&user, &(UserDataDef){.data_dir = def->game.data_dir, .autopilot = true}, &entropy, &error)) {
        return report_failure(&error);
    }
    if (user.unreadable.text[0] != '\0') {
        tell(user.unreadable.text);
    }
    Network network = network_udp();
    PlayDef play_def = {.network = &network,
                        .server = server_for(&def->game),
                        .identity = user.identity.keys,
                        .entropy = entropy,
                        .avatar.look.colour = user.identity.keys.public_key.bytes[0],
                        .password = def->game.password,
                        .automatic = true,
                        .skill = def->game.skill};
    /* Rivals know the player by the name that the window goes by. */
    const char *name = def->game.name != NULL ? def->game.name : user.preferences.avatar.name;
    text_copy(play_def.avatar.name, sizeof play_def.avatar.name, name[0] != '\0' ? name : "Autopilot");
    const ExitCode exit_code = userdata_find_trust(&user, &play_def.server, &play_def.trust, &error)
                                   ? play_on(def, &user, &play_def)
                                   : report_failure(&error);
    userdata_close(&user);
    return exit_code;
}
