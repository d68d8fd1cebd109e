/* Medals and achievements, with how to earn each. From a profile they are that player's on that server, and from the
 * wardrobe all that this device knows of. */
#include "client/screens/screen.h"

#include "client/screens/award_pictures.h"
#include "client/screens/boards/board_page.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

enum {
    ID_BACK = 1,
    ID_PAGE,
    ID_RULES,
};

enum {
    CARD_WIDTH = 320,
};

typedef struct {
    Awards awards;
    Look look;
    ModeId modes[MODE_COUNT]; /* that have medals; their cards follow the achievements' */
    uint32_t mode_count;
    uint32_t rules; /* whose targets are shown */
    uint32_t page;
} AwardsScreen;

static void enter(const GameParts *parts, void *state) {
    AwardsScreen *screen = state;
    const bool of_profile = navigator_below(parts->navigator) == SCREEN_PROFILE;
    screen->awards = of_profile ? parts->plays->state->profile.awards : parts->user->awards.earned;
    screen->look = of_profile ? parts->plays->state->profile.look : parts->user->preferences.avatar.look;
    screen->rules = parts->session->goal.settings.rules;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_get(mode)->medals != NULL) {
            screen->modes[screen->mode_count++] = mode;
        }
    }
}

static Grid arrange_cards(const Layout *layout, const BoardPage *page) {
    return grid_fit(page->body, CARD_WIDTH, layout->compact ? 72 : 78, 6);
}

static uint32_t count_cards(const AwardsScreen *screen) {
    return ACHIEVEMENT_COUNT + screen->mode_count;
}

static void update(const ScreenContext *context, void *state) {
    AwardsScreen *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    const uint32_t page_size = arrange_cards(context->layout, &page).count;
    control_close(context, ID_BACK, page.back, "Back");
    control_page(context->ui, ID_PAGE, page.pager, count_cards(screen), page_size, &screen->page);
    if ((screen->page + 1) * page_size > ACHIEVEMENT_COUNT) {
        ui_choice(context->ui, ID_RULES, page.action, rules_latest((RulesId)screen->rules)->title, &screen->rules,
                  RULES_COUNT);
    }
}

/* Returns the room for its picture. */
static Area draw_card(Canvas *canvas, Area area, bool earned, const char *title, const char *task, const char *note) {
    sprite_draw_rounded(canvas, area, 14, earned ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    area = area_centred(area, area.width - 12, 66);
    const Area picture = area_cut(&area, SIDE_LEFT, 72, 4);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, 26, 0), (LabelStyle){.size = 21, .colour = COLOUR_INK}, title);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, 21, 0), (LabelStyle){.size = 16, .colour = COLOUR_INK}, task);
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 14, .colour = COLOUR_MUTED}, note);
    return picture;
}

static void draw_achievement(const ScreenContext *context, Area area, const AwardsScreen *screen,
                             const Achievement *achievement) {
    Canvas *canvas = context->canvas;
    const bool earned = awards_has(&screen->awards, achievement);
    char note[64];
    text_format(note, sizeof note, "%s the %s", earned ? "Earned, with" : "Unlocks",
                achievement_reward(achievement).text);
    const Area picture = draw_card(canvas, area, earned, achievement->title, achievement->task, note);
    if (achievement->hat != HAT_NONE) {
        picture_look(context, (Look){.colour = screen->look.colour, .hat = (uint8_t)achievement->hat}, picture, false);
    } else {
        sprite_draw_art(canvas, bird_art_trail(achievement->trail), area_centre(picture), 1.4F);
    }
    sprite_draw_art(canvas, earned ? ART_TICK : ART_ICON_LOCKED, (Point){area_right(area) - 20, area.y + 18},
                    earned ? 0.6F : 0.45F);
}

static void draw_medal(Canvas *canvas, Area area, const AwardsScreen *screen, ModeId mode) {
    const Medal held = screen->awards.medals[mode];
    const RulesId rules = (RulesId)screen->rules;
    char title[64];
    char targets[96] = "";
    char note[64];
    text_format(title, sizeof title, "%s: %s", mode_get(mode)->title, MEDAL_TITLES[held]);
    for (Medal medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++) {
        text_append(targets, sizeof targets, "%s%s", medal > MEDAL_BRONZE ? " · " : "",
                    scoring_format(mode, medal_target(mode, rules, medal)).text);
    }
    text_format(note, sizeof note, "for bronze, silver and gold in %s", rules_latest(rules)->title);
    picture_medal(canvas, held, area_centre(draw_card(canvas, area, held != MEDAL_NONE, title, targets, note)), 1.15F);
}

static void draw(const ScreenContext *context, void *state) {
    const AwardsScreen *screen = state;
    const BoardPage page = board_page_fit(context->layout);
    const Grid cards = arrange_cards(context->layout, &page);
    ui_draw_panel(context->canvas, page.panel, "Awards");
    for (uint32_t cell = 0, i = screen->page * cards.count; cell < cards.count && i < count_cards(screen);
         cell++, i++) {
        if (i < ACHIEVEMENT_COUNT) {
            draw_achievement(context, grid_cell(cards, cell), screen, &ACHIEVEMENTS[i]);
        } else {
            draw_medal(context->canvas, grid_cell(cards, cell), screen, screen->modes[i - ACHIEVEMENT_COUNT]);
        }
    }
    const uint32_t days = streak_days(screen->awards.streak, context->unix_seconds / SECONDS_PER_DAY);
    char note[96];
    text_format(note, sizeof note, "%u of %d achievements", (unsigned)awards_count_achievements(&screen->awards),
                ACHIEVEMENT_COUNT);
    if (days > 0) {
        text_append(note, sizeof note, " · %u-day Daily streak", (unsigned)days);
    }
    ui_draw_paragraph(context->canvas, page.note,
                      (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, note);
}

const Screen AWARDS_SCREEN = {
    .name = "awards", .state_size = sizeof(AwardsScreen), .enter = enter, .update = update, .draw = draw};
