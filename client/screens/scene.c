/* What the screens have in common: notices, the backdrop, and widgets that several of them use. */
#include "client/screens/scene.h"

#include <math.h>

#include "common/sim/mode.h"

#define SLIDE_TIME MILLISECONDS(220)
#define SHORTEST_GUARD MILLISECONDS(800)
#define LONGEST_GUARD SECONDS(4)
#define FLAPS_OVER MILLISECONDS(700)

void game_notify(Game *game, const char *text) {
    error_format(&game->notice, "%s", text);
    game->notice.text[0] = (char)(text[0] >= 'a' && text[0] <= 'z' ? text[0] - 'a' + 'A' : text[0]);
    game->notice_colour = COLOUR_INK;
    game->notice_until = game->now + SECONDS(4);
}

void game_refuse(Game *game, const char *text) {
    game_notify(game, text);
    game->notice_colour = COLOUR_BAD;
    game->notice_until = game->now + SECONDS(7);
    announce(&game->announcer, (Announcement){.kind = ANNOUNCE_REFUSAL});
}

void game_remember(Game *game) {
    Error error;
    if (!preferences_save(&game->preferences, &error)) {
        game_refuse(game, error.text);
    }
}

void game_copy_path(Game *game, const Path *path) {
    if (window_copy_text(path->text)) {
        game_notify(game, "The path is ready to paste.");
    } else {
        game_refuse(game, "The path could not be copied.");
    }
}

bool game_back(Game *game, WidgetId id, Area area, const char *text) {
    const bool back = ui_button(&game->ui, id, WIDGET_CALM, area, text) || input_pressed(game->ui.input, ACTION_BACK);
    game->ui.used = game->ui.used || back;
    return back;
}

void game_draw_backdrop(Game *game) {
    game->scroll += game->preferences.reduced_motion ? 0 : (double)game->frame_time / SECONDS(1);
    const Camera camera = camera_at(rules_latest(RULES_CLASSIC), game->scroll);
    world_draw_scenery(game->canvas, &camera);
    world_draw_ground(game->canvas, &camera);
    if (!game->preferences.reduced_motion && game->scene_age < SLIDE_TIME) {
        ui_draw_shifted(game->canvas, 44 * powf(1 - (float)game->scene_age / SLIDE_TIME, 3));
    }
}

float game_sway_time(const Game *game) {
    return game->preferences.reduced_motion ? 0 : (float)game->scene_age / SECONDS(1);
}

void game_draw_hovering(Game *game, Look look, Point centre, float scale) {
    const float time = game_sway_time(game);
    BirdFigure figure = bird_art_figure(look, scale);
    figure.wing_age += time * 30;
    bird_art_draw(game->canvas, &figure, (Point){centre.x, centre.y + 4 * scale * sinf(time * 3)}, 1);
}

float game_draw_name(Game *game, Point left, const char *name, PlayerId player, float max_width) {
    const LabelStyle small = {.size = 14, .colour = COLOUR_MUTED};
    const PlayerTag tag = player_tag(player);
    const float mark = player == 0 ? 28 : label_width(game->canvas, tag.text, small.size);
    const LabelStyle style = {.size = 21, .colour = COLOUR_INK, .max_width = max_width - mark - 14};
    label_draw(game->canvas, left, style, name);
    const float end = left.x + 7 + fminf(label_width(game->canvas, name, style.size), style.max_width);
    if (player == 0) {
        sprite_draw_art(game->canvas, ART_ICON_ROBOT, (Point){end + 14, left.y - 1}, 0.6F);
    } else {
        label_draw(game->canvas, (Point){end, left.y + 2}, small, tag.text);
    }
    return end + mark + 7;
}

float game_draw_player(Game *game, Point left, const SeatInfo *seat, float max_width) {
    const BirdFigure figure = bird_art_figure(seat->avatar.look, 0.4F);
    bird_art_draw(game->canvas, &figure, (Point){left.x + 24, left.y + 2}, 1);
    return game_draw_name(game, (Point){left.x + 52, left.y}, seat->avatar.name, seat->bot ? 0 : seat->player,
                          max_width - 52);
}

bool game_draw_countdown(Game *game, Point centre) {
    const PlayState *play = game->state;
    const LabelStyle style = {.size = 30, .colour = COLOUR_GOOD, .align = ALIGN_CENTRE};
    const uint32_t rounds = play->room.settings.rounds;
    const int seconds = (int)((play->starts_at - game->now) / SECONDS(1)) + 1;
    const bool due = play->starts_at > game->now;
    if (due && rounds > 1) {
        label_format(game->canvas, centre, style, "Round %u in %d s", (unsigned)(play->room.rounds_flown % rounds) + 1,
                     seconds);
    } else if (due) {
        label_format(game->canvas, centre, style, "Next race in %d s", seconds);
    }
    return due;
}

ArtId game_mode_icon(ModeId mode) {
    static const ArtId ICONS[MODE_COUNT] = {[MODE_SURVIVAL] = ART_ICON_SURVIVAL,
                                            [MODE_SPRINT] = ART_ICON_SPRINT,
                                            [MODE_FEAST] = ART_ICON_FEAST,
                                            [MODE_DAILY] = ART_ICON_DAILY,
                                            [MODE_PRACTICE] = ART_ICON_PRACTICE};
    return ICONS[mode] == ART_NONE ? ART_ICON_FLAG : ICONS[mode];
}

/* Steps past the modes that are only ever flown alone. */
static bool choose_mode(Ui *ui, WidgetId id, Area area, ModeId *mode) {
    ModeId offered[MODE_COUNT] = {*mode};
    uint32_t count = 0;
    uint32_t chosen = 0;
    for (uint32_t i = 0; i < MODE_COUNT; i++) {
        if (!mode_get((ModeId)i)->solo) {
            chosen = i == *mode ? count : chosen;
            offered[count++] = (ModeId)i;
        }
    }
    const bool changed = ui_choice(ui, id, area, mode_get(*mode)->title, &chosen, count);
    *mode = offered[chosen];
    return changed;
}

bool game_choose_settings(Game *game, WidgetId id, Area area, RoomSettings *settings) {
    uint32_t rules = settings->rules;
    bool changed = choose_mode(&game->ui, id, area, &settings->mode);
    area.x += area.width + 12;
    changed = ui_choice(&game->ui, id + 1, area, rules_latest(settings->rules)->title, &rules, RULES_COUNT) || changed;
    settings->rules = (RulesId)rules;
    return changed;
}

void game_choose_page(Game *game, WidgetId id, Area area, uint32_t count, uint32_t page_size, uint32_t *page) {
    const uint32_t pages = count > page_size ? (count + page_size - 1) / page_size : 1;
    *page = SDL_min(*page, pages - 1);
    if (pages > 1) {
        char text[32];
        text_format(text, sizeof text, "%u of %u", (unsigned)*page + 1, (unsigned)pages);
        ui_choice(&game->ui, id, area, text, page, pages);
    }
}

void game_guard_from_flaps(Game *game, bool *armed) {
    const bool calm = game->scene_age > SHORTEST_GUARD && game->now - game->flapped_at > FLAPS_OVER;
    *armed = *armed || calm || game->scene_age > LONGEST_GUARD;
    game->ui.disabled = !*armed;
}
