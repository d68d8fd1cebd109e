#include "client/play/race/rival.h"

#include "common/sim/mode.h"
#include "tests/support/test.h"

static Sighting sighting_of(const Run *run) {
    return (Sighting){.tick = run->tick, .arc = run->bird.arc, .arc_age = run->bird.arc_age, .arc_y = run->bird.arc_y};
}

/* Flies the flaps, and shows the rival only at the ticks in `seen`. Returns its opacity when playback reaches `shown`.
 */
static float opacity_at(const Tick flaps[2], const Tick seen[2], Tick shown) {
    Course course;
    REQUIRE(course_init(&course, setup_new(MODE_SURVIVAL, RULES_CRUISE, 1)));
    Run run = run_start(&course);
    Rival rival = {0};
    while (run.tick < seen[1]) {
        run_step(&run, &course, run.tick == flaps[0] || run.tick == flaps[1]);
        if (run.tick == seen[0] || run.tick == seen[1]) {
            const Sighting sighting = sighting_of(&run);
            rival_sight(&rival, &course, &sighting);
        }
    }
    rival.delay = 30;
    rival.opacity = 1;
    rival_play(&rival, shown + rival.delay, 0);
    return rival.opacity;
}

TEST(a_stretch_between_two_sightings_is_known_when_the_arcs_meet) {
    assert_between(opacity_at((Tick[]){3, 35}, (Tick[]){6, 45}, 20), 1, 1);
}

TEST(a_flap_that_was_never_seen_fades_the_bird) {
    assert_between(opacity_at((Tick[]){10, 35}, (Tick[]){6, 45}, 20), 0, 0);
}

/* In cruise a flap comes back to exactly its height after 29 ticks. */
TEST(a_whole_unseen_flap_is_not_taken_for_a_glide) {
    assert_between(opacity_at((Tick[]){10, 39}, (Tick[]){6, 45}, 20), 0, 0);
}

RUN_TESTS(CASE(a_stretch_between_two_sightings_is_known_when_the_arcs_meet),
          CASE(a_flap_that_was_never_seen_fades_the_bird), CASE(a_whole_unseen_flap_is_not_taken_for_a_glide))
