#include "common/sim/collision.h"
#include "common/sim/modes/restart.h"
#include "common/sim/set_pieces.h"
#include "tests/unit/common/sim/fixtures.h"

enum {
    HAIR = WORLD_UNIT / 500,
};

/* The second pipe of the course's first piece of that kind. */
static Pipe find(const Course *course, PieceId kind) {
    int32_t index = 0;
    while (course_pipe(course, index).piece != kind) {
        index++;
    }
    return course_pipe(course, index + 1);
}

static bool hits_at(const Course *course, Length x, Length y, Tick tick) {
    const Bird bird = bird_at(course->rules, x, y);
    const Pipe pipe = course_pipe_ahead(course, x);
    return course_hits(course, &pipe, &bird, tick);
}

static void assert_just_fits(const Course *course, Opening opening, int32_t side, Tick tick) {
    const Length x = (opening.left + opening.right) / 2;
    const Length edge = opening.centre + side * (opening.gap - course->rules->bird_height) / 2;
    assert_false(hits_at(course, x, edge - side * HAIR, tick));
    assert_true(hits_at(course, x, edge + side * HAIR, tick));
}

TEST(a_course_is_pieces_of_three_to_six_pipes_with_plain_ones_between_and_every_kind_before_any_again) {
    for (uint64_t seed = 0; seed < 50; seed++) {
        const Course course = survival(RULES_WILD, seed);
        uint32_t kinds = 0;
        int32_t index = 0;
        for (int32_t number = 0; number < PIECE_COUNT - 1; number++) {
            assert_int_equal(course_pipe(&course, index).piece, PIECE_NONE);
            while (course_pipe(&course, index).piece == PIECE_NONE) {
                index++;
            }
            const Pipe first = course_pipe(&course, index);
            while (course_pipe(&course, index).piece == first.piece) {
                index++;
            }
            assert_between(index - first.index, 3, 6);
            kinds |= 1U << (uint32_t)first.piece;
        }
        assert_int_equal(kinds, (1U << PIECE_COUNT) - 2);
        assert_int_equal(course_pipe(&course, SPRINT_PIPES - 1).piece, PIECE_NONE);
    }
}

TEST(pieces_get_harder_along_the_course) {
    const Course course = course_of(MODE_SPRINT, RULES_WILD, 1);
    Pipe early = {0};
    Pipe late = {0};
    for (int32_t index = 0; index < 120; index++) {
        const Pipe pipe = course_pipe(&course, index);
        early = pipe.piece == PIECE_GATES && early.slide == 0 ? pipe : early;
        late = pipe.piece == PIECE_GATES ? pipe : late;
    }
    assert_true(abs_i32(late.slide) > abs_i32(early.slide) && late.gap < early.gap);
}

TEST(no_gap_is_ever_narrower_than_the_rules_allow_or_leaves_the_sky) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        const Course course = course_of(seed % 2 == 0 ? MODE_SURVIVAL : MODE_SPRINT, RULES_WILD, seed);
        const Rules *rules = course.rules;
        for (int32_t index = 0; index < 150; index++) {
            const Pipe pipe = course_pipe(&course, index);
            for (Tick tick = 0; tick < PIPE_PERIOD; tick++) {
                const Opening opening = pipe_opening(&pipe, rules, tick);
                assert_true(opening.gap >= rules->narrowest_gap);
                assert_between(opening.centre, rules->ground + opening.gap / 2.0, rules->top - opening.gap / 2.0);
            }
        }
    }
}

TEST(gates_slide_and_jaws_gape_smoothly_and_hit_where_they_are_on_that_tick) {
    const Course course = survival(RULES_WILD, 3);
    for (PieceId kind = PIECE_GATES; kind <= PIECE_JAWS; kind++) {
        const Pipe pipe = find(&course, kind);
        Length travel = 0;
        for (Tick tick = -PIPE_PERIOD; tick < 0; tick++) {
            const Opening was = pipe_opening(&pipe, course.rules, tick - 1);
            const Opening is = pipe_opening(&pipe, course.rules, tick);
            const Length moved = abs_i32(is.centre - was.centre) + abs_i32(is.gap - was.gap);
            assert_between(moved, 0, WORLD_UNIT / 20.0);
            travel += moved;
            assert_just_fits(&course, is, 1, tick + PIPE_PERIOD);
            assert_just_fits(&course, is, -1, tick + PIPE_PERIOD);
        }
        assert_true(travel > 2 * WORLD_UNIT);
    }
}

