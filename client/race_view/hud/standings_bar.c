#include "client/race_view/hud/standings_bar.h"

#include "client/race_view/scene/badges.h"
#include "common/sim/mode.h"

enum {
    CHIP_RADIUS = 12,
    ICON_SIZE = 20,
    TALLY_PITCH = 24, /* of the small birds, which overlap */
};

/* What a chip says, on either side of the name. */
typedef struct {
    char place[12];
    char figure[sizeof(RecordText)];
    ArtId icon; /* what the figure counts, or ART_NONE */
    bool alarmed;
} Reading;

static bool has_fallen(const RaceScene *scene, const BirdFrame *bird) {
    return bird->run.end == END_CRASHED || bird->run.end == END_LEFT ||
           (!bird_alive(&bird->run.bird) && !scene->mode->restarts);
}

static bool is_left(const RaceScene *scene, const BirdFrame *bird) {
    return bird->run.end == END_NONE && !has_fallen(scene, bird);
}

/* Birds that fly level have no places yet and all the same score, so they show their close calls instead. */
static Reading read_standing(const RaceScene *scene, const CloseCalls *calls, const BirdFrame *bird) {
    const Mode *mode = scene->sight.course->mode;
    Reading reading = {0};
    if (scene->mode->level && is_left(scene, bird)) {
        const uint32_t count = calls->birds[bird->seat].count;
        reading.alarmed = close_calls_showing(calls, scene, bird->seat);
        reading.icon = count > 0 && !reading.alarmed ? ART_ICON_WARNING : ART_NONE;
        if (count > 0) {
            text_format(reading.figure, sizeof reading.figure, reading.alarmed ? "Close!" : "%u", (unsigned)count);
        }
        return reading;
    }
    text_format(reading.place, sizeof reading.place, "%u.", (unsigned)bird->place);
    if (mode->pellets_left != NULL && bird->run.end == END_NONE) {
        /* Only the player's chip has room for the word. */
        reading.icon = bird->own ? ART_NONE : ART_PELLET;
        text_format(reading.figure, sizeof reading.figure, bird->own ? "%d left" : "%d",
                    (int)mode->pellets_left(&bird->run));
    } else {
        text_copy(reading.figure, sizeof reading.figure,
                  record_format(record_of(bird->run.score, bird->run.hundredths)).text);
    }
    return reading;
}

static void draw_icon(Canvas *canvas, ArtId icon, Point at) {
    sprite_draw(canvas, &(Sprite){.layers = {icon}, .width = ICON_SIZE, .height = ICON_SIZE}, at, COLOUR_WHITE);
}

static void draw_chip(const RaceScene *scene, Canvas *canvas, const BirdFrame *bird, Reading reading, Area area) {
    const float y = area_centre(area).y;
    const bool fallen = has_fallen(scene, bird);
    const bool light = bird->own || reading.alarmed;
    LabelStyle style = RACE_TEXT;
    if (light) {
        sprite_draw_rounded(canvas, area_grown(area, 3), CHIP_RADIUS + 3, COLOUR_INK);
        sprite_draw_rounded(canvas, area, CHIP_RADIUS, reading.alarmed ? RACE_ALARM : COLOUR_OWN_ROW);
        style.colour = COLOUR_INK;
    } else {
        sprite_draw_rounded(canvas, area, CHIP_RADIUS, RACE_GLASS);
        style.colour = fallen ? RACE_DIM : COLOUR_WHITE;
    }
    const float left = reading.place[0] == '\0' ? 6 : 13 + label_width(canvas, reading.place, style.size);
    const float right =
        18 + label_width(canvas, reading.figure, style.size) + (float)(reading.icon != ART_NONE ? ICON_SIZE - 4 : 0);
    label_draw(canvas, (Point){area.x + 10, y}, style, reading.place);
    race_badge_draw(canvas,
                    (Badge){&scene->sight.seats[bird->seat], fallen, style.colour, area.width - left - right, false},
                    (Point){area.x + left, y});
    if (reading.icon != ART_NONE) {
        draw_icon(canvas, reading.icon, (Point){area_right(area) - right + 12, y});
    }
    style.align = ALIGN_RIGHT;
    style.colour = light ? COLOUR_INK : COLOUR_GOLD;
    label_draw(canvas, (Point){area_right(area) - 11, y}, style, reading.figure);
}

/* Their number, and as many of them as fit: a small window has chips for only three. Ghosts count too. */
static void draw_who_is_left(const RaceScene *scene, Canvas *canvas, Area area) {
    const RaceFrame *frame = scene->sight.frame;
    Point at = {area.x + 92, area_centre(area).y};
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->bird_count + frame->ghost_count; i++) {
        const bool ghost = i >= frame->bird_count;
        const BirdFrame *bird = ghost ? &frame->ghosts[i - frame->bird_count].bird : &frame->birds[i];
        if (!is_left(scene, bird)) {
            continue;
        }
        count++;
        if (at.x + TALLY_PITCH / 2.0F > area_right(area)) {
            continue;
        }
        if (ghost) {
            sprite_draw_art(canvas, ART_GHOST_ICON, at, 0.85F);
        } else {
            race_badge_draw_bird(canvas, &scene->sight.seats[bird->seat], false, at);
        }
        at.x += TALLY_PITCH;
    }
    label_format(canvas, (Point){area.x + 12, at.y}, RACE_TEXT, "%u left", (unsigned)count);
}

/* From further down, the player takes the last chip. */
void standings_bar_draw(const RaceScene *scene, const CloseCalls *calls, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    const Grid grid = scene->places.standings;
    const uint32_t chips = grid.count - 1;
    const Area tally = grid_cell(grid, 0);
    sprite_draw_rounded(canvas, tally, CHIP_RADIUS, COLOUR_INK);
    if (scene->mode->level) {
        draw_who_is_left(scene, canvas, tally);
    } else {
        label_format(canvas, area_centre(tally),
                     (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE},
                     "%u of %u racing", (unsigned)frame->alive, (unsigned)frame->bird_count);
    }
    for (uint32_t i = 0; i < chips && i < frame->bird_count; i++) {
        const bool own_below = i == chips - 1 && frame->own != NULL && frame->own > &frame->birds[i];
        const BirdFrame *bird = own_below ? frame->own : &frame->birds[i];
        draw_chip(scene, canvas, bird, read_standing(scene, calls, bird), grid_cell(grid, i + 1));
    }
}

void standings_bar_prewarm(Canvas *canvas) {
    draw_icon(canvas, ART_ICON_WARNING, (Point){0, 0});
    draw_icon(canvas, ART_PELLET, (Point){0, 0});
}
