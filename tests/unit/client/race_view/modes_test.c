/* What Sprint, Feast and Daily add to the picture of a race. */
#include "tests/support/test.h"

#include <math.h>

#include "client/race_view/modes/feast.h"
#include "client/race_view/modes/maze_layout.h"
#include "client/race_view/modes/sprint.h"
#include "client/race_view/scene/badges.h"
#include "common/sim/mode.h"
#include "common/sim/modes/restart.h"
#include "tests/unit/client/race_view/allocations.h"
#include "tests/unit/client/race_view/staged_race.h"

#define STEP (SECONDS(1) / TICKS_PER_SECOND + 1)

enum {
    BLANK = 0xFF00FF,
    EVERY_IMAGE = 10000,
};

typedef struct {
    uint32_t kinds[ANNOUNCEMENT_KINDS];
    uint32_t pickups[PICKUP_KINDS];
    uint32_t total;
} Heard;

static void count_own(void *listener, const Announcement *announcement) {
    Heard *heard = listener;
    if (announcement->own && announcement->kind != ANNOUNCE_FLAP) {
        heard->kinds[announcement->kind]++;
        heard->total += announcement->kind == ANNOUNCE_PICKUP && heard->pickups[announcement->value]++ > 0 ? 0 : 1;
    }
}

static StagedRace *stage(ModeId mode, RulesId rules, uint32_t birds, uint32_t ghosts) {
    Error error;
    StagedRace *race = staged_race_create((StagedRaceDef){rules, 5, birds, 40, MAX_RUN_TICKS, mode, ghosts}, &error);
    REQUIRE(race != NULL);
    return race;
}

static void step(StagedRace *race) {
    staged_race_fly(race, STEP);
    staged_race_update(race, STEP);
}

/* Draws now and then, and a few times after each piece of news. */
static void expect_no_making(StagedRace *race, Tick ticks, Heard *heard, void (*meddle)(StagedRace *race)) {
    announcer_add(&race->announcer, count_own, heard);
    assert_true(staged_race_draw(race, EVERY_IMAGE));
    const uint64_t allocations = allocations_so_far();
    const uint64_t rasterised = race->canvas->rasterised;
    for (uint32_t frame = 0, since_news = 0; race->frame.tick < ticks; frame++, since_news++) {
        const uint32_t before = heard->total;
        if (meddle != NULL) {
            meddle(race);
        }
        step(race);
        since_news = heard->total > before ? 0 : since_news;
        if (frame % 67 == 0 || (since_news < 40 && since_news % 9 == 0)) {
            staged_race_draw(race, 0);
        }
    }
    assert_int_equal(race->canvas->rasterised - rasterised, 0);
    assert_int_equal(allocations_so_far() - allocations, 0);
    staged_race_destroy(race);
}

static void let_go_for_a_while(StagedRace *race) {
    race->def.own_last_flap = race->birds[0].run.passed == 3 && race->birds[0].run.crashes == 0 ? 0 : MAX_RUN_TICKS;
    if (race->frame.tick < 0) {
        race->birds[0].pilot = autopilot_new(50, 1);
    }
}

TEST(a_whole_sprint_neither_allocates_nor_rasterises) {
    Heard heard = {0};
    expect_no_making(stage(MODE_SPRINT, RULES_CLASSIC, MAX_BIRDS, 1), 50 * TICKS_PER_SECOND, &heard,
                     let_go_for_a_while);
    assert_true(heard.pickups[PICKUP_PERFECT_RING] > 0 && heard.pickups[PICKUP_RING] > 0);
    assert_true(heard.pickups[PICKUP_MISSED_RING] > 0 && heard.kinds[ANNOUNCE_RESTART] > 0);
    assert_int_equal(heard.pickups[PICKUP_PERFECT_RING] + heard.pickups[PICKUP_RING] +
                         heard.pickups[PICKUP_MISSED_RING],
                     SPRINT_PIPES - 1);
    assert_int_equal(heard.kinds[ANNOUNCE_FINISH], 1);
}

/* Puts the bird on a spook: first on one that it freezes, and after the thaw on one that is awake. */
static void meet_spooks(StagedRace *race) {
    Run *run = &race->birds[0].run;
    const bool first = run->tick == 500;
    if (first || (run->tick > 1200 && run->feast.frozen_for == 0 && bird_alive(&run->bird))) {
        const Spook spook = feast_spook(run, &race->course, first ? SPOOK_PINK : SPOOK_ORANGE, run->bird.x);
        run->bird = bird_at(race->course.rules, spook.x, spook.y);
        run->passed = course_pipes_passed(&race->course, spook.x);
        run->pipe = course_pipe_ahead(&race->course, spook.x);
        run->feast.frozen_for = first ? race->course.rules->feast.freeze_ticks : 0;
    }
}

