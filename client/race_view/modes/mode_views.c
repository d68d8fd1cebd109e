#include "client/race_view/modes/mode_views.h"

#include "client/race_view/modes/daily.h"
#include "client/race_view/modes/feast.h"
#include "client/race_view/modes/maze.h"
#include "client/race_view/modes/sprint.h"
#include "client/race_view/scene/badges.h"
#include "common/base/memory.h"

static void draw_flag(Canvas *canvas, Point foot, Record best) {
    const Sprite flag = sprite_of(canvas, ART_FLAG, 1);
    const float top = foot.y - flag.height + 2;
    for (int y = 8; (float)y < top - 16; y += 28) {
        canvas_fill(canvas, (Area){foot.x - 2, (float)y, 4, 14}, 0xFFFFFF90U);
    }
    sprite_draw(canvas, &flag, (Point){foot.x + flag.width / 2 - 9, top + flag.height / 2}, COLOUR_WHITE);
    label_format(canvas, (Point){foot.x + 54, top + 34},
                 (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "Best %d",
                 (int)best);
}

/* Where the score counts pipes, the best run ended between the last that it passed and the next. */
static void draw_best_flag(const RaceScene *scene, Canvas *canvas) {
    const Course *course = scene->sight.course;
    const Record best = scene->sight.best;
    const int32_t passed = course_pipes_passed(course, (Length)(scene->camera.x * WORLD_UNIT));
    if (best > 0 && best >= passed - 2 && best <= passed + 4) {
        const double x = (course_pipe(course, best - 1).x + course->rules->pipe_spacing * 0.42) / WORLD_UNIT;
        draw_flag(canvas, camera_point(&scene->camera, x, scene->camera.ground), best);
    }
}

static void prewarm_flag(const RaceScene *scene, Canvas *canvas) {
    (void)scene;
    draw_flag(canvas, (Point){0, 0}, 0);
}

static const ModeDrawing SURVIVAL_DRAWING = {
    .draw_world = draw_best_flag, .prewarm_world = prewarm_flag, .level = true};

const ModeDrawing *race_mode_drawing(ModeId mode) {
    static const ModeDrawing *const DRAWINGS[] = {
        [MODE_SURVIVAL] = &SURVIVAL_DRAWING,
        [MODE_SPRINT] = &SPRINT_DRAWING,
        [MODE_FEAST] = &FEAST_DRAWING,
        [MODE_DAILY] = &DAILY_DRAWING,
        [MODE_PRACTICE] = &SURVIVAL_DRAWING,
        [MODE_MAZE] = &MAZE_DRAWING,
        [MODE_SPRINT_PRACTICE] = &SPRINT_DRAWING,
        [MODE_FEAST_PRACTICE] = &FEAST_DRAWING,
        [MODE_MAZE_PRACTICE] = &MAZE_DRAWING,
    };
    _Static_assert(COUNT_OF(DRAWINGS) == MODE_COUNT, "every mode has a row");
    return DRAWINGS[mode];
}
