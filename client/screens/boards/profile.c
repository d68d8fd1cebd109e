/* A player's profile: their tier, their bests, their latest races and the asker's record against them. */
#include "client/screens/screen.h"

#include "client/screens/award_pictures.h"
#include "client/screens/boards/board_request.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_BACK = 1,
    ID_AWARDS,
    ID_ACTION,
    ID_REQUEST,
    ID_RUNS = ID_REQUEST + 2,
};

enum {
    SECTION_BESTS,
    SECTION_RECENT,
};

typedef struct {
    const Plays *plays;
    Browsing *browsing;
    bool own;
    Look own_look;

    BoardRequest request;
    RunList list;
} ProfileScreen;

typedef struct {
    BoardPage page; /* whose body is what the banner leaves */
    Area banner;
    Area player;
    Area tier;
    Area wins;
    Area awards;
} Places;

static Places arrange(const Layout *layout) {
    const float height = layout->compact ? 66 : 92;
    Places places = {.page = board_page_fit(layout)};
    places.banner = area_cut(&places.page.body, SIDE_TOP, layout->upright ? 2 * height : height, layout->gap);
    places.player = places.banner;
    Area figures = layout->upright ? area_cut(&places.player, SIDE_BOTTOM, height, 0)
                                   : area_cut(&places.player, SIDE_RIGHT, places.banner.width * 0.56F, 0);
    figures = area_grown(figures, layout->compact ? -4 : -10);
    places.tier = area_cut(&figures, SIDE_LEFT, figures.width * 0.44F, 6);
    places.wins = area_cut(&figures, SIDE_LEFT, figures.width * 0.46F, 6);
    places.awards = figures;
    return places;
}

static void ask(const BoardRequest *request) {
    play_request_profile(request->session->plays.shown, request->browsing->player);
}

static void enter(const GameParts *parts, void *state) {
    ProfileScreen *screen = state;
    screen->plays = parts->plays;
    screen->browsing = parts->browsing;
    screen->own = parts->browsing->player == userdata_player(parts->user);
    screen->own_look = parts->user->preferences.avatar.look;
    board_request_open(&screen->request, parts->session, parts->browsing, ask);
}

static void list_runs(RunList *list, const PlayerProfile *profile) {
    *list = (RunList){.titles = {"Bests", "Recent races"}};
    run_list_lay_modes(list, SECTION_BESTS);
    for (uint32_t i = 0; i < list->counts[SECTION_BESTS]; i++) {
        RunLine *line = &list->lines[SECTION_BESTS][i];
        const ProfileBest *best = &profile->bests[line->mode][line->rules];
        if (best->rank > 0) {
            *line = (RunLine){line->mode, line->rules, best->record, .playable = true, .run = best->run};
            text_format(line->note, sizeof line->note, "%s%s", scoring_ordinal(best->rank).text,
                        mode_get(line->mode)->daily ? " today" : "");
        }
    }
    run_list_put_blanks_last(list, SECTION_BESTS);
    list->counts[SECTION_RECENT] = profile->recent_count;
    for (uint32_t i = 0; i < list->counts[SECTION_RECENT]; i++) {
        const ProfileRace *race = &profile->recent[i];
        RunLine *line = &list->lines[SECTION_RECENT][i];
        *line = (RunLine){race->mode, race->rules, race->record, .playable = race->run != 0, .run = race->run};
        if (race->run == 0) {
            text_copy(line->note, sizeof line->note, "unranked");
        } else if (race->birds > 1) {
            text_format(line->note, sizeof line->note, "%s of %u", scoring_ordinal(race->place).text,
                        (unsigned)race->birds);
        }
    }
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    ProfileScreen *screen = state;
    board_request_hear(context->notice, &screen->request, event);
    if (event->kind == PLAY_EVENT_PROFILE) {
        list_runs(&screen->list, &screen->plays->state->profile);
        board_request_restore_focus(context);
    }
}

static bool is_answered(const ProfileScreen *screen) {
    return board_request_is_live(&screen->request) && screen->plays->state->has_profile;
}

/* A server may hold a player's address even if it has no race of theirs. */
static void offer_action(const ScreenContext *context, const ProfileScreen *screen, Area area) {
    Browsing *browsing = screen->browsing;
    if (browsing->source == SOURCE_SOLO || !screen->request.asked || screen->plays->state->status != PLAY_ONLINE) {
        return;
    }
    if (screen->own) {
        if (ui_icon_button(context->ui, ID_ACTION, WIDGET_BUTTON, area, ART_ICON_CARD, "Your data")) {
            navigator_open(context->navigator, SCREEN_OWN_DATA);
        }
    } else if (is_answered(screen) &&
               ui_icon_button(context->ui, ID_ACTION, WIDGET_KEY, area, ART_ICON_WARNING, "Report")) {
        browsing_open_report(browsing, context->navigator, browsing->player, screen->plays->state->profile.name,
                             browsing->run);
    }
}

static void update(const ScreenContext *context, void *state) {
    ProfileScreen *screen = state;
    const Places places = arrange(context->layout);
    const bool from_room = navigator_below(context->navigator) == SCREEN_LOBBY;
    if (control_back(context->ui, ID_BACK, places.page.back, "Back")) {
        navigator_back_to(context->navigator,
                          from_room && !screen->plays->state->in_room ? 0 : context->navigator->depth - 1);
    }
    if (is_answered(screen) && ui_button(context->ui, ID_AWARDS, WIDGET_BUTTON, places.awards, "Awards")) {
        navigator_open(context->navigator, SCREEN_AWARDS);
    }
    const RunLine *line = NULL;
    const RunUse use = is_answered(screen) ? run_list_update(context, ID_RUNS, places.page.body, places.page.pager,
                                                             &screen->list, &line)
                                           : RUN_USE_NONE;
    if (line != NULL) {
        board_request_use_run(&screen->request, line->run, use);
    }
    board_request_update(context, &screen->request, ID_REQUEST, &places.page, false);
    offer_action(context, screen, places.page.action);
}