TEST(a_feast_neither_allocates_nor_rasterises) {
    Heard heard = {0};
    expect_no_making(stage(MODE_FEAST, RULES_CRUISE, 12, 0), 36 * TICKS_PER_SECOND, &heard, meet_spooks);
    assert_true(heard.pickups[PICKUP_PELLET] > 0 && heard.pickups[PICKUP_SPOOK] > 0);
    assert_true(heard.kinds[ANNOUNCE_THAW] > 0);
    assert_int_equal(heard.kinds[ANNOUNCE_OUT], 1);
    assert_int_equal(heard.kinds[ANNOUNCE_SCORE], 0);
}

TEST(a_whole_maze_neither_allocates_nor_rasterises) {
    Heard heard = {0};
    Error error;
    StagedRace *race = staged_race_create((StagedRaceDef){RULES_WILD, 3, 12, 40, MAX_RUN_TICKS, MODE_MAZE, 1}, &error);
    REQUIRE(race != NULL);
    expect_no_making(race, 55 * TICKS_PER_SECOND, &heard, NULL);
    assert_true(heard.pickups[PICKUP_POWER] > 0 && heard.kinds[ANNOUNCE_THAW] > 0 && heard.kinds[ANNOUNCE_HUNT] > 0);
    assert_int_equal(heard.kinds[ANNOUNCE_LAST_PELLETS], 1);
    assert_int_equal(heard.kinds[ANNOUNCE_FINISH], 1);
}

static bool overlap(Area a, Area b) {
    return a.x < area_right(b) && b.x < area_right(a) && a.y < area_bottom(b) && b.y < area_bottom(a);
}

TEST(a_maze_is_whole_and_clear_of_its_displays_in_any_window) {
    static const SDL_Point SIZES[] = {{360, 640}, {390, 844},  {640, 360},  {768, 1024},
                                      {800, 800}, {1024, 768}, {1280, 720}, {2048, 576}};
    for (size_t i = 0; i < SDL_arraysize(SIZES); i++) {
        const SDL_Point size = SIZES[i];
        const RaceSight sight = {.layout =
                                     layout_fit(size.x, size.y, (Point){(float)size.x, (float)size.y}, (Insets){0})};
        const MazeLayout maze = maze_layout(&sight);
        const Area whole = area_grown(sight.layout.whole, 0.1F);
        const Area counters = pellet_counters_area(maze.counters, maze.shape);
        const Grid standings = maze.places.standings;
        assert_true(area_contains(whole, (Point){maze.board.x, maze.board.y}));
        assert_true(area_contains(whole, (Point){area_right(maze.board), area_bottom(maze.board)}));
        assert_between(maze.board.width / fminf(whole.width, whole.height), 0.5, 1);
        assert_false(overlap(maze.board, counters) || overlap(maze.board, maze.places.corner));
        assert_false(overlap(maze.board, standings.first) || overlap(maze.board, maze.places.middle));
        assert_false(overlap(counters, maze.places.corner));
    }
}

TEST(daily_and_practice_neither_allocate_nor_rasterise) {
    static const ModeId MODES[] = {MODE_DAILY, MODE_PRACTICE};
    for (size_t i = 0; i < SDL_arraysize(MODES); i++) {
        Heard heard = {0};
        StagedRace *race = stage(MODES[i], RULES_CLASSIC, 1, MODES[i] == MODE_DAILY ? MAX_GHOSTS : 0);
        race->def.own_last_flap = 5 * TICKS_PER_SECOND;
        expect_no_making(race, 8 * TICKS_PER_SECOND, &heard, NULL);
        assert_true(heard.kinds[ANNOUNCE_SCORE] > 0);
    }
}

TEST(a_crash_in_sprint_is_not_a_fall_and_the_camera_glides_to_the_restart) {
    StagedRace *race = stage(MODE_SPRINT, RULES_CLASSIC, 3, 0);
    race->def.own_last_flap = 0;
    race->birds[0].run.bird = bird_at(race->course.rules, 4 * WORLD_UNIT, race->course.rules->ground + WORLD_UNIT / 2);
    const Run *run = &race->birds[0].run;
    while (run->crashes == 0) {
        step(race);
    }
    const double crashed_at = race->view.scene.camera.x;
    double hindmost = crashed_at;
    for (int frame = 0; frame < 2 * RESTART_TICKS; frame++) {
        const double before = race->view.scene.camera.x;
        step(race);
        hindmost = fmin(hindmost, race->view.scene.camera.x);
        assert_between(race->view.scene.camera.x - before, -crashed_at / 10, 0.1);
        assert_true(race->view.scene.followed->own && race->view.hud.feed[0].until == 0);
    }
    assert_true(hindmost < crashed_at - 2);
    staged_race_destroy(race);
}

