#include "client/race_view/modes/lap_map.h"

#include <math.h>

#include "client/race_view/scene/badges.h"

#define LAST_PELLET_SCALE 0.55F

enum {
    MAP_RADIUS = 12,
    BIRD_ROOM = 30, /* at the map's left end */
    DOT = 3,
    POWER_DOT = 7,
    FEW_PELLETS = 2 * RACE_LAST_PELLETS, /* each is then drawn large */
};

static const LabelStyle WAIT = {RACE_TEXT_SIZE + 7, COLOUR_WHITE, ALIGN_RIGHT, 0, COLOUR_INK};

static Point on_map(const RaceScene *scene, Area plot, Length ahead, Length y) {
    const Course *course = scene->sight.course;
    const Rules *rules = course->rules;
    return (Point){plot.x + plot.width * (float)ahead / (float)course->feast.lap_length,
                   area_bottom(plot) - plot.height * (float)(y - rules->ground) / (float)(rules->top - rules->ground)};
}

static void draw_pipes(const RaceScene *scene, Canvas *canvas, Area plot, Length from) {
    const Course *course = scene->sight.course;
    const int32_t first = course_pipes_passed(course, from);
    for (int32_t index = first; index < first + course->feast.pipe_count; index++) {
        const Pipe pipe = course_pipe(course, index);
        const Point roof = on_map(scene, plot, pipe.x - from, pipe.centre + pipe.gap / 2);
        const Point floor = on_map(scene, plot, pipe.x - from, pipe.centre - pipe.gap / 2);
        canvas_fill(canvas, (Area){roof.x - 1, plot.y, 3, fmaxf(roof.y - plot.y, 0)}, 0x58A846FFU);
        canvas_fill(canvas, (Area){floor.x - 1, floor.y, 3, fmaxf(area_bottom(plot) - floor.y, 0)}, 0x58A846FFU);
    }
}

static void draw_pellets(const RaceScene *scene, Canvas *canvas, const Run *run, Area plot, Length from) {
    const Course *course = scene->sight.course;
    const int32_t first = feast_pellet_from(course, from);
    for (int32_t number = first; number < first + course->feast.pellet_count; number++) {
        const Pellet pellet = feast_pellet(run, course, number);
        if (pellet.eaten) {
            continue;
        }
        const Point at = on_map(scene, plot, pellet.x - from, pellet.y);
        const float size = pellet.power ? POWER_DOT : DOT;
        if (run->feast.pellets_left <= FEW_PELLETS) {
            sprite_draw_art(canvas, ART_PELLET, at, LAST_PELLET_SCALE);
        } else {
            canvas_fill(canvas, (Area){at.x - size / 2, at.y - size / 2, size, size},
                        pellet.power ? RACE_ICE : COLOUR_GOLD);
        }
    }
}

void lap_map_draw(const RaceScene *scene, Canvas *canvas, const Run *run, Area area) {
    const Area plot = {area.x + BIRD_ROOM, area.y + 4, area.width - BIRD_ROOM - 10, area.height - 8};
    const Length from = max_i32(run->bird.x, scene->sight.course->feast.lap_start);
    sprite_draw_rounded(canvas, area, MAP_RADIUS, COLOUR_INK);
    draw_pipes(scene, canvas, plot, from);
    race_badge_draw_bird(canvas, &scene->sight.seats[scene->followed->seat], false,
                         (Point){plot.x - 12, on_map(scene, plot, 0, run->bird.y).y});
    draw_pellets(scene, canvas, run, plot, from);
}

static void draw_arrow(Canvas *canvas, Point tip, int seconds) {
    sprite_draw_art(canvas, ART_ARROW, (Point){tip.x - 18, tip.y}, 1.2F);
    sprite_draw_art(canvas, ART_PELLET, (Point){tip.x - 46, tip.y}, 1);
    label_format(canvas, (Point){tip.x - 64, tip.y}, WAIT, "%d s", seconds);
}

void lap_map_draw_arrow(const RaceScene *scene, Canvas *canvas, const Run *run) {
    const Course *course = scene->sight.course;
    if (run->end != END_NONE || run->feast.pellets_left > FEW_PELLETS) {
        return;
    }
    int32_t number = feast_pellet_from(course, run->bird.x);
    while (feast_pellet(run, course, number).eaten) { /* a run that goes on has one left */
        number++;
    }
    const Pellet next = feast_pellet(run, course, number);
    const Point at = race_world_point(scene, next.x, next.y);
    const float edge = area_right(scene->view.whole);
    if (at.x > edge) {
        const Speed speed = course->rules->forward_speed * TICKS_PER_SECOND;
        draw_arrow(canvas, (Point){edge - 4, at.y}, (int)((next.x - run->bird.x + speed - 1) / speed));
    }
}

void lap_map_prewarm(Canvas *canvas) {
    sprite_draw_art(canvas, ART_PELLET, (Point){0, 0}, LAST_PELLET_SCALE);
}

void lap_map_prewarm_arrow(Canvas *canvas) {
    draw_arrow(canvas, (Point){0, 0}, 1234567890);
}
