#include "client/race_view/scene/badges.h"

#include <math.h>

#include "client/gfx/team_mark.h"

#define ICON_SCALE 0.3F

enum {
    ROBOT_WIDTH = 24,
    NAME_STEP = 12,
};

const LabelStyle RACE_TEXT = {.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE};

/* A name in a joined script is a new image wherever it is cut short. So it is cut only at steps, and prewarming makes
 * every one. */
static void draw_name(Canvas *canvas, Point left, LabelStyle style, const char *name) {
    const float whole = label_width(canvas, name, style.size);
    const int steps = (int)(fminf(style.max_width, whole) / NAME_STEP);
    style.max_width = whole <= style.max_width ? 0 : fmaxf((float)(steps * NAME_STEP), 1);
    label_draw(canvas, left, style, name);
    for (int step = 1; step <= steps && canvas->prewarming.on; step++) {
        style.max_width = (float)(step * NAME_STEP);
        label_draw(canvas, left, style, name);
    }
}

static float name_start(Badge badge) {
    return (float)((badge.birdless ? 0 : RACE_ICON_WIDTH) + (badge.seat->bot ? ROBOT_WIDTH : 0) +
                   (badge.birdless && badge.seat->team > 0 ? TEAM_MARK_SIZE + 2 : 0));
}

float race_badge_width(Canvas *canvas, Badge badge) {
    return fminf(name_start(badge) + label_width(canvas, badge.seat->avatar.name, RACE_TEXT_SIZE), badge.max_width);
}

void race_badge_draw_bird(Canvas *canvas, const SeatInfo *seat, bool fallen, Point centre) {
    BirdFigure figure = bird_art_figure(seat->avatar.look, ICON_SCALE);
    figure.dead = fallen;
    figure.tilt = fallen ? 180 : 0;
    const Sprite icon = bird_art_sprite(&figure);
    sprite_draw(canvas, &icon, centre, COLOUR_WHITE);
}

void race_badge_draw(Canvas *canvas, Badge badge, Point left) {
    if (!badge.birdless) {
        race_badge_draw_bird(canvas, badge.seat, badge.fallen, (Point){left.x + 16, left.y + 1});
    }
    team_mark_draw(canvas, badge.seat->team,
                   badge.birdless ? (Point){left.x + 8, left.y} : (Point){left.x + 24, left.y + 4});
    if (badge.seat->bot) {
        const Sprite robot = {.layers = {ART_ICON_ROBOT}, .width = ROBOT_WIDTH - 2, .height = ROBOT_WIDTH - 2};
        sprite_draw(canvas, &robot, (Point){left.x + name_start(badge) - 14, left.y}, COLOUR_WHITE);
    }
    const LabelStyle style = {
        .size = RACE_TEXT_SIZE, .colour = badge.colour, .max_width = badge.max_width - name_start(badge)};
    draw_name(canvas, (Point){left.x + name_start(badge), left.y}, style, badge.seat->avatar.name);
}

const char *race_ghost_name(const GhostFrame *ghost) {
    return ghost->bird.own ? "Your ghost" : ghost->name;
}

void race_ghost_badge_draw(Canvas *canvas, const GhostFrame *ghost, Point left, float max_width) {
    const bool own = ghost->bird.own;
    const LabelStyle style = {
        .size = RACE_TEXT_SIZE, .colour = own ? COLOUR_GOLD : COLOUR_WHITE, .max_width = max_width - RACE_ICON_WIDTH};
    sprite_draw_art(canvas, own ? ART_STAR : ART_GHOST_ICON, (Point){left.x + 17, left.y}, own ? 0.6F : 0.85F);
    draw_name(canvas, (Point){left.x + RACE_ICON_WIDTH, left.y}, style, race_ghost_name(ghost));
}

RecordText race_time_text(int32_t hundredths) {
    RecordText time;
    text_format(time.text, sizeof time.text, "%d.%02d", (int)hundredths / 100, (int)hundredths % 100);
    return time;
}

void race_display_flag(Canvas *canvas, Point centre, float scale) {
    Sprite flag = sprite_of(canvas, ART_ICON_FLAG, scale);
    flag.rim = 1.5F;
    sprite_draw(canvas, &flag, centre, COLOUR_WHITE);
}

void race_display_note(Canvas *canvas, Point centre, const char *text) {
    const float width = label_width(canvas, text, RACE_TEXT_SIZE) + 32;
    sprite_draw_rounded(canvas, (Area){centre.x - width / 2, centre.y - 16, width, 32}, 12, RACE_GLASS);
    label_draw(canvas, (Point){centre.x - width / 2 + 16, centre.y}, RACE_TEXT, text);
}
