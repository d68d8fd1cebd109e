/* A player's profile: their rating, their bests and their latest races. */
#include "client/screens/boards/board_request.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_BACK = 1,
    ID_REQUEST,
    ID_RUNS = ID_REQUEST + 2,
};

enum {
    COLUMN_BESTS,
    COLUMN_RECENT,
};

typedef struct {
    BoardRequest request;
    RunList list;
} ProfileScreen;

static void ask(ScreenContext *context) {
    play_request_profile(context->plays->shown, context->browsing->player);
}

static void enter(ScreenContext *context, void *state) {
    ProfileScreen *screen = state;
    screen->request.ask = ask;
    board_request_ask(context, &screen->request);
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
    list->counts[COLUMN_RECENT] = profile->recent_count;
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

static void hear(ScreenContext *context, void *state, const PlayEvent *event) {
    ProfileScreen *screen = state;
    board_request_hear(context, &screen->request, event);
    if (event->kind == PLAY_EVENT_PROFILE) {
        list_runs(&screen->list, &context->plays->state->profile);
        board_request_restore_focus(context);
    }
}

static bool is_answered(const ScreenContext *context, const ProfileScreen *screen) {
    return screen->request.asked && context->plays->state->has_profile && context->plays->state->status != PLAY_FAILED;
}

static void update(ScreenContext *context, void *state) {
    ProfileScreen *screen = state;
    const bool from_room = navigator_below(context->navigator) == SCREEN_LOBBY;
    if (control_back(context, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        navigator_back_to(context->navigator,
                          from_room && !context->plays->state->in_room ? 0 : context->navigator->depth - 1);
    }
    const RunLine *line = NULL;
    const RunUse use =
        is_answered(context, screen) ? run_list_update(context, ID_RUNS, &screen->list, &line) : RUN_USE_NONE;
    if (line != NULL) {
        board_request_use_run(context, &screen->request, line->run, use);
    }
    board_request_update(context, &screen->request, ID_REQUEST, navigator_below(context->navigator) == SCREEN_MENU);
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

static void draw_banner(ScreenContext *context, const char *name) {
    const PlayerId player = context->browsing->player;
    const bool own = player == userdata_player(context->user);
    const PlayerTag tag = player_tag(player);
    const LabelStyle small = {.size = 21, .colour = COLOUR_MUTED};
    sprite_draw_rounded(context->canvas, (Area){124, 100, 1032, 92}, 20, COLOUR_SKY);
    if (own) {
        picture_hovering(context, context->user->preferences.avatar.look, (Point){182, 152}, 0.8F);
        ui_draw_tag(context->canvas, (Point){252 + label_width(context->canvas, tag.text, small.size), 166}, COLOUR_INK,
                    "YOU");
    } else {
        sprite_draw_art(context->canvas, ART_ICON_CARD, (Point){182, 146}, 1.5F);
    }
    label_draw(context->canvas, (Point){240, 131}, (LabelStyle){.size = 34, .colour = COLOUR_INK, .max_width = 470},
               name);
    label_draw(context->canvas, (Point){240, 166}, small, tag.text);
}

static void draw_standing(ScreenContext *context, const PlayerProfile *profile) {
    const LabelStyle note = {.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    draw_figure(context->canvas, 0, "RATING", profile->rating);
    draw_figure(context->canvas, 1, "RACES", profile->races);
    draw_figure(context->canvas, 2, "WINS", profile->wins);
    if (profile->rated_races == 0) {
        label_draw(context->canvas, (Point){615, 611}, note, "Only races against other people move a rating.");
    } else {
        label_format(context->canvas, (Point){615, 611}, note, "Rated on %u race%s against people, give or take %u.",
                     (unsigned)profile->rated_races, profile->rated_races == 1 ? "" : "s",
                     (unsigned)profile->rating_doubt);
    }
}

static void draw(ScreenContext *context, void *state) {
    const ProfileScreen *screen = state;
    const bool answered = is_answered(context, screen);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){90, 52, 1100, 616},
                  context->browsing->source == SOURCE_SOLO ? "Solo profile" : "Profile");
    draw_banner(context, answered ? context->plays->state->profile.name : context->browsing->name);
    if (answered) {
        draw_standing(context, &context->plays->state->profile);
        run_list_draw(context, &screen->list);
    } else {
        board_request_draw_absence(context, &screen->request, false, "No races here yet.");
    }
}

const Screen PROFILE_SCREEN = {.name = "profile",
                               .state_size = sizeof(ProfileScreen),
                               .enter = enter,
                               .event = hear,
                               .update = update,
                               .draw = draw};