TEST(a_fork_has_two_gaps_and_the_ring_is_in_the_narrow_one) {
    const Course course = course_of(MODE_SPRINT, RULES_WILD, 4);
    const Pipe pipe = find(&course, PIECE_FORK);
    const Opening narrow = pipe_opening(&pipe, course.rules, 0);
    const Opening wide = pipe_other_opening(&pipe, course.rules);
    const int32_t side = pipe.fork > 0 ? 1 : -1;
    assert_true(narrow.gap < wide.gap);
    assert_just_fits(&course, narrow, side, 0);
    assert_just_fits(&course, wide, -side, 0);
    Run run = {.bird = bird_at(course.rules, pipe.x - 1, narrow.centre), .pipe = pipe, .passed = pipe.index};
    Run other = run;
    other.bird.y = wide.centre;
    assert_int_equal(run_step(&run, &course, PRESS_NONE), RUN_SCORED | RUN_RING);
    assert_int_equal(run_step(&other, &course, PRESS_NONE), RUN_SCORED | RUN_RING_MISSED);
}

TEST(a_ring_rides_with_its_gate) {
    const Course course = course_of(MODE_SPRINT, RULES_WILD, 5);
    const Pipe pipe = find(&course, PIECE_GATES);
    for (Tick tick = 0; tick < PIPE_PERIOD; tick++) {
        const Bird bird = bird_at(course.rules, pipe.x - 1, pipe_opening(&pipe, course.rules, tick + 1).centre);
        Run run = {.tick = tick, .bird = bird, .pipe = pipe, .passed = pipe.index};
        run_step(&run, &course, PRESS_NONE);
        assert_int_equal(run.sprint.nearness, 100);
    }
}

TEST(no_pellet_is_inside_a_pipe_at_any_phase) {
    uint32_t in_gates = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Course course;
        REQUIRE(course_init(&course, setup_new(MODE_FEAST, RULES_WILD, seed)));
        Run run = run_start(&course);
        for (int32_t number = 0; number < course.feast.pellet_count; number++) {
            const Pipe pipe = course_pipe_ahead(&course, feast_pellet(&run, &course, number).x);
            for (run.tick = 0; run.tick < PIPE_PERIOD; run.tick++) {
                const Pellet pellet = feast_pellet(&run, &course, number);
                const Opening gap = pipe_opening(&pipe, course.rules, run.tick);
                if (pellet.x >= gap.left && pellet.x <= gap.right) {
                    assert_true(abs_i32(pellet.y - gap.centre) < gap.gap / 2);
                    in_gates += pipe.piece == PIECE_GATES ? 1 : 0;
                }
            }
        }
    }
    assert_true(in_gates > 0);
}

TEST(a_tunnel_has_walls_all_the_way) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        const Course course = course_of(MODE_SPRINT, RULES_WILD, seed);
        const Pipe pipe = find(&course, PIECE_TUNNEL);
        for (Length x = pipe.x - course.rules->pipe_spacing; x < pipe.x + course.rules->pipe_spacing; x += 1000) {
            assert_true(hits_at(&course, x, course.rules->ground + WORLD_UNIT / 2, 0));
            assert_true(hits_at(&course, x, course.rules->top, 0));
        }
    }
}

