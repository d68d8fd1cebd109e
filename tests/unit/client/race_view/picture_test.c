#include "client/gfx/pipes.h"
#include "tests/support/test.h"

#include <math.h>

#include "client/race_view/scene/badges.h"
#include "tests/unit/client/race_view/allocations.h"
#include "tests/unit/client/race_view/staged_race.h"

#define STEP MILLISECONDS(20)

static StagedRace *stage(RulesId rules, uint32_t birds, Tick own_last_flap) {
    Error error;
    StagedRace *race =
        staged_race_create((StagedRaceDef){rules, 5, birds, 20, own_last_flap, MODE_SURVIVAL, 0}, &error);
    REQUIRE(race != NULL);
    return race;
}

static void advance(StagedRace *race, Micros span, Micros step) {
    for (Micros done = 0; done < span; done += step) {
        staged_race_fly(race, step);
        staged_race_update(race, step);
    }
}

TEST(a_race_of_200_neither_allocates_nor_rasterises_once_prepared) {
    StagedRace *race = stage(RULES_CLASSIC, MAX_BIRDS, 330);
    const uint64_t at_first = allocations_so_far();
    assert_false(staged_race_draw(race, 10));
    assert_true(staged_race_draw(race, 10000));
    const uint64_t allocations = allocations_so_far();
    const uint64_t rasterised = race->canvas->rasterised;
    assert_true(allocations - at_first > rasterised);
    for (uint32_t frame = 0; frame < 130; frame++) {
        announce(&race->announcer,
                 (Announcement){.kind = ANNOUNCE_EMOTE, .value = (int32_t)frame % EMOTE_COUNT, .seat = frame});
        advance(race, MILLISECONDS(90), MILLISECONDS(90));
        staged_race_draw(race, 10);
    }
    assert_true(race->view.hud.score.best && !race->view.scene.followed->own);
    assert_int_equal(race->canvas->rasterised - rasterised, 0);
    assert_int_equal(allocations_so_far() - allocations, 0);
    staged_race_destroy(race);
}

TEST(preloading_keeps_to_its_budget) {
    StagedRace *race = stage(RULES_CRUISE, 1, 0);
    assert_false(race_view_preload(race->canvas, race->course.rules, 7));
    assert_int_equal(race->canvas->rasterised, 7);
    staged_race_destroy(race);
}

TEST(names_never_pile_up_and_the_leading_rival_has_one) {
    StagedRace *race = stage(RULES_CLASSIC, MAX_BIRDS, MAX_RUN_TICKS);
    const RaceView *view = &race->view;
    for (int frame = 0; frame < 500; frame++) {
        advance(race, STEP, STEP);
        bool leader_named = false;
        for (uint32_t i = 0; i < view->tags.count; i++) {
            leader_named = leader_named || view->tags.items[i].seat == race->frame.birds[1].seat;
            for (uint32_t j = 0; j < i; j++) {
                const Area a = view->tags.items[i].area;
                const Area b = view->tags.items[j].area;
                assert_true(fabsf(a.y - b.y) >= a.height || fabsf(a.x - b.x) >= a.width);
            }
        }
        assert_true(leader_named);
    }
    staged_race_destroy(race);
}

TEST(the_fallen_watch_the_leader_and_can_cycle_through_the_rest) {
    StagedRace *race = stage(RULES_CLASSIC, 4, 0);
    for (uint32_t seat = 1; seat < 4; seat++) {
        race->birds[seat].pilot = autopilot_new(MAX_SKILL, seat);
    }
    advance(race, SECONDS(7), STEP);
    assert_int_equal(race->view.scene.followed_seat, 1);
    static const struct {
        int step;
        uint32_t seat;
    } TURNS[] = {{1, 2}, {1, 3}, {1, 1}, {-1, 3}};
    for (size_t i = 0; i < SDL_arraysize(TURNS); i++) {
        race_scene_watch(&race->view.scene, TURNS[i].step);
        advance(race, STEP, STEP);
        assert_int_equal(race->view.scene.followed_seat, TURNS[i].seat);
    }
    staged_race_destroy(race);
}

