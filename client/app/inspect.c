#include "client/app/inspect.h"

#include <errno.h>
#include <string.h>

#include "common/base/config/options.h"
#include "common/base/memory.h"
#include "common/model/choices.h"
#include "common/sim/mode.h"
#include "common/sim/run.h"
#include "common/sim/set_pieces.h"

enum {
    MAX_PIPES = 10000, /* twenty times what the longest run passes, and short of where a Length overflows */
    MAX_TICKS = 1000000,
    MAX_WORD = 64,
};

typedef struct {
    ModeId mode;
    RulesId rules;
    uint64_t seed;
    uint32_t pipes;
    uint32_t ticks;
    InputLog flaps;
    InputLog turns;
} Request;

static bool read_flap(const char *word, InputLog *log, Error *error) {
    uint64_t tick = 0;
    if (!text_to_number(word, MAX_TICKS, &tick)) {
        return FAIL(error, "\"%s\" is not a tick: list whole numbers from 0 to %d, as in 0,30.", word, MAX_TICKS);
    }
    input_log_set(log, (Tick)tick, PRESS_FLAP);
    return true;
}

static bool read_turn(const char *word, InputLog *log, Error *error) {
    static const char *const WAYS[PRESS_COUNT] = {"", ":up", ":down", ":left", ":right"};
    const size_t digits = strcspn(word, ":");
    char number[MAX_WORD];
    text_format(number, sizeof number, "%.*s", (int)digits, word);
    uint64_t tick = 0;
    for (Press press = PRESS_UP; press < PRESS_COUNT; press++) {
        if (strcmp(word + digits, WAYS[press]) == 0 && text_to_number(number, MAX_TICKS, &tick)) {
            input_log_set(log, (Tick)tick, press);
            return true;
        }
    }
    return FAIL(error, "\"%s\" is not a turn: give a tick up to %d and up, down, left or right, as in 0:left,30:up.",
                word, MAX_TICKS);
}

/* Reads presses in any order, with commas or white space between them. */
static bool parse_presses(const char *text, InputLog *log, bool (*read)(const char *word, InputLog *log, Error *error),
                          Error *error) {
    *log = (InputLog){0};
    while (*text != '\0') {
        const size_t length = strcspn(text, ", \t\r\n");
        char item[MAX_WORD];
        char word[MAX_WORD];
        if (!text_format(item, sizeof item, "%.*s", (int)length, text)) {
            return FAIL(error, "\"%s\" is not a tick: it is too long.", item);
        }
        text_trim(word, sizeof word, item);
        text += text[length] == '\0' ? length : length + 1;
        if (word[0] != '\0' && !read(word, log, error)) {
            return false;
        }
    }
    return true;
}

static bool parse_flaps(const char *text, void *field, Error *error) {
    return parse_presses(text, field, read_flap, error);
}

static bool parse_turns(const char *text, void *field, Error *error) {
    return parse_presses(text, field, read_turn, error);
}

/* `course` and `trace` begin with these rows. */
/* clang-format off */
#define SETUP_OPTIONS \
    {"mode", "MODE", "the mode", offsetof(Request, mode), OPTION_CUSTOM, "survival", .parse = choice_parse_mode}, \
    {"rules", "RULES", "the rules", offsetof(Request, rules), OPTION_CUSTOM, "classic", .parse = choice_parse_rules}, \
    {"seed", "N", "the course's seed, of up to 64 bits", offsetof(Request, seed), OPTION_NUMBER64, .initial = "1"}
/* clang-format on */

static const Option COURSE_OPTIONS[] = {
    SETUP_OPTIONS,
    {"pipes", "N", "how many pipes, up to 10000", offsetof(Request, pipes), OPTION_NUMBER, "10", .max = MAX_PIPES},
};

static const Option MAZE_OPTIONS[] = {
    {"seed", "N", "the maze's seed, of up to 64 bits", offsetof(Request, seed), OPTION_NUMBER64, .initial = "1"},
};

static const Option TRACE_OPTIONS[] = {
    SETUP_OPTIONS,
    {"flaps", "LIST", "the ticks to flap on, as in 0,30", offsetof(Request, flaps), OPTION_CUSTOM, "",
     .parse = parse_flaps},
    {"turns", "LIST", "in a maze, the turns to press, as in 0:left,30:up", offsetof(Request, turns), OPTION_CUSTOM, "",
     .parse = parse_turns},
    {"ticks", "N", "how many steps, up to 1000000", offsetof(Request, ticks), OPTION_NUMBER, "120", .max = MAX_TICKS},
};

/* With four decimals and the comma before it. Rounding first keeps a length just below zero from reading -0.0000. */
static void print_length(Length length) {
    const int64_t rounded = ((int64_t)length * 10000 + (length < 0 ? -WORLD_UNIT : WORLD_UNIT) / 2) / WORLD_UNIT;
    printf(",%.4f", (double)rounded / 10000);
}

