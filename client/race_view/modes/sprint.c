#include "client/race_view/modes/sprint.h"

#include <math.h>

#include "client/gfx/pipes.h"
#include "client/race_view/scene/badges.h"
#include "client/race_view/scene/birds.h"

#define RING_OPENING 50.0F /* from the drawing's centre to the inside of its hoop */
#define RING_FADE 2.2F     /* world units behind the bird, by which a ring that was flown is gone */

enum {
    RINGS = SPRINT_PIPES - 1, /* the last gap holds the finish line */
    SWELL_SIZES = 5,
    STREAKS = 16,
    STREAK_LOOP = 1700,
    CHEVRONS = 10,
    CHEQUER = 32,
    METER_WIDTH = 204,
    METER_HEIGHT = 68,
    PROGRESS_WIDTH = 634,
    PROGRESS_HEIGHT = 44,
};

static const LabelStyle CLOCK = {44, COLOUR_WHITE, ALIGN_CENTRE, 0, COLOUR_INK};

static Point gap_point(const RaceScene *scene, int32_t index) {
    const Pipe pipe = course_pipe(scene->sight.course, index);
    return camera_point(&scene->camera, (double)pipe.x / WORLD_UNIT,
                        pipes_gap_at(scene->sight.course, &pipe, scene->camera.tick).centre);
}

static void draw_ring(const RaceScene *scene, Canvas *canvas, ArtId art, int swell, Point at, float opacity) {
    const float radius = (float)sprint_ring_radius(scene->sight.course->rules) / WORLD_UNIT * scene->camera.unit;
    const Sprite ring = sprite_of(canvas, art, radius / RING_OPENING * (1 + 0.12F * (float)swell));
    const bool fades = art == ART_RING_TAKEN || art == ART_RING_MISSED;
    sprite_draw(canvas, &ring, at, fades ? colour_as_tint(colour_faded(COLOUR_WHITE, opacity)) : COLOUR_WHITE);
}

/* A ring that was taken stays round the bird for a moment and then bursts. One that was missed breaks. */
static void draw_last_ring(const RaceScene *scene, Canvas *canvas, const Run *run, ArtId half) {
    const Point at = gap_point(scene, run->passed - 1);
    const float gone = (race_bird_point(scene, scene->followed).x - at.x) / scene->camera.unit / RING_FADE;
    const float burst = (gone - 0.2F) / 0.8F;
    const bool crashed_since = run->sprint.nearness > 0 && run->sprint.boost == 0;
    if (gone >= 1 || crashed_since) {
        return;
    }
    if (run->sprint.nearness > 0 && burst < 0) {
        draw_ring(scene, canvas, half, 0, at, 1);
    } else if (half == ART_RING_BACK && run->sprint.nearness > 0) {
        draw_ring(scene, canvas, ART_RING_TAKEN, scene->sight.reduced_motion ? 0 : (int)(burst * SWELL_SIZES), at,
                  1 - burst);
    } else if (half == ART_RING_BACK) {
        draw_ring(scene, canvas, ART_RING_MISSED, 0, at, fminf((1 - gone) * 3, 1));
    }
}

static void draw_rings(const RaceScene *scene, Canvas *canvas, ArtId half) {
    const Run *run = race_followed_run(scene);
    for (int32_t index = run == NULL ? 0 : run->passed; index < RINGS; index++) {
        const Point at = gap_point(scene, index);
        if (race_in_sight(scene, at)) {
            draw_ring(scene, canvas, half, 0, at, 1);
        }
    }
    if (run != NULL && run->passed > 0 && run->passed <= RINGS) {
        draw_last_ring(scene, canvas, run, half);
    }
}

static void draw_finish(const RaceScene *scene, Canvas *canvas, Point gap) {
    const float half_gap = (float)scene->sight.course->rules->gap / WORLD_UNIT * scene->camera.unit / 2;
    const int squares = (int)(2 * half_gap / CHEQUER) + 1;
    const Sprite chequer = {.layers = {ART_CHEQUER}, .width = CHEQUER, .height = 2 * half_gap / (float)squares + 1};
    canvas_fill(canvas, (Area){gap.x - 3, gap.y - half_gap, CHEQUER + 6, 2 * half_gap}, COLOUR_INK);
    for (int i = 0; i < squares; i++) {
        const float y = gap.y - half_gap + ((float)i + 0.5F) * (chequer.height - 1);
        sprite_draw(canvas, &chequer, (Point){gap.x + CHEQUER / 2.0F, y}, COLOUR_WHITE);
    }
    /* On whichever half of the pipe has more room. */
    const float way = gap.y > WORLD_GROUND_Y / 2.0F ? -1.0F : 1.0F;
    sprite_draw_art(canvas, ART_FINISH, (Point){gap.x, gap.y + way * (half_gap + 72)}, 1);
}