TEST(the_world_stops_for_a_crashed_bird_and_shakes_only_if_it_may) {
    for (int calm = 0; calm < 2; calm++) {
        StagedRace *race = stage(RULES_CLASSIC, 1, 0);
        race->sight.reduced_motion = calm == 1;
        while (race->frame.own->pose.arc != ARC_FALL) {
            advance(race, STEP, STEP);
        }
        const double x = race->view.scene.camera.x;
        assert_true((race->view.scene.camera.shake.x == 0) == (calm == 1));
        advance(race, SECONDS(1), STEP);
        assert_between(race->view.scene.camera.x, x, x);
        assert_between(race->view.scene.camera.shake.x, 0, 0);
        staged_race_destroy(race);
    }
}

TEST(the_picture_is_the_same_at_30_and_240_frames_a_second) {
    Point birds[2];
    float tags[2];
    for (int fast = 0; fast < 2; fast++) {
        StagedRace *race = stage(RULES_CLASSIC, 2, MAX_RUN_TICKS);
        advance(race, 33336L * 140, fast == 1 ? 4167 : 33336);
        birds[fast] = race_bird_point(&race->view.scene, race->frame.own);
        assert_int_equal(race->view.tags.count, 1);
        tags[fast] = race->view.tags.items[0].area.y;
        staged_race_destroy(race);
    }
    assert_between(birds[0].y - birds[1].y, -0.01, 0.01);
    assert_between(tags[0] - tags[1], -6, 6);
}

static bool changed_by_course(StagedRace *race, const Camera *camera, Point at) {
    canvas_fill(race->canvas, race->canvas->layout.whole, 0xFF00FFFFU);
    pipes_draw(race->canvas, camera, &race->course, 0);
    SDL_RenderPresent(race->renderer);
    return staged_race_pixel(race, at) != 0xFF00FF;
}

TEST(all_that_kills_is_drawn) {
    for (int id = 0; id < RULES_COUNT; id++) {
        StagedRace *race = stage((RulesId)id, 1, 0);
        const Rules *rules = race->course.rules;
        const Pipe pipe = course_pipe(&race->course, 1);
        const Camera camera = camera_at(rules, (double)pipe.x / WORLD_UNIT);
        for (int corner = 0; corner < 4; corner++) {
            const double x = pipe.x + (corner % 2 - 0.5) * rules->pipe_width;
            const float y = (float)pipe.centre + (corner < 2 ? 0.5F : -0.5F) * (float)pipe.gap;
            const Point at = camera_point(&camera, x / WORLD_UNIT, y / WORLD_UNIT);
            assert_true(changed_by_course(race, &camera, (Point){at.x, at.y + (corner < 2 ? -1.0F : 1.0F)}));
            assert_false(changed_by_course(race, &camera, (Point){at.x, at.y + (corner < 2 ? 2.0F : -2.0F)}));
        }
        /* No bird fits between two thorns. */
        const float top = camera_point(&camera, 0, (float)rules->top / WORLD_UNIT).y;
        bool thorn = false;
        for (int x = 200; x < 220; x++) {
            thorn = thorn || changed_by_course(race, &camera, (Point){(float)x, top + 1});
        }
        assert_true(thorn == rules->top_crashes);
        staged_race_destroy(race);
    }
}