TEST(a_restart_in_a_set_piece_has_room_for_an_early_flap) {
    for (int32_t i = 0; i < 20 * (PIECE_COUNT - 1); i++) {
        const Course course = course_of(MODE_SPRINT, RULES_WILD, (uint64_t)i);
        const Pipe pipe = find(&course, (PieceId)(1 + i % (PIECE_COUNT - 1)));
        Run run = {.bird = {.state = BIRD_DOWN, .arc_age = RESTART_TICKS}, .passed = pipe.index};
        assert_int_equal(restart_when_due(&run, &course), RUN_RESTARTED);
        for (Tick tick = 0; tick < 32; tick++) {
            assert_false(run_step(&run, &course, tick == 4) & RUN_CRASHED);
        }
    }
}

static Bird flap_towards(const Course *course, Pipe pipe) {
    Bird bird = bird_at(course->rules, pipe.x - 3 * WORLD_UNIT, 0);
    bird_flap(&bird, course->rules);
    for (Tick tick = 0; tick < 15; tick++) {
        course_move(course, &pipe, &bird);
    }
    bird.x -= pipe.x;
    return bird;
}

TEST(the_wind_lifts_presses_or_hurries_a_flying_bird) {
    const Course course = survival(RULES_WILD, 6);
    const Bird calm = flap_towards(&course, course_pipe(&course, 1));
    assert_true(flap_towards(&course, find(&course, PIECE_UPDRAFT)).y > calm.y + WORLD_UNIT / 4);
    assert_true(flap_towards(&course, find(&course, PIECE_DOWNDRAFT)).y < calm.y - WORLD_UNIT / 4);
    assert_true(flap_towards(&course, find(&course, PIECE_TAILWIND)).x > calm.x + WORLD_UNIT / 3);
}

TEST(where_a_bird_will_be_is_foretold_through_a_tailwind) {
    const Course course = survival(RULES_WILD, 7);
    Run run = run_start(&course);
    run_step(&run, &course, PRESS_FLAP);
    const Run start = run;
    for (Tick ticks = 1; ticks < 90 * TICKS_PER_SECOND; ticks++) {
        course_move(&course, &run.pipe, &run.bird);
        assert_int_equal(course_x_after(&course, start.pipe, &start.bird, ticks), run.bird.x);
    }
}

TEST(in_feast_spooks_are_frozen_for_a_fifth_of_the_time_at_most_and_the_trail_never_runs_dry) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        const Course course = course_of(MODE_FEAST, RULES_WILD, seed);
        Autopilot pilot = autopilot_new(bot_level_skill((BotLevel)(seed % BOT_LEVEL_COUNT)), seed);
        Tick frozen = 0;
        Run run = run_start(&course);
        while (run.end == END_NONE) {
            run_step(&run, &course, autopilot_press(&pilot, &run, &course));
            frozen += run.feast.frozen_for > 0 ? 1 : 0;
            int32_t next = run.feast.pellets_passed;
            while (run.feast.pellets_left > 0 && feast_pellet(&run, &course, next).eaten) {
                next++;
            }
            assert_between(next - run.feast.pellets_passed, 0, 2 * course.rules->feast.pellets_per_pipe);
        }
        assert_true(frozen * 5 <= run.tick);
    }
}

RUN_TESTS(CASE(a_course_is_pieces_of_three_to_six_pipes_with_plain_ones_between_and_every_kind_before_any_again),
          CASE(pieces_get_harder_along_the_course),
          CASE(no_gap_is_ever_narrower_than_the_rules_allow_or_leaves_the_sky),
          CASE(gates_slide_and_jaws_gape_smoothly_and_hit_where_they_are_on_that_tick),
          CASE(a_fork_has_two_gaps_and_the_ring_is_in_the_narrow_one), CASE(a_ring_rides_with_its_gate),
          CASE(no_pellet_is_inside_a_pipe_at_any_phase), CASE(a_tunnel_has_walls_all_the_way),
          CASE(a_restart_in_a_set_piece_has_room_for_an_early_flap),
          CASE(the_wind_lifts_presses_or_hurries_a_flying_bird),
          CASE(where_a_bird_will_be_is_foretold_through_a_tailwind),
          CASE(in_feast_spooks_are_frozen_for_a_fifth_of_the_time_at_most_and_the_trail_never_runs_dry))
