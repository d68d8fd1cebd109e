/* What makes a picture read as a race: the line of rivals, their tags, close calls, the standings and Feast's map. */
#include "tests/support/test.h"

#include <math.h>
#include <string.h>

#include "client/race_view/modes/lap_map.h"
#include "common/sim/mode.h"
#include "tests/unit/client/race_view/staged_race.h"

#define STEP (SECONDS(1) / TICKS_PER_SECOND + 1)

enum {
    BLANK = 0xFF00FF,
};

static const SDL_Point SIZES[] = {{1280, 720}, {360, 640}, {640, 360}};

static StagedRace *stage(StagedRaceDef def, SDL_Point size) {
    Error error;
    StagedRace *race = staged_race_create(def, &error);
    REQUIRE(race != NULL);
    staged_race_resize(race, size.x, size.y);
    return race;
}

static StagedRaceDef race_of(ModeId mode, uint32_t birds, uint32_t skill) {
    return (StagedRaceDef){RULES_CLASSIC, 3, birds, skill, MAX_RUN_TICKS, mode, 0};
}

static void fly_to(StagedRace *race, double tick) {
    while (race->frame.tick < tick) {
        staged_race_fly(race, STEP);
        staged_race_update(race, STEP);
    }
}

static bool overlap(Area a, Area b) {
    return a.x < area_right(b) && b.x < area_right(a) && a.y < area_bottom(b) && b.y < area_bottom(a);
}

/* From the view to the window's layout. */
static Area on_screen(const RaceScene *scene, Point top_left, Point bottom_right) {
    const Point from = race_on_screen(scene, top_left);
    const Point to = race_on_screen(scene, bottom_right);
    return (Area){from.x, from.y, to.x - from.x, to.y - from.y};
}

TEST(named_rivals_string_out_behind_and_each_is_where_it_really_flew) {
    enum {
        RIVALS = 4,
        TICKS = 700
    };
    static Pose flown[RIVALS + 1][TICKS + 2];
    for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
        StagedRaceDef def = race_of(MODE_SURVIVAL, RIVALS + 1, MAX_SKILL);
        def.rules = rules;
        StagedRace *race = stage(def, SIZES[0]);
        const RaceScene *scene = &race->view.scene;
        for (fly_to(race, 0); race->frame.tick < TICKS;) {
            fly_to(race, race->frame.tick + 0.5);
            for (uint32_t i = 0; i <= RIVALS; i++) {
                const BirdFrame *real = &race->frame.birds[i];
                const BirdFrame *shown = &scene->sight.frame->birds[i];
                flown[real->seat][lround(real->tick)] = real->pose;
                const Pose then = flown[real->seat][lround(shown->tick)];
                assert_between(shown->pose.x - then.x, -0.05, 0.05); /* half a tick's flight */
                assert_between(shown->pose.y - then.y, -0.13, 0.13);
            }
        }
        for (uint32_t i = 0; i <= RIVALS; i++) {
            const float x = race_bird_point(scene, &scene->sight.frame->birds[i]).x;
            assert_between(x, 30, WORLD_FOLLOW_X);
            for (uint32_t j = 0; j < i; j++) {
                assert_true(fabsf(x - race_bird_point(scene, &scene->sight.frame->birds[j]).x) > 70);
            }
        }
        staged_race_destroy(race);
    }
}

TEST(a_rival_at_the_back_of_the_line_is_seen_to_fall_within_a_quarter_of_a_second) {
    StagedRace *race = stage(race_of(MODE_SURVIVAL, 5, MAX_SKILL), SIZES[0]);
    fly_to(race, 400);
    const uint32_t seat = race->view.formation.followers[3].seat;
    assert_true(race->view.formation.followers[3].lag > 40);
    bird_crash(&race->birds[seat].run.bird);
    fly_to(race, 400 + TICKS_PER_SECOND / 4.0);
    const BirdFrame *last = &race->view.scene.sight.frame->birds[4];
    assert_true(last->seat == seat && last->pose.arc == ARC_FALL);
    staged_race_destroy(race);
}

static void expect_clear_course(const RaceScene *scene, Area tag) {
    const Course *course = scene->sight.course;
    const Point own = race_bird_point(scene, scene->sight.frame->own);
    assert_false(overlap(tag, on_screen(scene, (Point){own.x - 40, own.y - 95}, (Point){own.x + 40, own.y + 35})));
    const Length beak = scene->followed->run.bird.x + course->rules->bird_width / 2;
    const int32_t next = course_pipes_passed(course, beak + course->rules->pipe_width / 2);
    for (int32_t index = next; index < next + 3; index++) {
        const Pipe pipe = course_pipe(course, index);
        const Opening gap = pipe_opening(&pipe, course->rules, 0);
        const float half = (float)gap.gap / 2;
        const Point from =
            camera_point(&scene->camera, (double)gap.left / WORLD_UNIT, ((float)gap.centre + half) / WORLD_UNIT);
        const Point to =
            camera_point(&scene->camera, (double)gap.right / WORLD_UNIT, ((float)gap.centre - half) / WORLD_UNIT);
        assert_false(overlap(tag, on_screen(scene, from, to)));
    }
}