/* How far beyond the bird the first pipe's near side is, when it first shows in the window's last column. */
static double distance_seen(StagedRace *race, int width, int height) {
    staged_race_resize(race, width, height);
    race->canvas->layout = race->view.scene.view;
    const Rules *rules = race->course.rules;
    const double near_side = (course_pipe(&race->course, 0).x - rules->pipe_width / 2.0) / WORLD_UNIT;
    double seen = 0;
    double unseen = 32;
    while (unseen - seen > 0.01) {
        const double distance = (seen + unseen) / 2;
        const Camera camera = camera_at(rules, near_side - distance);
        const SDL_Point foot = canvas_point(race->canvas, (Point){0, WORLD_GROUND_Y - 4});
        bool shows = false;
        changed_by_course(race, &camera, (Point){0, 0});
        for (int x = 0; x < width; x++) {
            shows = shows || staged_race_pixel(race, (Point){(float)x, (float)foot.y}) != 0xFF00FF;
        }
        *(shows ? &seen : &unseen) = distance;
    }
    race->canvas->layout = race->sight.layout;
    return seen;
}

TEST(every_window_shows_six_units_ahead_and_none_more_than_16_by_9) {
    static const SDL_Point SIZES[] = {{360, 640}, {390, 844}, {600, 600}, {800, 600},
                                      {640, 360}, {844, 390}, {1280, 360}};
    for (int id = 0; id < RULES_COUNT; id++) {
        StagedRace *race = stage((RulesId)id, 1, 0);
        const double usual = distance_seen(race, 1280, 720);
        assert_between(usual, 10.7, 12);
        for (size_t i = 0; i < SDL_arraysize(SIZES); i++) {
            assert_between(distance_seen(race, SIZES[i].x, SIZES[i].y), 6, usual + 0.03); /* a pixel's rounding */
        }
        staged_race_destroy(race);
    }
}

static uint32_t count_undrawn(StagedRace *race) {
    const Layout *layout = &race->canvas->layout;
    uint32_t count = 0;
    canvas_fill(race->canvas, layout->whole, 0xFF00FFFFU);
    staged_race_draw(race, 0);
    for (int y = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++) {
            count += staged_race_pixel(race, (Point){(float)x, (float)y}) == 0xFF00FF ? 1 : 0;
        }
    }
    return count;
}

TEST(a_turned_phone_has_no_bars_and_gets_its_images_back_a_slice_at_a_time) {
    static const SDL_Point SIZES[] = {{390, 844}, {844, 390}, {1280, 360}};
    StagedRace *race = stage(RULES_CLASSIC, 1, MAX_RUN_TICKS);
    advance(race, SECONDS(5), STEP);
    for (size_t i = 0; i < SDL_arraysize(SIZES); i++) {
        staged_race_resize(race, SIZES[i].x, SIZES[i].y);
        race->canvas->scenery_limit = 0;
        assert_int_equal(count_undrawn(race), 0);
        const uint64_t without_scenery = race->canvas->rasterised;
        race->canvas->scenery_limit = race->canvas->made_this_frame + 1;
        staged_race_draw(race, 0);
        assert_int_equal(race->canvas->rasterised - without_scenery, 1);

        race->canvas->scenery_limit = INT64_MAX;
        assert_true(staged_race_draw(race, 10000));
        const uint64_t prepared = race->canvas->rasterised;
        advance(race, SECONDS(2), STEP);
        assert_int_equal(count_undrawn(race), 0);
        assert_int_equal(race->canvas->rasterised, prepared);
    }
    staged_race_destroy(race);
}

RUN_TESTS(CASE(every_window_shows_six_units_ahead_and_none_more_than_16_by_9),
          CASE(a_turned_phone_has_no_bars_and_gets_its_images_back_a_slice_at_a_time),
          CASE(a_race_of_200_neither_allocates_nor_rasterises_once_prepared), CASE(preloading_keeps_to_its_budget),
          CASE(names_never_pile_up_and_the_leading_rival_has_one),
          CASE(the_fallen_watch_the_leader_and_can_cycle_through_the_rest),
          CASE(the_world_stops_for_a_crashed_bird_and_shakes_only_if_it_may),
          CASE(the_picture_is_the_same_at_30_and_240_frames_a_second), CASE(all_that_kills_is_drawn))
