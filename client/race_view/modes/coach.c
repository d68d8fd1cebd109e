#include "client/race_view/modes/coach.h"

#include <math.h>

#include "client/race_view/scene/badges.h"
#include "common/sim/mode.h"

enum {
    MAX_LESSONS = 8,
    ICON_WIDTH = 46,
    PADDING = 14,
    IN_SIGHT = 6 * WORLD_UNIT, /* ahead, in any window */
    NEARBY_TILES = 6,
};

typedef struct {
    bool applies;
    bool done; /* which counts only once it has applied */
    const char *prompt;
} Lesson;

/* As a run stands, the most pressing first. */
typedef struct {
    Lesson items[MAX_LESSONS];
} Lessons;

static bool is_flying(const Run *run) {
    return run->bird.state == BIRD_FLYING;
}

static Lessons survival_lessons(const Run *run, const Course *course) {
    (void)course;
    return (Lessons){{
        {is_flying(run), run->passed >= 2, "Flap as you sink below the middle of the gap"},
        {run->passed >= 4, run->passed >= 6, "The gaps narrow from here. You have one life"},
    }};
}

static Lessons sprint_lessons(const Run *run, const Course *course) {
    (void)course;
    const SprintRun *sprint = &run->sprint;
    const bool missed = run->passed > 0 && sprint->nearness == 0;
    return (Lessons){{
        {run->crashes > 0, is_flying(run), "A crash costs only a second, and your speed"},
        {is_flying(run), sprint->boost > 0, "Fly through a ring to speed up"},
        {missed && sprint->boost > 0, !missed, "A miss halves what you gained. Take the next!"},
        {sprint->boost > 0, sprint->nearness >= RACE_PERFECT_NEARNESS, "Hit a ring's centre for the most speed"},
        {run->passed >= SPRINT_PIPES - 4, run->end != END_NONE, "First to the flag wins"},
    }};
}

/* Whether a spook lies between these distances ahead of the bird. */
static bool spook_between(const Run *run, const Course *course, Length from, Length to) {
    for (SpookId id = 0; id < SPOOK_COUNT; id++) {
        const Spook spook = feast_spook(run, course, id, run->bird.x);
        if (!spook.sent_home && spook.x - run->bird.x > from && spook.x - run->bird.x < to) {
            return true;
        }
    }
    return false;
}

static bool power_in_sight(const Run *run, const Course *course) {
    const int32_t end = feast_pellet_from(course, run->bird.x + IN_SIGHT);
    for (int32_t number = feast_pellet_from(course, run->bird.x); number < end; number++) {
        const Pellet pellet = feast_pellet(run, course, number);
        if (pellet.power && !pellet.eaten) {
            return true;
        }
    }
    return false;
}

/* Whether the score holds more than pellets could have given. */
static bool has_caught_a_spook(const Run *run, int32_t eaten, int32_t power_pellets) {
    return run->score > eaten * PELLET_POINTS + power_pellets * POWER_PELLET_POINTS;
}

static Lessons feast_lessons(const Run *run, const Course *course) {
    const FeastCourse *feast = &course->feast;
    const int32_t eaten = feast->pellet_count - run->feast.pellets_left;
    const bool frozen = run->feast.frozen_for > 0;
    const bool spook_ahead = is_flying(run) && spook_between(run, course, -WORLD_UNIT, IN_SIGHT);
    const bool dodged = is_flying(run) && !frozen && spook_between(run, course, -WORLD_UNIT, -WORLD_UNIT / 2);
    const Length past_lap = run->bird.x - feast->lap_start - feast->lap_length;
    return (Lessons){{
        {run->crashes > 0, is_flying(run), "A crash costs a second. In a race, a spook ends your run"},
        {is_flying(run), eaten >= 4, "Follow the dots, and eat every pellet"},
        {frozen && spook_ahead, has_caught_a_spook(run, eaten, course->rules->feast.power_pellets),
         "Frozen! Touch a spook for 500"},
        {!frozen && spook_ahead, dodged, "A spook! Keep out of its way"},
        {is_flying(run) && power_in_sight(run, course), frozen, "Eat the big pellet to freeze the spooks"},
        {past_lap > 0, past_lap > 2 * IN_SIGHT, "Round again! The map shows what you missed"},
    }};
}

static bool is_nearby(const Run *run, Length x, Length y) {
    return abs_i32(x - run->bird.x) + abs_i32(y - run->bird.y) <= NEARBY_TILES * WORLD_UNIT;
}