static float boost_of(const Run *run) {
    return (float)run->sprint.boost / SPRINT_FULL_BOOST;
}

/* Wind that outruns the pipes, and a wake behind the bird. Both grow with the boost. */
static void draw_rush(const RaceScene *scene, Canvas *canvas, float boost) {
    const Point bird = race_bird_point(scene, scene->followed);
    for (int i = 0; i < STREAKS; i++) {
        const float strength = fminf(boost * 1.7F - (float)i / STREAKS, 0.6F);
        const double travelled = scene->camera.x * scene->camera.unit * (1.7 + 0.25 * (i % 4)) + i * 613;
        const Area streak = {area_right(scene->view.whole) - (float)fmod(travelled, STREAK_LOOP),
                             (float)(70 + i * 211 % 540), 70 + 220 * boost, (float)(2 + i % 2)};
        if (strength > 0) {
            canvas_fill(canvas, streak, colour_faded(COLOUR_WHITE, strength));
        }
    }
    for (int line = -1; line <= 1 && boost > 0; line++) {
        const float length =
            sqrtf(boost) * (line == 0 ? 170.0F : 115.0F) * (1 + 0.15F * (float)sin(scene->now * 23 + line * 2));
        for (int part = 0; part < 4; part++) {
            const Area wake = {bird.x - 34 - length * (float)(part + 1) / 4, bird.y + (float)line * 15 - 2, length / 4,
                               (float)(6 - part)};
            canvas_fill(canvas, wake, colour_faded(line == 0 ? COLOUR_GOLD : COLOUR_WHITE, 0.9F - 0.2F * (float)part));
        }
    }
}

static void draw_world(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    if (run != NULL && run->end == END_NONE && !scene->sight.reduced_motion) {
        draw_rush(scene, canvas, boost_of(run));
    }
    draw_rings(scene, canvas, ART_RING_BACK);
    const Point finish = gap_point(scene, RINGS);
    if (race_in_sight(scene, finish)) {
        draw_finish(scene, canvas, finish);
    }
}

static void draw_front(const RaceScene *scene, Canvas *canvas) {
    draw_rings(scene, canvas, ART_RING_FRONT);
    race_birds_draw_restart(scene, canvas);
}

static float track_x(const RaceScene *scene, Area track, const BirdFrame *bird) {
    const float share = bird->pose.x * WORLD_UNIT / (float)sprint_finish_x(scene->sight.course->rules);
    return track.x + track.width * fminf(fmaxf(share, 0), 1);
}

static void draw_pip(Canvas *canvas, uint32_t colour, Point at) {
    sprite_draw_recoloured(canvas, ART_PIP, bird_art_palette(colour), at, 0.95F);
}

static void draw_marker(Canvas *canvas, Look look, Point at) {
    const BirdFigure figure = bird_art_figure(look, 0.42F);
    Sprite sprite = bird_art_sprite(&figure);
    sprite.rim = 2.5F;
    sprite_draw(canvas, &sprite, at, COLOUR_WHITE);
}

/* Rivals are pips in three lanes, so that a crowd shows as one. The player is a whole bird. */
static void draw_progress(const RaceScene *scene, Canvas *canvas, Area area) {
    const RaceFrame *frame = scene->sight.frame;
    const float y = area_centre(area).y;
    const Area track = {area.x + 26, y - 6, area.width - 74, 12};
    sprite_draw_rounded(canvas, area, 22, RACE_GLASS);
    sprite_draw_rounded(canvas, track, 6, COLOUR_MUTED);
    if (scene->followed != NULL) {
        const float done = fmaxf(track_x(scene, track, scene->followed) - track.x, track.height);
        sprite_draw_rounded(canvas, (Area){track.x, track.y, done, track.height}, 6, COLOUR_GOLD);
    }
    race_display_flag(canvas, (Point){track.x + track.width + 24, y}, 0.62F);
    for (uint32_t i = frame->bird_count; i-- > 0;) {
        const BirdFrame *bird = &frame->birds[i];
        if (!bird->own) {
            draw_pip(canvas, scene->sight.seats[bird->seat].avatar.look.colour,
                     (Point){track_x(scene, track, bird), y + (float)(bird->seat % 3) * 10 - 10});
        }
    }
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        sprite_draw_art(canvas, ART_GHOST_ICON, (Point){track_x(scene, track, &frame->ghosts[i].bird), y}, 0.85F);
    }
    if (frame->own != NULL) {
        draw_marker(canvas, scene->sight.seats[frame->own->seat].avatar.look,
                    (Point){track_x(scene, track, frame->own), y});
    }
}