static bool print_course(const Course *course, const Request *request, Error *error) {
    if (course->mode->pipe == NULL) {
        return FAIL(error, "%s has no pipes. Use \"flaprace maze\" to see its hedges.", course->mode->title);
    }
    const bool pieces = course->rules->set_pieces;
    puts(pieces ? "pipe,x,centre,gap,piece" : "pipe,x,centre,gap");
    for (int32_t index = 0; index < (int32_t)request->pipes; index++) {
        const Pipe pipe = course_pipe(course, index);
        printf("%d", index);
        print_length(pipe.x);
        print_length(pipe.centre);
        print_length(pipe.gap);
        if (pieces) {
            printf(",%s", set_piece_name(pipe.piece));
        }
        putchar('\n');
    }
    return true;
}

static bool print_maze(const Course *course, const Request *request, Error *error) {
    static const char SIGNS[] = {
        [TILE_HEDGE] = '#', [TILE_PEN] = 'S', [TILE_START] = 'B', [TILE_PELLET] = '.', [TILE_POWER] = 'o'};
    (void)request;
    (void)error;
    for (int32_t row = MAZE_SIZE - 1; row >= 0; row--) {
        for (int32_t column = 0; column < MAZE_SIZE; column++) {
            putchar(SIGNS[course->maze.tiles[row * MAZE_SIZE + column]]);
        }
        putchar('\n');
    }
    return true;
}

static bool print_trace(const Course *course, const Request *request, Error *error) {
    const bool steers = course->mode->steers;
    if (input_log_next(steers ? &request->flaps : &request->turns, 0, MAX_RUN_TICKS) < MAX_RUN_TICKS) {
        return FAIL(error, "%s takes %s.", course->mode->title,
                    steers ? "--turns, not --flaps" : "--flaps, not --turns");
    }
    puts("tick,x,y,score,state");
    Run run = run_start(course);
    for (Tick tick = 0; tick <= (Tick)request->ticks; tick++) {
        run_fly(&run, course, steers ? &request->turns : &request->flaps, tick);
        printf("%d", tick);
        print_length(run.bird.x);
        print_length(run.bird.y);
        printf(",%d,%s\n", run.score, bird_state_name(run.bird.state));
    }
    return true;
}

static ExitCode inspect(const CommandLine *line, int count, char *const *arguments,
                        bool (*print)(const Course *course, const Request *request, Error *error)) {
    Request request = {.mode = MODE_MAZE}; /* for the command that has no --mode */
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(line, count, arguments, &request, NULL, &exit_code)) {
        return exit_code;
    }
    Course course;
    course_init(&course, setup_new(request.mode, request.rules, request.seed));
    Error error;
    if (!print(&course, &request, &error)) {
        fprintf(stderr, "%s: %s\n", line->program, error.text);
        return EXIT_USAGE;
    }
    if (fflush(stdout) != 0 || ferror(stdout) != 0) {
        fprintf(stderr, "%s: Cannot write the table: %s.\n", line->program, strerror(errno));
        return EXIT_FAILED;
    }
    return EXIT_OK;
}

ExitCode inspect_course(int count, char *const *arguments) {
    static const CommandLine LINE = {
        .program = "flaprace course",
        .usage = "Usage: flaprace course [OPTIONS]\n\n"
                 "Prints a course's pipes as CSV (pipe,x,centre,gap), in world units and numbered from 0.\n"
                 "Wild rules add a column, piece: the set piece that the pipe belongs to, or plain.",
        .options = COURSE_OPTIONS,
        .option_count = COUNT_OF(COURSE_OPTIONS),
    };
    return inspect(&LINE, count, arguments, print_course);
}

ExitCode inspect_maze(int count, char *const *arguments) {
    static const CommandLine LINE = {
        .program = "flaprace maze",
        .usage = "Usage: flaprace maze [OPTIONS]\n\n"
                 "Prints a maze, a line a row: # wall, . pellet, o power pellet, B the start, S the spooks' pen.",
        .options = MAZE_OPTIONS,
        .option_count = COUNT_OF(MAZE_OPTIONS),
    };
    return inspect(&LINE, count, arguments, print_maze);
}

ExitCode inspect_trace(int count, char *const *arguments) {
    static const CommandLine LINE = {
        .program = "flaprace trace",
        .usage = "Usage: flaprace trace [OPTIONS]\n\n"
                 "Flies a bird and prints its path as CSV (tick,x,y,score,state), in world units.\n"
                 "Row N is the bird after N steps. Once its run has ended, only the tick changes.",
        .options = TRACE_OPTIONS,
        .option_count = COUNT_OF(TRACE_OPTIONS),
    };
    return inspect(&LINE, count, arguments, print_trace);
}
