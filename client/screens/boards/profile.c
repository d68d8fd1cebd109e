/* A player's profile: their rating, their bests and their latest races. */
#include "client/screens/boards/board_request.h"

#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_BACK = 1,
    ID_INQUIRY,
    ID_RUNS = ID_INQUIRY + 2,
};

enum {
    COLUMN_BESTS,
    COLUMN_RECENT,
};

typedef struct {
    Inquiry inquiry;
    RunList list;
} Card;

void game_show_profile(Game *game, PlayerId player, const char *name) {
    Browsing *browsing = &game->browsing;
    if (game->scene == &MENU_SCENE) {
        inquiry_choose_source(game);
    } else if (game->scene == &LOBBY_SCENE) {
        browsing->source = game->online_is_hosted ? SOURCE_HOSTED : SOURCE_SERVER;
    }
    browsing->player = player;
    browsing->run_focus = 0;
    text_copy(browsing->name, sizeof browsing->name, name);
    game->avatar_from = game->scene;
    game->next = &PROFILE_SCENE;
}

static void ask(Game *game) {
    play_request_profile(game->play, game->browsing.player);
}

static void enter(Game *game, void *state) {
    Card *profile = state;
    profile->inquiry.ask = ask;
    inquiry_ask(game, &profile->inquiry);
}

static void list_runs(RunList *list, const PlayerProfile *profile) {
    *list = (RunList){.top = 236, .pitch = 42, .titles = {"Bests", "Recent races"}};
    run_list_lay_modes(list, COLUMN_BESTS);
    for (uint32_t i = 0; i < list->counts[COLUMN_BESTS]; i++) {
        RunLine *line = &list->lines[COLUMN_BESTS][i];
        const ProfileBest *best = &profile->bests[line->mode][line->rules];
        if (best->rank > 0) {
            *line = (RunLine){line->mode, line->rules, best->record, .playable = true, .run = best->run};
            text_format(line->note, sizeof line->note, "%s%s", scoring_ordinal(best->rank).text,
                        mode_get(line->mode)->daily ? " today" : "");
        }
    }
    list->counts[COLUMN_RECENT] = SDL_min(profile->recent_count, RUN_LIST_ROWS);
    for (uint32_t i = 0; i < list->counts[COLUMN_RECENT]; i++) {
        const ProfileRace *race = &profile->recent[i];
        RunLine *line = &list->lines[COLUMN_RECENT][i];
        *line = (RunLine){race->mode, race->rules, race->record, .playable = race->run != 0, .run = race->run};
        if (race->run == 0) {
            text_copy(line->note, sizeof line->note, "unranked");
        } else if (race->birds > 1) {
            text_format(line->note, sizeof line->note, "%s of %u", scoring_ordinal(race->place).text,
                        (unsigned)race->birds);
        }
    }
}

static void hear(Game *game, void *state, const PlayEvent *event) {
    Card *profile = state;
    inquiry_hear(game, &profile->inquiry, event);
    if (event->kind == PLAY_EVENT_PROFILE) {
        list_runs(&profile->list, &game->state->profile);
        inquiry_restore_focus(game, &game->browsing.run_focus);
    }
}

static void leave(Game *game, void *state) {
    (void)state;
    game->browsing.run_focus = game->ui.focus;
}

static bool is_answered(const Game *game, const Card *profile) {
    return profile->inquiry.asked && game->state->has_profile && game->state->status != PLAY_FAILED;
}

static void update(Game *game, void *state) {
    Card *profile = state;
    const bool from_room = game->avatar_from == &LOBBY_SCENE;
    if (game_back(game, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        game->next = from_room && !game->state->in_room ? &MENU_SCENE : game->avatar_from;
    }
    const RunLine *line = NULL;
    const RunUse use =
        is_answered(game, profile) ? run_list_update(game, ID_RUNS, &profile->list, &line) : RUN_USE_NONE;
    if (line != NULL) {
        inquiry_use_run(game, &profile->inquiry, line->run, use);
    }
    inquiry_update(game, &profile->inquiry, ID_INQUIRY, game->avatar_from == &MENU_SCENE);
}

static void draw_figure(Canvas *canvas, uint32_t column, const char *title, uint32_t value) {
    const Area area = {730 + (float)column * 140, 110, 132, 72};
    const float x = area_centre(area).x;
    sprite_draw_rounded(canvas, area, 14, COLOUR_PAPER);
    label_format(canvas, (Point){x, area.y + 28}, (LabelStyle){.size = 30, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                 "%u", (unsigned)value);
    label_draw(canvas, (Point){x, area.y + 57}, (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               title);
}

static void draw_banner(Game *game, const char *name) {
    const PlayerId player = game->browsing.player;
    const bool own = player == key_player_id(&game->identity.keys.public_key);
    const PlayerTag tag = player_tag(player);
    const LabelStyle small = {.size = 21, .colour = COLOUR_MUTED};
    sprite_draw_rounded(game->canvas, (Area){124, 100, 1032, 92}, 20, COLOUR_SKY);
    if (own) {
        game_draw_hovering(game, game->preferences.avatar.look, (Point){182, 152}, 0.8F);
        ui_draw_tag(game->canvas, (Point){252 + label_width(game->canvas, tag.text, small.size), 166}, COLOUR_INK,
                    "YOU");
    } else {
        sprite_draw_art(game->canvas, ART_ICON_CARD, (Point){182, 146}, 1.5F);
    }
    label_draw(game->canvas, (Point){240, 131}, (LabelStyle){.size = 34, .colour = COLOUR_INK, .max_width = 470}, name);
    label_draw(game->canvas, (Point){240, 166}, small, tag.text);
}

static void draw_standing(Game *game, const PlayerProfile *profile) {
    const LabelStyle note = {.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    draw_figure(game->canvas, 0, "RATING", profile->rating);
    draw_figure(game->canvas, 1, "RACES", profile->races);
    draw_figure(game->canvas, 2, "WINS", profile->wins);
    if (profile->rated_races == 0) {
        label_draw(game->canvas, (Point){615, 611}, note, "Only races against other people move a rating.");
    } else {
        label_format(game->canvas, (Point){615, 611}, note, "Rated on %u race%s against people, give or take %u.",
                     (unsigned)profile->rated_races, profile->rated_races == 1 ? "" : "s",
                     (unsigned)profile->rating_doubt);
    }
}

static void draw(Game *game, void *state) {
    const Card *profile = state;
    const bool answered = is_answered(game, profile);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){90, 52, 1100, 616},
                  game->browsing.source == SOURCE_SOLO ? "Solo profile" : "Profile");
    draw_banner(game, answered ? game->state->profile.name : game->browsing.name);
    if (answered) {
        draw_standing(game, &game->state->profile);
        run_list_draw(game, &profile->list);
    } else {
        inquiry_draw_absence(game, &profile->inquiry, false, "No races here yet.");
    }
}

const Scene PROFILE_SCENE = {.name = "profile",
                             .state_size = sizeof(Card),
                             .tells_refusals = true,
                             .enter = enter,
                             .event = hear,
                             .update = update,
                             .draw = draw,
                             .leave = leave};
