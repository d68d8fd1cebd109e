/* The ways into a race and out of it. The game may hold an online Play and a solo one at once, and shows one. */
#include "client/screens/scene.h"

#include "client/ui/linked_text.h"
#include "common/sim/mode.h"

#define LONGEST_HOLD SECONDS(1)

enum {
    ZERO_SCORES_BEFORE_OFFER = 3,
};

static PlayDef play_def(Game *game) {
    return (PlayDef){.network = &game->network,
                     .identity = game->identity.keys,
                     .entropy = entropy_split(&game->entropy),
                     .avatar = game->preferences.avatar,
                     .folder = game->identity.folder.text,
                     .automatic = game->def.autopilot,
                     .skill = game->def.skill};
}

static void show(Game *game, Play *play) {
    game_settle_run(game);
    game->unsettled = false;
    if (game_is_solo(game) && play != game->play) {
        solo_set_paused(game->solo, false);
        play_leave_room(game->play);
    }
    game->play = play;
    game->state = play == NULL ? NULL : play_state(play);
    game->hold_until = 0;
    game->racing_ghost = false;
}

bool game_knows_server(const Game *game) {
    return game->server.host[0] != '\0';
}

bool game_is_solo(const Game *game) {
    return game->solo != NULL && game->play == solo_play(game->solo);
}

void game_disconnect(Game *game) {
    if (game->play == game->online) {
        show(game, NULL);
    }
    play_destroy(game->online);
    game->online = NULL;
}

void game_drop_plays(Game *game) {
    show(game, NULL);
    game_disconnect(game);
    solo_destroy(game->solo);
    game->solo = NULL;
}

void game_close_plays(Game *game) {
    game_drop_plays(game);
    game_close_hosting(game);
}

void game_show_online(Game *game, bool hosted) {
    if (game->online == NULL || game->online_is_hosted != hosted || play_state(game->online)->status == PLAY_FAILED) {
        game_disconnect(game);
        PlayDef def = play_def(game);
        def.server = hosted ? hosting_own_endpoint(game->hosting) : game->server;
        def.password = endpoint_equal(&def.server, &game->password_server) ? game->password : NULL;
        def.folder = hosted ? NULL : def.folder; /* the game's own server has no key worth remembering */
        def.replay_folder = game->identity.folder.text;
        game->online = play_create(&def, game->now);
        game->online_since = game->now;
        game->online_is_hosted = hosted;
    }

    game->may_go_solo = false;
    show(game, game->online);
}

bool game_show_solo(Game *game) {
    if (game->solo == NULL) {
        const PlayDef def = play_def(game);
        Error error;
        game->solo = solo_create(&def, game->now, &error);
        if (game->solo == NULL) {
            game_refuse(game, error.text);
            return false;
        }
    }

    show(game, solo_play(game->solo));
    return true;
}

static void ask_for_room(Game *game, GameStart start) {
    game->def.start = start;
    game->next = &CONNECT_SCENE;
    if (start == START_MENU) {
        game_show_boards(game);
    } else if (start == START_QUICK) {
        play_quick(game->play, game->def.settings);
    } else if (start == START_CREATE) {
        play_create_room(game->play, game->def.settings);
    } else if (start == START_JOIN) {
        play_join_room(game->play, game->def.code);
    }
}

void game_start(Game *game, GameStart start) {
    game->def.start = start;
    if (game_knows_server(game)) {
        game_show_online(game, false);
        ask_for_room(game, start);
    } else if (start == START_QUICK) {
        game_play_solo(game, game->def.settings);
    } else if (start == START_CREATE) {
        game_host(game);
    } else if (start == START_JOIN) {
        game->next = &SERVER_SCENE;
    } else {
        game_show_boards(game);
    }
}

void game_play(Game *game) {
    game_start(game, START_QUICK);
    game->may_go_solo = true;
}

static bool prepare_solo_race(Game *game) {
    if (!game_show_solo(game)) {
        game->next = &MENU_SCENE;
        return false;
    }
    /* A room of friends is worth coming back to. Any other would only call the player into a race of strangers. */
    const PlayState *online = game->online == NULL ? NULL : play_state(game->online);
    if (online != NULL && (online->joining || (online->in_room && online->room.is_public))) {
        play_leave_room(game->online);
    }
    game->hold_until = game->now + LONGEST_HOLD;
    return true;
}