TEST(no_tag_covers_a_gap_ahead_or_the_player_and_rivals_alongside_have_one) {
    for (size_t size = 0; size < SDL_arraysize(SIZES); size++) {
        for (ModeId mode = MODE_SURVIVAL; mode <= MODE_SPRINT; mode++) {
            StagedRace *race = stage(race_of(mode, 6, MAX_SKILL), SIZES[size]);
            for (uint32_t seat = 1; seat <= 2 && mode == MODE_SPRINT; seat++) {
                race->birds[seat].run.bird.x = (Length)(1 + seat) * WORLD_UNIT; /* a head start */
            }
            const NameTags *tags = &race->view.tags;
            uint32_t ahead = 0;
            for (int tick = 0; tick < 900; tick++) {
                fly_to(race, tick);
                assert_true(mode == MODE_SPRINT || tags->count >= 2);
                for (uint32_t i = 0; i < tags->count; i++) {
                    expect_clear_course(&race->view.scene, tags->items[i].area);
                    ahead += tags->items[i].ahead && tick > 60 ? 1 : 0;
                }
            }
            assert_true((ahead > 0) == (mode == MODE_SPRINT));
            staged_race_destroy(race);
        }
    }
}

/* The text of one frame, good until the next call. */
static const char *read_frame(StagedRace *race) {
    static char text[16384];
    FILE *file = tmpfile();
    REQUIRE(file != NULL);
    race->canvas->transcript = transcript_create(file);
    race_view_draw(&race->view, race->canvas);
    transcript_end_frame(race->canvas->transcript);
    transcript_destroy(race->canvas->transcript);
    race->canvas->transcript = NULL;
    REQUIRE(fseek(file, 0, SEEK_SET) == 0);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* Glides a bird through the first pipe, that far above its lower half. */
static void skim(StagedRace *race, uint32_t seat, Length clearance) {
    const Rules *rules = race->course.rules;
    const Pipe pipe = course_pipe(&race->course, 0);
    for (Length x = pipe.x - 2 * WORLD_UNIT; x < pipe.x + 3 * WORLD_UNIT / 2; x += rules->forward_speed) {
        Run *run = &race->frame.birds[seat].run;
        run->tick++;
        run->bird = bird_at(rules, x, pipe.centre - pipe.gap / 2 + rules->bird_height / 2 + clearance);
        staged_race_update(race, STEP);
    }
}

TEST(a_close_call_counts_once_for_its_own_bird_and_says_how_close) {
    static const struct {
        uint32_t seat;
        Length clearance;
        uint32_t count;
        const char *said;
    } PASSES[] = {{0, WORLD_UNIT / 50, 1, "By a feather!"},
                  {0, WORLD_UNIT / 10, 1, "Close!"},
                  {1, WORLD_UNIT / 50, 1, "Close!"},
                  {0, WORLD_UNIT / 5, 0, NULL}};
    for (size_t i = 0; i < SDL_arraysize(PASSES); i++) {
        StagedRace *race = stage(race_of(MODE_SURVIVAL, 2, MAX_SKILL), SIZES[1]);
        skim(race, PASSES[i].seat, PASSES[i].clearance);
        const CloseCall *calls = race->view.hud.close_calls.birds;
        assert_int_equal(calls[PASSES[i].seat].count, PASSES[i].count);
        assert_int_equal(calls[1 - PASSES[i].seat].count, 0);
        const char *text = read_frame(race);
        assert_true(PASSES[i].said == NULL ? strstr(text, "Close!") == NULL : strstr(text, PASSES[i].said) != NULL);
        assert_true((strstr(text, "feather") != NULL) == (i == 0));
        staged_race_destroy(race);
    }
}

TEST(a_crash_is_no_close_call_and_only_the_fallen_have_places) {
    StagedRace *race = stage(race_of(MODE_SURVIVAL, 4, MAX_SKILL), SIZES[0]);
    const Pipe pipe = course_pipe(&race->course, 0);
    fly_to(race, 30);
    race->birds[2].run.bird = bird_at(race->course.rules, pipe.x - 3 * WORLD_UNIT / 2, race->course.rules->top);
    fly_to(race, 200);
    const char *text = read_frame(race);
    assert_int_equal(race->view.hud.close_calls.birds[2].count, 0);
    assert_contains(text, "text 3 left\n");
    assert_contains(text, "text 4.\n");
    assert_null(strstr(text, "text 1.\n"));
    staged_race_destroy(race);
}

TEST(feasts_standings_go_by_pellets_left_whatever_the_score) {
    StagedRace *race = stage(race_of(MODE_FEAST, 2, MAX_SKILL), SIZES[0]);
    race->birds[0].run.score = 2000;
    race->birds[0].run.feast.pellets_left = 31;
    race->birds[1].run.feast.pellets_left = 7;
    fly_to(race, 1);
    const char *text = read_frame(race);
    const char *leader = strstr(text, "text 7\n");
    assert_true(leader != NULL && strstr(leader, "text 31 left\n") != NULL);
    staged_race_destroy(race);
}

static bool row_is_blank(const StagedRace *race, int y, int from, int to) {
    bool blank = true;
    for (int x = from; x < to; x++) {
        blank = blank && staged_race_pixel(race, (Point){(float)x, (float)y}) == BLANK;
    }
    return blank;
}

TEST(the_lap_map_and_the_arrow_point_to_the_last_pellet) {
    StagedRace *race = stage(race_of(MODE_FEAST, 1, MAX_SKILL), SIZES[0]);
    const RaceScene *scene = &race->view.scene;
    const int32_t count = race->course.feast.pellet_count;
    Run run = run_start(&race->course);
    run.feast.pellets_left = 1;
    for (int32_t last = count / 4; last < count; last += count / 2) {
        memset(run.feast.eaten, 0xFF, sizeof run.feast.eaten);
        run.feast.eaten[last / 32] ^= 1U << (uint32_t)(last % 32);
        canvas_fill(race->canvas, race->canvas->layout.whole, (Colour)BLANK << 8U | 0xFFU);
        lap_map_draw(scene, race->canvas, &run, (Area){0, 0, 440, 100});
        lap_map_draw_arrow(scene, race->canvas, &run);
        SDL_RenderPresent(race->renderer);
        uint32_t gold = 0;
        for (int y = 0; y < 100; y++) {
            for (int x = 50; x < 440; x++) {
                const uint32_t pixel = staged_race_pixel(race, (Point){(float)x, (float)y});
                if (pixel >> 16U > 0xE0 && pixel != BLANK && x < 425) {
                    assert_between(x - (30 + 400.0 * last / count), -8, 8);
                    gold++;
                }
            }
        }
        assert_true(gold > 10);
        const Pellet pellet = feast_pellet(&run, &race->course, last);
        const int height = (int)camera_point(&scene->camera, 0, (float)pellet.y / WORLD_UNIT).y;
        assert_true(!row_is_blank(race, height, 1240, 1280) && row_is_blank(race, height + 40, 1240, 1280));
    }
    staged_race_destroy(race);
}

TEST(the_feed_lies_under_the_modes_panel) {
    static const ModeId MODES[] = {MODE_DAILY, MODE_FEAST};
    for (size_t i = 0; i < 2 * SDL_arraysize(MODES); i++) {
        StagedRaceDef def = race_of(MODES[i / 2], 2, MAX_SKILL);
        def.ghosts = MAX_GHOSTS;
        StagedRace *race = stage(def, SIZES[i % 2 * 2]);
        const RaceScene *scene = &race->view.scene;
        Canvas *canvas = race->canvas;
        announce(&race->announcer, (Announcement){.kind = ANNOUNCE_EMOTE, .seat = 1});
        int feed_top = 0;
        canvas_fill(canvas, canvas->layout.whole, (Colour)BLANK << 8U | 0xFFU);
        hud_draw(&race->view.hud, scene, canvas);
        SDL_RenderPresent(race->renderer);
        while (row_is_blank(race, feed_top, 20, 100)) {
            feed_top++;
        }
        canvas_fill(canvas, canvas->layout.whole, (Colour)BLANK << 8U | 0xFFU);
        scene->mode->draw_display(scene, canvas);
        SDL_RenderPresent(race->renderer);
        assert_false(row_is_blank(race, 30, 20, 100));
        assert_between(feed_top, 0, canvas->layout.height * 0.5);
        for (int y = feed_top; y < canvas->layout.height; y++) {
            assert_true(row_is_blank(race, y, 20, 100));
        }
        staged_race_destroy(race);
    }
}

RUN_TESTS(CASE(named_rivals_string_out_behind_and_each_is_where_it_really_flew),
          CASE(a_rival_at_the_back_of_the_line_is_seen_to_fall_within_a_quarter_of_a_second),
          CASE(no_tag_covers_a_gap_ahead_or_the_player_and_rivals_alongside_have_one),
          CASE(a_close_call_counts_once_for_its_own_bird_and_says_how_close),
          CASE(a_crash_is_no_close_call_and_only_the_fallen_have_places),
          CASE(feasts_standings_go_by_pellets_left_whatever_the_score),
          CASE(the_lap_map_and_the_arrow_point_to_the_last_pellet), CASE(the_feed_lies_under_the_modes_panel))
