#include "client/scenes/scene.h"

#include <math.h>

#include "common/sim/mode.h"

void game_notify(Game *game, const char *text) {
    error_format(&game->notice, "%s", text);
    game->notice.text[0] = (char)(text[0] >= 'a' && text[0] <= 'z' ? text[0] - 'a' + 'A' : text[0]);
    game->notice_until = game->now + SECONDS(5);
}

void game_remember(Game *game) {
    Error error;
    if (!preferences_save(&game->preferences, &error)) {
        game_notify(game, error.text);
    }
    if (game->play != NULL) {
        play_set_profile(game->play, &game->preferences.profile);
    }
}

void game_disconnect(Game *game) {
    if (game->play != NULL) {
        play_destroy(game->play);
    }
    game->play = NULL;
    game->state = NULL;
}

void game_start(Game *game, GameStart start) {
    if (game->play == NULL || game->state->status == PLAY_FAILED) {
        game_disconnect(game);
        game->play = play_create(&(PlayDef){.network = &game->network,
                                            .server = game->server,
                                            .identity = game->identity.keys,
                                            .entropy = entropy_split(&game->entropy),
                                            .profile = game->preferences.profile,
                                            .folder = game->identity.folder.text,
                                            .automatic = game->def.autopilot,
                                            .skill = game->def.skill},
                                 game->now);
        game->state = play_state(game->play);
    }
    game->def.start = start;
    game->next = start == START_MENU ? &LEADERBOARD_SCENE : &CONNECT_SCENE;
    if (start == START_QUICK) {
        play_quick(game->play, game->def.settings);
    } else if (start == START_CREATE) {
        play_create_room(game->play, game->def.settings);
    } else if (start == START_JOIN) {
        play_join_room(game->play, game->def.code);
    }
}

void game_leave_room(Game *game) {
    play_leave_room(game->play);
    game->next = &MENU_SCENE;
}

void game_hear(Game *game, const PlayEvent *event) {
    const bool online = (game->next != NULL ? game->next : game->scene)->online;
    if (event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE) {
        game_notify(game, event->text);
    } else if (event->kind == PLAY_EVENT_JOINED && online) {
        game->next = &LOBBY_SCENE;
    } else if (event->kind == PLAY_EVENT_RACE && online) {
        game->next = &RACE_SCENE;
    } else if (event->kind == PLAY_EVENT_RESULTS) {
        game->races_finished++;
    } else if (event->kind == PLAY_EVENT_LEFT && online && !game->state->in_room) {
        game->next = &CONNECT_SCENE;
    }
}

void game_flap(Game *game, Micros when) {
    play_flap(game->play, when);
}

bool game_is_solo(const Game *game) {
    (void)game;
    return false;
}

void game_set_paused(Game *game, bool paused) {
    (void)game;
    (void)paused;
}

void game_race_again(Game *game) {
    if (game->state->room.is_public) {
        game->def.settings = game->state->room.settings;
        game_start(game, START_QUICK);
    } else {
        play_set_ready(game->play, true);
        game->next = &LOBBY_SCENE;
    }
}

void game_practise(Game *game) {
    game_notify(game, "Practice is not available yet.");
}

Record game_personal_best(const Game *game) {
    return game->bests.records[game->state->course.mode->id][game->state->course.rules->id];
}

bool game_back(Game *game, WidgetId id, Area area, const char *text) {
    return ui_button(&game->ui, id, WIDGET_BUTTON, area, text) || input_pressed(game->ui.input, ACTION_BACK);
}

void game_draw_backdrop(Game *game) {
    game->scroll += (double)game->frame_time / SECONDS(1);
    const Camera camera = camera_at(rules_latest(RULES_CLASSIC), game->scroll);
    world_draw_scenery(game->canvas, &camera);
    world_draw_ground(game->canvas, &camera);
}

float game_draw_player(Game *game, Point left, const Profile *profile, bool bot, float max_width) {
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .max_width = max_width};
    const BirdFigure figure = {.colour = profile->look.colour, .scale = 0.42F, .wing_age = 4};
    bird_art_draw(game->canvas, &figure, (Point){left.x + 24, left.y}, 1);
    label_draw(game->canvas, (Point){left.x + 56, left.y}, style, profile->name);
    const float end = left.x + 64 + fminf(label_width(game->canvas, profile->name, style.size), max_width);
    return bot ? end + 6 + ui_draw_tag(game->canvas, (Point){end, left.y}, COLOUR_MUTED, "BOT") : end;
}

bool game_choose_settings(Game *game, WidgetId id, Area area, RoomSettings *settings) {
    uint32_t mode = settings->mode;
    uint32_t rules = settings->rules;
    bool changed = ui_choice(&game->ui, id, area, mode_get(settings->mode)->title, &mode, MODE_COUNT);
    area.x += area.width + 16;
    changed = ui_choice(&game->ui, id + 1, area, rules_latest(settings->rules)->title, &rules, RULES_COUNT) || changed;
    settings->mode = (ModeId)mode;
    settings->rules = (RulesId)rules;
    return changed;
}
