/* A search over inputs, on the hardest course there is: every gap as high or as low as it can be. It steps the real
 * simulation, so a flight that it finds is a proof. It merges near states, so finding none is only strong evidence. */
#include <stdlib.h>

#include "tests/unit/common/sim/fixtures.h"

/* Two long zigzags, each way up, and then every run of four highs and lows. */
static const char CHAIN[] = "HLHLHLHLHLLHLHLHLHLH"
                            "LLLLHLLHHLHLHHHHLLL";

enum {
    PIPES = sizeof CHAIN - 1,
    REST = TICKS_PER_SECOND / 6, /* the fewest ticks from one flap to the next */
    HEIGHT_STEP = WORLD_UNIT / 100,
    HEIGHTS = 1024,
    AGES = 64,
};

typedef struct {
    RulesId rules;
    Length gap;
    int32_t speed_percent; /* of the rules' forward speed */
} Trial;

typedef struct {
    Run run;
    Tick since_flap;
    uint32_t tried; /* of the two inputs: not flapping, then flapping */
} Node;

static Pipe chain_pipe(const Course *course, int32_t index) {
    Pipe pipe = course_plain_pipe(course, index);
    pipe.centre = CHAIN[index % PIPES] == 'H' ? course->rules->highest_centre : course->rules->lowest_centre;
    return pipe;
}

/* `seen` has a bit for each age, at each height, on each tick. */
static bool first_visit(uint64_t *seen, const Node *node, const Rules *rules) {
    const Length height = (node->run.bird.y - rules->ground) / HEIGHT_STEP;
    REQUIRE(height >= 0 && height < HEIGHTS);
    uint64_t *ages = &seen[node->run.tick * HEIGHTS + height];
    const uint64_t bit = UINT64_C(1) << (uint32_t)min_i32(node->since_flap, AGES - 1);
    const bool first = (*ages & bit) == 0;
    *ages |= bit;
    return first;
}

/* Depth first. When it reaches `goal`, `input` is the way there. */
static bool search(const Course *course, Tick goal, InputLog *input) {
    uint64_t *seen = calloc((size_t)(goal + 1) * HEIGHTS, sizeof *seen);
    Node *path = calloc((size_t)goal + 1, sizeof *path);
    REQUIRE(seen != NULL && path != NULL);
    path[0] = (Node){.run = run_start(course), .since_flap = REST};
    Tick tick = 0;
    while (tick >= 0 && tick < goal) {
        Node *node = &path[tick];
        if (node->tried == (node->since_flap >= REST ? 2U : 1U)) {
            tick--;
            continue;
        }
        const bool flap = node->tried++ == 1;
        Node next = {.run = node->run};
        const RunEvents events = run_step(&next.run, course, flap);
        next.since_flap = (events & RUN_FLAPPED) != 0 ? 1 : node->since_flap + 1;
        if (bird_alive(&next.run.bird) && first_visit(seen, &next, course->rules)) {
            input_log_set(input, tick, flap);
            path[++tick] = next;
        }
    }
    free(seen);
    free(path);
    return tick == goal;
}

static void check_flight(const Course *course, const InputLog *input, Tick goal) {
    Run run = run_start(course);
    run_fly(&run, course, input, goal);
    assert_int_equal(run.bird.state, BIRD_FLYING);
    assert_int_equal(run.score, PIPES);
    for (Tick tick = input_log_next(input, 0, goal); tick < goal; tick = input_log_next(input, tick + 1, goal)) {
        assert_int_equal(input_log_next(input, tick + 1, tick + REST), tick + REST);
    }
}

static bool can_be_flown(Trial trial) {
    Rules rules = *rules_latest(trial.rules);
    rules.gap = trial.gap;
    rules.forward_speed = rules.forward_speed * trial.speed_percent / 100;
    Mode mode = SURVIVAL_MODE;
    mode.pipe = chain_pipe;
    const Course course = {.mode = &mode, .rules = &rules};
    const Tick goal = (course_pipe(&course, PIPES - 1).x + rules.pipe_spacing / 2) / rules.forward_speed;
    InputLog input = {0};
    const bool found = search(&course, goal, &input);
    if (found) {
        check_flight(&course, &input, goal);
    }
    return found;
}

TEST(chains_of_extreme_gaps_can_be_flown_at_the_narrowest_gap) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        assert_true(can_be_flown((Trial){id, rules_latest(id)->narrowest_gap, .speed_percent = 100}));
    }
}

TEST(and_at_sprints_top_speed) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        assert_true(can_be_flown(
            (Trial){id, rules_latest(id)->gap, .speed_percent = 100 * (PACE_STEPS + SPRINT_FULL_BOOST) / PACE_STEPS}));
    }
}

TEST(the_search_fails_at_a_gap_that_is_too_narrow) {
    assert_false(can_be_flown((Trial){RULES_CLASSIC, WORLD_UNIT * 180 / 100, .speed_percent = 100}));
    assert_false(can_be_flown((Trial){RULES_CRUISE, WORLD_UNIT * 140 / 100, .speed_percent = 100}));
}

TEST(the_search_fails_at_a_speed_that_is_too_high) {
    assert_false(can_be_flown((Trial){RULES_CLASSIC, rules_latest(RULES_CLASSIC)->gap, .speed_percent = 400}));
}

RUN_TESTS(CASE(chains_of_extreme_gaps_can_be_flown_at_the_narrowest_gap), CASE(and_at_sprints_top_speed),
          CASE(the_search_fails_at_a_gap_that_is_too_narrow), CASE(the_search_fails_at_a_speed_that_is_too_high))
