#include "tests/unit/common/sim/search.h"

#include <string.h>

#include "common/sim/set_pieces.h"

enum {
    REST = TICKS_PER_SECOND / 6, /* the fewest ticks from one flap to the next */
    HEIGHT_STEP = WORLD_UNIT / 100,
    HEIGHTS = 1024,
    AGES = 64,
    MAX_TICKS = 8000,
    MAX_TRIAL_PIPES = 16,
};

typedef struct {
    Run run;
    Tick since_flap;
    uint32_t tried; /* of the two inputs */
} Node;

static Node path[MAX_TICKS];
static uint64_t seen[MAX_TICKS][HEIGHTS]; /* a bit for each age, at each height, on each tick */

static bool first_visit(const Node *node, const Rules *rules) {
    const Length height = (node->run.bird.y - rules->ground) / HEIGHT_STEP;
    REQUIRE(height >= 0 && height < HEIGHTS && node->run.tick < MAX_TICKS);
    uint64_t *ages = &seen[node->run.tick][height];
    const uint64_t bit = UINT64_C(1) << (uint32_t)min_i32(node->since_flap, AGES - 1);
    const bool first = (*ages & bit) == 0;
    *ages |= bit;
    return first;
}

/* The likelier input is tried first, which only saves time. */
static bool next_input(Node *node, const Rules *rules) {
    const Run *run = &node->run;
    const bool low = run->bird.y < pipe_aim(&run->pipe, rules, &run->bird, run->tick) - bird_flap_height(rules) / 2;
    return (node->tried++ == 0) == (low && node->since_flap >= REST);
}

/* Depth first. Returns the tick on which the last pipe is left behind, with `input` the way there, or -1. */
static Tick search(const Course *course, int32_t pipes, InputLog *input) {
    path[0] = (Node){.run = run_start(course), .since_flap = REST};
    Tick tick = 0;
    Tick furthest = 0;
    while (tick >= 0 && path[tick].run.pipe.index < pipes) {
        Node *node = &path[tick];
        if (node->tried == (node->since_flap >= REST ? 2U : 1U)) {
            tick--;
            continue;
        }
        const bool flap = next_input(node, course->rules);
        Node next = {.run = node->run};
        const RunEvents events = run_step(&next.run, course, flap);
        next.since_flap = (events & RUN_FLAPPED) != 0 ? 1 : node->since_flap + 1;
        if (bird_alive(&next.run.bird) && first_visit(&next, course->rules)) {
            input_log_set(input, tick, flap);
            path[++tick] = next;
            furthest = max_i32(furthest, tick);
        }
    }
    memset(seen, 0, (size_t)(furthest + 1) * sizeof seen[0]);
    return tick;
}

bool search_flies(const Course *course, int32_t pipes) {
    InputLog input = {0};
    const Tick goal = search(course, pipes, &input);
    if (goal < 0) {
        return false;
    }
    Run run = run_start(course);
    run_fly(&run, course, &input, goal);
    assert_int_equal(run.bird.state, BIRD_FLYING);
    assert_int_equal(run.score, pipes);
    for (Tick tick = input_log_next(&input, 0, goal); tick < goal; tick = input_log_next(&input, tick + 1, goal)) {
        assert_int_equal(input_log_next(&input, tick + 1, tick + REST), tick + REST);
    }
    return true;
}

static Pipe trial_pipes[MAX_TRIAL_PIPES];

static Pipe trial_pipe(const Course *course, int32_t index) {
    (void)course;
    return trial_pipes[index];
}

/* Returns how many pipes there are to fly. The plain ones are as high or as low as they can be. */
static int32_t lay_trial(const Rules *rules, const SetPiece pieces[2], Random *dice) {
    const int32_t end = pieces[1].kind == PIECE_NONE ? pieces[1].first : pieces[1].first + pieces[1].count + 1;
    const SetPiece beyond = {.first = MAX_TRIAL_PIPES};
    for (int32_t i = 0; i < MAX_TRIAL_PIPES; i++) {
        const SetPiece *piece = i < pieces[0].first + pieces[0].count ? &pieces[0] : &pieces[1];
        const Pipe plain = {.index = i,
                            .x = rules->first_pipe_x + i * rules->pipe_spacing,
                            .centre = random_between(dice, 0, 1) == 0 ? rules->lowest_centre : rules->highest_centre,
                            .gap = rules->gap};
        trial_pipes[i] = set_piece_shape(i < end - 1 ? piece : &beyond, rules, plain);
        trial_pipes[i].gap = max_i32(trial_pipes[i].gap, rules->narrowest_gap);
    }
    return end;
}

void assert_pieces_can_be_flown(PieceId first, PieceId second, Tick phase) {
    Random dice = random_for((uint64_t)first * PIECE_COUNT + second, (uint64_t)phase);
    Mode mode = SURVIVAL_MODE;
    mode.pipe = trial_pipe;
    for (int32_t variant = 0; variant < 4; variant++) {
        const bool fast = variant / 2 == 0;
        Rules rules = *rules_latest(RULES_WILD);
        rules.forward_speed = rules.forward_speed * (fast ? TOP_SPEED_PERCENT : 100) / 100;
        rules.gap = fast ? rules.gap : rules.narrowest_gap;
        const int32_t count = random_between(&dice, 3, 6);
        const SetPiece pieces[2] = {{first, 1, count, HARDEST_LEVEL, variant % 2 == 1, phase},
                                    {second, count + 2, random_between(&dice, 3, 6), HARDEST_LEVEL,
                                     (variant + phase) % 2 == 1, phase * 7 % PIPE_PERIOD}};
        if (!search_flies(&(Course){.mode = &mode, .rules = &rules}, lay_trial(&rules, pieces, &dice))) {
            fail_msg("No way through %s and %s at phase %d, in variant %d.", set_piece_name(first),
                     set_piece_name(second), phase, variant);
        }
    }
}