static void draw_wins(Canvas *canvas, Area area, const PlayerProfile *profile) {
    char text[32];
    text_format(text, sizeof text, "%u of %u", (unsigned)profile->wins, (unsigned)profile->races);
    sprite_draw_rounded(canvas, area, 14, COLOUR_PAPER);
    area = area_grown(area, -4);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, area.height * 0.62F, 0),
                      (LabelStyle){.size = 25, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, text);
    label_draw(canvas, area_centre(area), (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               "RACES WON");
}

static void draw_tier(Canvas *canvas, Area area, const PlayerProfile *profile) {
    const Tier tier = tier_of((ShownRating){profile->rating, profile->rated_races});
    sprite_draw_rounded(canvas, area, 14, COLOUR_PAPER);
    area = area_centred(area, area.width - 10, 52);
    picture_tier_badge(canvas, &tier, area_centre(area_cut(&area, SIDE_LEFT, 36, 2)), 0.75F);
    area_cut(&area, SIDE_RIGHT, 2, 0);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, 26, 0), (LabelStyle){.size = 21, .colour = COLOUR_INK},
                      tier.name);
    picture_tier_bar(canvas, &tier, area_cut(&area, SIDE_TOP, 7, 0));
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 14, .colour = COLOUR_MUTED}, tier.goal);
}

/* `profile` is NULL until it has come. */
static void draw_player(const ScreenContext *context, const ProfileScreen *screen, Area area,
                        const PlayerProfile *profile) {
    const bool compact = context->layout->compact;
    const PlayerTag tag = player_tag(screen->browsing->player);
    const LabelStyle small = {.size = compact ? 18 : 21, .colour = COLOUR_MUTED};
    const Area picture = area_cut(&area, SIDE_LEFT, area.height * 1.26F, 0);
    const Point under = {area.x, area.y + area.height * 0.72F};
    const AwardText record = head_to_head_text(profile != NULL ? profile->head_to_head : (HeadToHead){0});
    if (screen->own || profile != NULL) {
        picture_hovering(context, screen->own ? screen->own_look : profile->look,
                         (Point){area_centre(picture).x, area_centre(picture).y + 4}, area.height / 115);
    } else {
        picture_art_within(context->canvas, ART_ICON_CARD, area_grown(picture, -8), 1.5F);
    }
    if (screen->own || record.text[0] != '\0') {
        ui_draw_tag(context->canvas,
                    (Point){under.x + 12 + label_width(context->canvas, tag.text, small.size), under.y}, COLOUR_INK,
                    screen->own ? "YOU" : record.text);
    }
    label_draw(context->canvas, (Point){area.x, area.y + area.height * 0.33F},
               (LabelStyle){.size = compact ? 25 : 34, .colour = COLOUR_INK, .max_width = area.width - 8},
               profile != NULL ? profile->name : screen->browsing->name);
    label_draw(context->canvas, under, small, tag.text);
}

static void draw_season(Canvas *canvas, Area area, const PlayerProfile *profile) {
    const LabelStyle style = {.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE, .max_width = area.width};
    label_format(canvas, area_centre(area_cut(&area, SIDE_TOP, area.height / 2, 0)), style, "Season %u: %s",
                 (unsigned)profile->season.number, profile->season.name);
    if (profile->rated_races >= PLACEMENT_RACES) {
        label_format(canvas, area_centre(area), style, "Rating: %u ± %u", (unsigned)profile->rating,
                     (unsigned)profile->rating_doubt);
    } else {
        label_draw(canvas, area_centre(area), style, "Race people for a rating");
    }
}

static void draw_standing(Canvas *canvas, const Places *places, const PlayerProfile *profile) {
    char note[96] = "Only races against other people move a rating.";
    draw_tier(canvas, places->tier, profile);
    draw_wins(canvas, places->wins, profile);
    if (profile->season.number != 0) {
        draw_season(canvas, places->page.note, profile);
        return;
    }
    if (profile->rated_races > 0) {
        text_format(note, sizeof note, "Rated on %u race%s against people", (unsigned)profile->rated_races,
                    profile->rated_races == 1 ? "" : "s");
    }
    if (profile->rated_races >= PLACEMENT_RACES) {
        text_append(note, sizeof note, ": %u ± %u", (unsigned)profile->rating, (unsigned)profile->rating_doubt);
    }
    ui_draw_paragraph(canvas, places->page.note,
                      (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, note);
}

static void draw(const ScreenContext *context, void *state) {
    const ProfileScreen *screen = state;
    const Places places = arrange(context->layout);
    const bool answered = is_answered(screen);
    ui_draw_panel(context->canvas, places.page.panel,
                  screen->browsing->source == SOURCE_SOLO ? "Solo profile" : "Profile");
    sprite_draw_rounded(context->canvas, answered || !context->layout->upright ? places.banner : places.player, 20,
                        COLOUR_SKY);
    draw_player(context, screen, places.player, answered ? &screen->plays->state->profile : NULL);
    if (answered) {
        draw_standing(context->canvas, &places, &screen->plays->state->profile);
        run_list_draw(context, places.page.body, &screen->list);
    } else {
        board_request_draw_absence(context->canvas, &screen->request, places.page.body, false, "No races here yet.");
    }
}

const Screen PROFILE_SCREEN = {.name = "profile",
                               .state_size = sizeof(ProfileScreen),
                               .enter = enter,
                               .event = hear,
                               .update = update,
                               .draw = draw};