static void draw_layer(StagedRace *race, void (*layer)(const RaceScene *view, Canvas *canvas)) {
    canvas_fill(race->canvas, race->canvas->layout.whole, (Colour)BLANK << 8U | 0xFFU);
    layer(&race->view.scene, race->canvas);
    SDL_RenderPresent(race->renderer);
}

static bool is_blank(const StagedRace *race, Point at) {
    return staged_race_pixel(race, at) == BLANK;
}

TEST(a_rings_opening_is_as_high_as_what_counts) {
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        StagedRace *race = stage(MODE_SPRINT, (RulesId)rules, 1, 0);
        const Pipe pipe = course_pipe(&race->course, 0);
        const Camera *camera = &race->view.scene.camera;
        const Point centre = camera_point(camera, (double)pipe.x / WORLD_UNIT, (float)pipe.centre / WORLD_UNIT);
        const float radius = (float)sprint_ring_radius(race->course.rules) / WORLD_UNIT * camera->unit;
        draw_layer(race, SPRINT_DRAWING.draw_front);
        for (int way = -1; way <= 1; way += 2) {
            assert_true(is_blank(race, (Point){centre.x + 1, centre.y + (float)way * (radius - 3)}));
            assert_false(is_blank(race, (Point){centre.x + 1, centre.y + (float)way * (radius + 2)}));
        }
        staged_race_destroy(race);
    }
}

static Point look_at_spook(StagedRace *race, SpookId id) {
    const Spook spook = feast_spook(&race->birds[0].run, &race->course, id, 0);
    race->view.scene.camera.x = (double)spook.x / WORLD_UNIT;
    draw_layer(race, FEAST_DRAWING.draw_front);
    return camera_point(&race->view.scene.camera, race->view.scene.camera.x, (float)spook.y / WORLD_UNIT);
}

TEST(every_spook_covers_all_that_it_catches_with_and_so_do_a_watched_rivals) {
    for (int rules = 0; rules < RULES_COUNT; rules++) {
        StagedRace *race = stage(MODE_FEAST, (RulesId)rules, 2, 0);
        const float radius = (float)SPOOK_RADIUS / WORLD_UNIT * race->view.scene.camera.unit;
        for (int look = 0; look < SPOOK_COUNT * 4; look++) {
            race->view.scene.now = 0.09 * look;
            const Point at = look_at_spook(race, (SpookId)(look % SPOOK_COUNT));
            for (int turn = 0; turn < 63; turn++) {
                const float angle = (float)turn / 10;
                assert_false(is_blank(race, (Point){at.x + radius * cosf(angle), at.y + radius * sinf(angle)}));
            }
        }
        race->view.scene.followed = &race->frame.birds[race->frame.birds[0].own ? 1 : 0];
        assert_false(is_blank(race, look_at_spook(race, SPOOK_RED)));
        staged_race_destroy(race);
    }
}

TEST(the_days_ghosts_all_have_name_tags) {
    StagedRace *race = stage(MODE_DAILY, RULES_CLASSIC, 1, MAX_NAME_TAGS);
    step(race);
    uint32_t named = 0;
    for (uint32_t i = 0; i < race->view.tags.count; i++) {
        named |= 1U << (race->view.tags.items[i].seat - FIRST_GHOST_SEAT);
    }
    assert_int_equal(named, (1U << MAX_NAME_TAGS) - 1);
    staged_race_destroy(race);
}

TEST(the_other_practices_and_their_prompts_neither_allocate_nor_rasterise) {
    static const ModeId MODES[] = {MODE_SPRINT_PRACTICE, MODE_FEAST_PRACTICE, MODE_MAZE_PRACTICE};
    for (size_t i = 0; i < SDL_arraysize(MODES); i++) {
        Heard heard = {0};
        expect_no_making(stage(MODES[i], RULES_CLASSIC, 1, 0), 8 * TICKS_PER_SECOND, &heard, NULL);
        assert_true(heard.kinds[ANNOUNCE_PICKUP] > 0);
    }
}

RUN_TESTS(CASE(the_other_practices_and_their_prompts_neither_allocate_nor_rasterise),
          CASE(a_whole_maze_neither_allocates_nor_rasterises),
          CASE(a_maze_is_whole_and_clear_of_its_displays_in_any_window),
          CASE(a_whole_sprint_neither_allocates_nor_rasterises), CASE(a_feast_neither_allocates_nor_rasterises),
          CASE(daily_and_practice_neither_allocate_nor_rasterise),
          CASE(a_crash_in_sprint_is_not_a_fall_and_the_camera_glides_to_the_restart),
          CASE(a_rings_opening_is_as_high_as_what_counts),
          CASE(every_spook_covers_all_that_it_catches_with_and_so_do_a_watched_rivals),
          CASE(the_days_ghosts_all_have_name_tags))
