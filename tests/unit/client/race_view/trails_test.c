#include "client/gfx/pipes.h"
#include "tests/support/test.h"
#include "tests/unit/client/race_view/staged_race.h"

#define STEP MILLISECONDS(20)

static StagedRace *fly(bool reduced_motion) {
    Error error;
    StagedRace *race =
        staged_race_create((StagedRaceDef){RULES_CLASSIC, 5, 40, 90, MAX_RUN_TICKS, MODE_SURVIVAL, 0}, &error);
    REQUIRE(race != NULL);
    race->sight.reduced_motion = reduced_motion;
    for (Micros done = 0; done < SECONDS(5); done += STEP) {
        staged_race_fly(race, STEP);
        staged_race_update(race, STEP);
    }
    return race;
}

TEST(only_a_few_birds_of_a_crowd_leave_a_trail_and_none_with_reduced_motion) {
    for (int calm = 0; calm < 2; calm++) {
        StagedRace *race = fly(calm == 1);
        const TrailStep *oldest = &race->view.trails.steps[TRAIL_LENGTH - 1];
        assert_int_equal(oldest->count, calm == 1 ? 0 : TRAILED_BIRDS);
        assert_int_equal(oldest->marks[0].followed, calm == 0);
        staged_race_destroy(race);
    }
}

/* Whether a mark there changes the picture. */
static bool mark_shows(StagedRace *race, float x, float y) {
    const Point at = camera_point(&race->view.scene.camera, x, y);
    race->view.trails = (Trails){0};
    staged_race_draw(race, 0);
    const uint32_t without = staged_race_pixel(race, at);
    race->view.trails.steps[0] = (TrailStep){1, {{ART_TRAIL_HEARTS, true, x, y}}};
    staged_race_draw(race, 0);
    return staged_race_pixel(race, at) != without;
}

TEST(a_trail_shows_in_a_gap_and_goes_behind_a_pipe) {
    StagedRace *race = fly(false);
    const Pipe pipe = course_pipe(&race->course, 1);
    const float x = (float)pipe.x / WORLD_UNIT;
    const float centre = (float)pipe.centre / WORLD_UNIT;
    assert_true(mark_shows(race, x, centre));
    assert_false(mark_shows(race, x, centre - (float)pipe.gap / WORLD_UNIT / 2 - 0.2F));
    staged_race_destroy(race);
}

RUN_TESTS(CASE(only_a_few_birds_of_a_crowd_leave_a_trail_and_none_with_reduced_motion),
          CASE(a_trail_shows_in_a_gap_and_goes_behind_a_pipe))