static Lessons maze_lessons(const Run *run, const Course *course) {
    const MazeRun *maze = &run->maze;
    const int32_t eaten = course->maze.pellet_count - maze->pellets_left;
    const bool frozen = maze->frozen_for > 0;
    bool spook_near = false;
    bool power_near = false;
    for (const MazeSpook *spook = maze->spooks; spook < maze->spooks + SPOOK_COUNT; spook++) {
        spook_near |=
            maze_is_path(&course->maze, spook->tile) && is_nearby(run, maze_spook_x(spook), maze_spook_y(spook));
    }
    for (Tile tile = 0; tile < MAZE_TILES; tile++) {
        power_near |= course->maze.tiles[tile] == TILE_POWER && maze_has_pellet(maze, &course->maze, tile) &&
                      is_nearby(run, tile_column(tile) * WORLD_UNIT, tile_row(tile) * WORLD_UNIT);
    }
    const bool turn_waits = maze->turn != PRESS_NONE && maze->turn != maze->heading;
    return (Lessons){{
        {run->crashes > 0, is_flying(run), "Caught! In a race, that ends your run"},
        {frozen, has_caught_a_spook(run, eaten, MAZE_POWER_PELLETS), "Frozen! Touch a spook for 500"},
        {!frozen && spook_near, !spook_near, "A spook! You are faster, and can turn back at once"},
        {is_flying(run), turn_waits && eaten >= 4, "Press a turn early: you take it at the next opening"},
        {is_flying(run) && power_near, frozen, "Eat the big pellet to freeze the spooks"},
        {maze->pellets_left <= RACE_LAST_PELLETS, run->end != END_NONE, "The arrows point to the last pellets"},
    }};
}

static Lessons (*const LESSONS[MODE_COUNT])(const Run *run, const Course *course) = {
    [MODE_PRACTICE] = survival_lessons,
    [MODE_SPRINT_PRACTICE] = sprint_lessons,
    [MODE_FEAST_PRACTICE] = feast_lessons,
    [MODE_MAZE_PRACTICE] = maze_lessons,
};

void coach_update(Coach *coach, const Run *run, const Course *course) {
    coach->prompt = NULL;
    if (LESSONS[course->mode->id] == NULL || run->end != END_NONE) {
        return;
    }
    const Lessons lessons = LESSONS[course->mode->id](run, course);
    for (uint32_t i = 0; i < MAX_LESSONS; i++) {
        const Lesson *lesson = &lessons.items[i];
        coach->begun |= lesson->applies ? 1U << i : 0;
        coach->learnt |= lesson->done ? coach->begun & 1U << i : 0;
        if (coach->prompt == NULL && lesson->applies && (coach->learnt & 1U << i) == 0) {
            coach->prompt = lesson->prompt;
        }
    }
}

static LabelStyle prompt_style(const Canvas *canvas) {
    return (LabelStyle){.size = canvas->layout.compact ? 21 : 25, .colour = COLOUR_INK};
}

void coach_draw(const Coach *coach, const RaceScene *scene, Canvas *canvas) {
    const Mode *mode = scene->sight.course->mode;
    if (LESSONS[mode->id] == NULL || scene->sight.is_replay) {
        return;
    }
    const Grid grid = scene->places.standings;
    const float room = area_right(grid_cell(grid, grid.columns - 1)) - grid.first.x;
    const char *text = coach->prompt != NULL ? coach->prompt : mode->title;
    LabelStyle style = prompt_style(canvas);
    style.max_width = room - ICON_WIDTH - PADDING;
    style.colour = coach->prompt != NULL ? COLOUR_INK : COLOUR_WHITE;
    const float width = fminf(label_width(canvas, text, style.size), style.max_width) + ICON_WIDTH + PADDING;
    const float further_lines = (float)(label_count_lines(canvas, style, text) - 1) * label_line_height(style);
    const Area card = {grid.first.x + (room - width) / 2, grid.first.y, width, grid.first.height + further_lines};
    sprite_draw_rounded(canvas, area_grown(card, 3), 15, COLOUR_INK);
    sprite_draw_rounded(canvas, card, 12, coach->prompt != NULL ? COLOUR_OWN_ROW : COLOUR_INK);
    sprite_draw_art(canvas, ART_ICON_PRACTICE, (Point){card.x + ICON_WIDTH / 2.0F, area_centre(card).y}, 0.62F);
    label_draw_wrapped(canvas, (Point){card.x + ICON_WIDTH, area_centre(grid.first).y}, style, text);
}

void coach_prewarm(const RaceScene *scene, Canvas *canvas) {
    if (LESSONS[scene->sight.course->mode->id] != NULL) {
        coach_draw(&(Coach){0}, scene, canvas);
        label_prewarm(canvas, prompt_style(canvas));
    }
}
