#include "client/app/inspect.h"

#include <errno.h>
#include <string.h>

#include "common/base/config/options.h"
#include "common/base/memory.h"
#include "common/model/choices.h"
#include "common/sim/mode.h"
#include "common/sim/run.h"

enum {
    MAX_PIPES = 10000, /* twenty times what the longest run passes, and short of where a Length overflows */
    MAX_TICKS = 1000000,
};

typedef struct {
    ModeId mode;
    RulesId rules;
    uint64_t seed;
    uint32_t pipes;
    uint32_t ticks;
    InputLog flaps;
} Request;

/* Reads ticks in any order, with commas or white space between them. */
static bool parse_flaps(const char *text, void *field, Error *error) {
    InputLog *flaps = field;
    *flaps = (InputLog){0};
    while (*text != '\0') {
        const size_t length = strcspn(text, ", \t\r\n");
        char item[64];
        char word[sizeof item];
        const bool fits = text_format(item, sizeof item, "%.*s", (int)length, text);
        text_trim(word, sizeof word, item);
        text += text[length] == '\0' ? length : length + 1;
        if (fits && word[0] == '\0') {
            continue;
        }
        uint64_t tick = 0;
        if (!fits || !text_to_number(word, MAX_TICKS, &tick)) {
            return FAIL(error, "\"%s\" is not a tick: list whole numbers from 0 to %d, as in 0,30.", word, MAX_TICKS);
        }
        input_log_set(flaps, (Tick)tick, PRESS_FLAP);
    }
    return true;
}

/* Both commands begin with these rows. */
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

static const Option TRACE_OPTIONS[] = {
    SETUP_OPTIONS,
    {"flaps", "LIST", "the ticks to flap on, as in 0,30", offsetof(Request, flaps), OPTION_CUSTOM, "",
     .parse = parse_flaps},
    {"ticks", "N", "how many steps, up to 1000000", offsetof(Request, ticks), OPTION_NUMBER, "120", .max = MAX_TICKS},
};

/* With four decimals and the comma before it. Rounding first keeps a length just below zero from reading -0.0000. */
static void print_length(Length length) {
    const int64_t rounded = ((int64_t)length * 10000 + (length < 0 ? -WORLD_UNIT : WORLD_UNIT) / 2) / WORLD_UNIT;
    printf(",%.4f", (double)rounded / 10000);
}

static void print_course(const Course *course, const Request *request) {
    puts("pipe,x,centre,gap");
    for (int32_t index = 0; index < (int32_t)request->pipes; index++) {
        const Pipe pipe = course_pipe(course, index);
        printf("%d", index);
        print_length(pipe.x);
        print_length(pipe.centre);
        print_length(pipe.gap);
        putchar('\n');
    }
}

static void print_trace(const Course *course, const Request *request) {
    puts("tick,x,y,score,state");
    Run run = run_start(course);
    for (Tick tick = 0; tick <= (Tick)request->ticks; tick++) {
        run_fly(&run, course, &request->flaps, tick);
        printf("%d", tick);
        print_length(run.bird.x);
        print_length(run.bird.y);
        printf(",%d,%s\n", run.score, bird_state_name(run.bird.state));
    }
}

static ExitCode inspect(const CommandLine *line, int count, char *const *arguments,
                        void (*print)(const Course *course, const Request *request)) {
    Request request = {0};
    ExitCode exit_code = EXIT_OK;
    if (!options_parse(line, count, arguments, &request, NULL, &exit_code)) {
        return exit_code;
    }
    Course course;
    course_init(&course, setup_new(request.mode, request.rules, request.seed));
    print(&course, &request);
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
                 "Prints a course's pipes as CSV (pipe,x,centre,gap), in world units and numbered from 0.",
        .options = COURSE_OPTIONS,
        .option_count = COUNT_OF(COURSE_OPTIONS),
    };
    return inspect(&LINE, count, arguments, print_course);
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
