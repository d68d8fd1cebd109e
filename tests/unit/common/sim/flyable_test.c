/* The search of search.h, on the hardest courses there are: every gap as high or as low as it can be, and Wild's set
 * pieces at their hardest. flyable_slow_test.c tries the pairs of pieces at every phase. */
#include "tests/unit/common/sim/search.h"

/* Two long zigzags, each way up, and then every run of four highs and lows. */
static const char CHAIN[] = "HLHLHLHLHLLHLHLHLHLH"
                            "LLLLHLLHHLHLHHHHLLL";

enum {
    PIPES = sizeof CHAIN - 1,
    SAMPLED_PHASES = 3,
};

typedef struct {
    RulesId rules;
    Length gap;
    int32_t speed_percent; /* of the rules' forward speed */
} Trial;

static Pipe chain_pipe(const Course *course, int32_t index) {
    Pipe pipe = course_plain_pipe(course, index);
    pipe.centre = CHAIN[index % PIPES] == 'H' ? course->rules->highest_centre : course->rules->lowest_centre;
    return pipe;
}

static bool can_be_flown(Trial trial) {
    Rules rules = *rules_latest(trial.rules);
    rules.set_pieces = false;
    rules.gap = trial.gap;
    rules.forward_speed = rules.forward_speed * trial.speed_percent / 100;
    Mode mode = SURVIVAL_MODE;
    mode.pipe = chain_pipe;
    return search_flies(&(Course){.mode = &mode, .rules = &rules}, PIPES);
}

TEST(chains_of_extreme_gaps_can_be_flown_at_the_narrowest_gap) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        assert_true(can_be_flown((Trial){id, rules_latest(id)->narrowest_gap, .speed_percent = 100}));
    }
}

TEST(and_at_sprints_top_speed) {
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        assert_true(can_be_flown((Trial){id, rules_latest(id)->gap, .speed_percent = TOP_SPEED_PERCENT}));
    }
}

TEST(the_search_fails_at_a_gap_that_is_too_narrow) {
    assert_false(can_be_flown((Trial){RULES_CLASSIC, WORLD_UNIT * 180 / 100, .speed_percent = 100}));
    assert_false(can_be_flown((Trial){RULES_CRUISE, WORLD_UNIT * 140 / 100, .speed_percent = 100}));
}

TEST(the_search_fails_at_a_speed_that_is_too_high) {
    assert_false(can_be_flown((Trial){RULES_CLASSIC, rules_latest(RULES_CLASSIC)->gap, .speed_percent = 400}));
}

TEST(every_set_piece_can_be_flown_at_every_phase) {
    for (PieceId kind = PIECE_NONE + 1; kind < PIECE_COUNT; kind++) {
        for (Tick phase = 0; phase < PIPE_PERIOD; phase++) {
            assert_pieces_can_be_flown(kind, PIECE_NONE, phase);
        }
    }
}

TEST(every_pair_of_set_pieces_can_be_flown_at_a_sample_of_phases) {
    Random dice = {1};
    for (PieceId first = PIECE_NONE + 1; first < PIECE_COUNT; first++) {
        for (PieceId second = PIECE_NONE + 1; second < PIECE_COUNT; second++) {
            for (int32_t i = 0; i < SAMPLED_PHASES; i++) {
                assert_pieces_can_be_flown(first, second, random_between(&dice, 0, PIPE_PERIOD - 1));
            }
        }
    }
}

RUN_TESTS(CASE(every_set_piece_can_be_flown_at_every_phase),
          CASE(every_pair_of_set_pieces_can_be_flown_at_a_sample_of_phases),
          CASE(chains_of_extreme_gaps_can_be_flown_at_the_narrowest_gap), CASE(and_at_sprints_top_speed),
          CASE(the_search_fails_at_a_gap_that_is_too_narrow), CASE(the_search_fails_at_a_speed_that_is_too_high))