static void draw_meter(Canvas *canvas, Area area, float boost) {
    const Sprite chevron = sprite_of(canvas, ART_CHEVRON, 0.9F);
    sprite_draw_rounded(canvas, area, 16, RACE_GLASS);
    label_draw(canvas, (Point){area.x + 14, area.y + 19}, RACE_TEXT, "Speed");
    label_format(canvas, (Point){area.x + area.width - 14, area.y + 19},
                 (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_GOLD, .align = ALIGN_RIGHT}, "%.2fx",
                 (double)(1 + boost));
    for (int i = 0; i < CHEVRONS; i++) {
        const Colour heat = 0xFFE84AFFU - ((Colour)i * 14 << 16U);
        sprite_draw(canvas, &chevron, (Point){area.x + 23 + (float)i * 17.6F, area.y + 46},
                    (float)i < roundf(boost * CHEVRONS) ? heat : 0xFFFFFF30U);
    }
}

/* The meter is beside the track; or under it, upright, with the clock beside the meter. */
static void draw_display(const RaceScene *scene, Canvas *canvas) {
    const Run *run = race_followed_run(scene);
    const bool upright = canvas->layout.upright;
    Area row = scene->places.top;
    Area meter = {area_right(scene->places.corner) - METER_WIDTH, area_bottom(row) + 6, METER_WIDTH, METER_HEIGHT};
    Point clock = {(row.x + meter.x) / 2, area_centre(meter).y};
    if (!upright) {
        meter = area_cut(&row, SIDE_RIGHT, METER_WIDTH, 12);
        meter.height = METER_HEIGHT;
        clock = (Point){scene->places.score.x, row.y + 78};
    }
    if (!canvas->layout.compact) {
        /* For the feed, and to centre the track. */
        area_cut(&row, SIDE_LEFT, scene->places.middle.width - row.width, 0);
    }
    draw_progress(scene, canvas, area_centred(row, PROGRESS_WIDTH, PROGRESS_HEIGHT));
    if (scene->sight.frame->tick >= 0) {
        LabelStyle style = CLOCK;
        style.colour = scene->followed != NULL && scene->followed->run.hundredths > 0 ? COLOUR_GOLD : COLOUR_WHITE;
        label_draw_figures(canvas, clock, style, race_time_text(race_followed_time(scene)).text);
    }
    if (run != NULL) {
        draw_meter(canvas, meter, boost_of(run));
    }
}

static void prewarm_world(const RaceScene *scene, Canvas *canvas) {
    const Point corner = {0, 0};
    draw_ring(scene, canvas, ART_RING_BACK, 0, corner, 1);
    draw_ring(scene, canvas, ART_RING_FRONT, 0, corner, 1);
    draw_ring(scene, canvas, ART_RING_MISSED, 0, corner, 1);
    for (int swell = 0; swell <= SWELL_SIZES; swell++) {
        draw_ring(scene, canvas, ART_RING_TAKEN, swell, corner, 1);
    }
    draw_finish(scene, canvas, corner);
}

static void prewarm_display(const RaceScene *scene, Canvas *canvas) {
    const Point corner = {0, 0};
    for (uint32_t colour = 0; colour < BIRD_COLOURS; colour++) {
        draw_pip(canvas, colour, corner);
    }
    draw_display(scene, canvas);
    label_draw_figures(canvas, corner, CLOCK, RACE_FIGURES);
}

const ModeDrawing SPRINT_DRAWING = {.draw_world = draw_world,
                                    .draw_front = draw_front,
                                    .draw_display = draw_display,
                                    .prewarm_world = prewarm_world,
                                    .prewarm_display = prewarm_display,
                                    .pipe_count = SPRINT_PIPES,
                                    .restarts = true,
                                    .keeps_score = true};