void game_play_solo(Game *game, RoomSettings settings) {
    if (prepare_solo_race(game)) {
        solo_race(game->solo, settings);
    }
}

void game_race_ghost(Game *game, const NamedReplay *replay) {
    if (replay != &game->ghost) {
        game->ghost = *replay;
        game->ghost_from = game->scene == &WATCH_SCENE ? game->watched_from : game->scene;
    }
    if (prepare_solo_race(game)) {
        solo_race_ghost(game->solo, &game->ghost);
        game->racing_ghost = true;
    }
}

void game_practise(Game *game) {
    const bool in_room = game->state != NULL && game->state->in_room;
    const RulesId rules = in_room ? game->state->room.settings.rules : game->def.settings.rules;
    game_play_solo(game, (RoomSettings){.mode = MODE_PRACTICE, .rules = rules});
    game->zero_scores = 0;
}

void game_host(Game *game) {
    if (game_open_hosting(game)) {
        game_show_online(game, true);
        ask_for_room(game, START_CREATE);
    }
}

void game_choose_server(Game *game, Endpoint server) {
    game_disconnect(game);
    game->server = server.host[0] != '\0' ? server : game->def.default_server;
    game->preferences.server = server;
    game_remember(game);
    game->next = &MENU_SCENE;
}

bool game_is_turned_away(const Game *game) {
    const PlayState *play = game->state;
    return play->status == PLAY_FAILED &&
           (play->dismissal == REFUSAL_PASSWORD || linked_text_split(play->problem).link[0] != '\0');
}

bool game_join(Game *game, const char *text, Error *error) {
    Invite invite;
    if (!invite_parse(text, &invite, error)) {
        return false;
    }
    if (!invite.has_code) {
        return FAIL(error, "That invite has no room code.");
    }
    if (invite.has_server) {
        game_disconnect(game);
        game->server = invite.server;
    }
    game->def.code = invite.code;
    if (!invite.has_server && game->online != NULL && game->online_is_hosted) {
        game_show_online(game, true);
        ask_for_room(game, START_JOIN);
    } else {
        game_start(game, START_JOIN);
    }
    return true;
}

void game_leave_room(Game *game) {
    game_settle_run(game);
    if (game_is_solo(game) && game->online != NULL && play_state(game->online)->in_room) {
        show(game, game->online);
        game->notice_until = 0;
        game->next = &LOBBY_SCENE;
        return;
    }
    game_set_paused(game, false);
    play_leave_room(game->play);
    game->next = game->racing_ghost ? game->ghost_from : &MENU_SCENE;
}

void game_race_again(Game *game) {
    game_settle_run(game);
    const RoomInfo room = game->state->room;
    if (game->racing_ghost) {
        game_race_ghost(game, &game->ghost);
    } else if (game->zero_scores >= ZERO_SCORES_BEFORE_OFFER) {
        game->zero_scores = 0;
        game->next = &OFFER_SCENE;
    } else if (game_is_solo(game)) {
        game_play_solo(game, room.settings);
    } else if (room.is_public) {
        game->def.settings = room.settings;
        game_start(game, START_QUICK);
    } else {
        play_set_ready(game->play, true);
        game->next = &LOBBY_SCENE;
    }
}

void game_overhear(Game *game, const PlayEvent *event) {
    const PlayState *online = play_state(game->online);
    if (event->kind == PLAY_EVENT_RACE && online->in_room) {
        show(game, game->online);
        game->notice_until = 0;
    } else if (event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE) {
        game_notify(game, event->text);
    }
}

void game_flap(Game *game, Micros when) {
    if (game_is_solo(game)) {
        solo_flap(game->solo, when);
    } else {
        play_flap(game->play, when);
    }
}

void game_set_paused(Game *game, bool paused) {
    if (game_is_solo(game)) {
        solo_set_paused(game->solo, paused);
    }
}
