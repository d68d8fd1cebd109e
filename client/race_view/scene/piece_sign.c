#include "client/race_view/scene/piece_sign.h"

#include <math.h>

#include "client/gfx/label.h"
#include "client/gfx/sprite.h"
#include "client/race_view/scene/badges.h"
#include "common/sim/mode.h"

enum {
    SHOWN_FROM = 8 * WORLD_UNIT, /* before the piece's first pipe, until that is passed */
    SIGN_HEIGHT = 56,
    ICON_WIDTH = 62,
    TITLE_SIZE = 25,
};

static const struct {
    ArtId icon;
    const char *title;
    const char *hint;
} SIGNS[PIECE_COUNT] = {
    [PIECE_STAIRS] = {ART_SIGN_STAIRS, "Stairs", "One step at a time"},
    [PIECE_SLALOM] = {ART_SIGN_SLALOM, "Slalom", "High, low, high"},
    [PIECE_TUNNEL] = {ART_SIGN_TUNNEL, "Tunnel", "Flap near the floor"},
    [PIECE_GATES] = {ART_SIGN_GATES, "Sliding gates", "Aim ahead"},
    [PIECE_JAWS] = {ART_SIGN_JAWS, "Jaws", "Keep to the middle"},
    [PIECE_FORK] = {ART_SIGN_FORK, "Fork", "Two gaps: pick one early"},
    [PIECE_UPDRAFT] = {ART_SIGN_UPDRAFT, "Updraft", "Flap less"},
    [PIECE_DOWNDRAFT] = {ART_SIGN_DOWNDRAFT, "Downdraft", "Flap more"},
    [PIECE_TAILWIND] = {ART_SIGN_TAILWIND, "Tailwind", "Hold your height"},
};

Pipe piece_sign_due(const RaceSight *sight) {
    const Course *course = sight->course;
    const BirdFrame *own = sight->frame->own;
    if (course->mode->pipe == NULL || own == NULL || own->run.end != END_NONE) {
        return (Pipe){0};
    }
    const int32_t end = course_pipes_passed(course, own->run.bird.x + SHOWN_FROM);
    for (int32_t index = max_i32(own->run.passed, 1); index < end; index++) {
        const Pipe pipe = course_pipe(course, index);
        if (pipe.piece != PIECE_NONE && course_pipe(course, index - 1).piece == PIECE_NONE) {
            return pipe;
        }
    }
    return (Pipe){0};
}

static void draw_sign(Canvas *canvas, PieceId piece, Point foot) {
    const float title_width = label_width(canvas, SIGNS[piece].title, TITLE_SIZE);
    const float width = ICON_WIDTH + title_width + 14 + label_width(canvas, SIGNS[piece].hint, RACE_TEXT_SIZE) + 16;
    const Area area = {foot.x - width / 2, foot.y - SIGN_HEIGHT, width, SIGN_HEIGHT};
    const float y = area_centre(area).y;
    sprite_draw_rounded(canvas, area, 16, COLOUR_INK);
    sprite_draw_art(canvas, SIGNS[piece].icon, (Point){area.x + SIGN_HEIGHT / 2.0F, y}, 1);
    label_draw(canvas, (Point){area.x + ICON_WIDTH, y}, (LabelStyle){.size = TITLE_SIZE, .colour = COLOUR_GOLD},
               SIGNS[piece].title);
    label_draw(canvas, (Point){area.x + ICON_WIDTH + title_width + 14, y + 2}, RACE_TEXT, SIGNS[piece].hint);
}

/* Along the ground, where it hides no gap. It springs up as it appears. */
void piece_sign_draw(const RaceScene *scene, Canvas *canvas) {
    const Pipe pipe = piece_sign_due(&scene->sight);
    if (pipe.piece != PIECE_NONE) {
        const float flown = scene->sight.frame->own->pose.x - (float)(pipe.x - SHOWN_FROM) / WORLD_UNIT;
        const float spring = scene->sight.reduced_motion ? 0 : 40 * expf(-4 * flown);
        const Area middle = scene->places.middle;
        draw_sign(canvas, pipe.piece, (Point){area_centre(middle).x, area_bottom(middle) + 4 + spring});
    }
}

void piece_sign_prewarm(const RaceScene *scene, Canvas *canvas) {
    for (PieceId piece = PIECE_NONE + 1; piece < PIECE_COUNT && scene->sight.course->rules->set_pieces; piece++) {
        draw_sign(canvas, piece, (Point){0, 0});
    }
}
