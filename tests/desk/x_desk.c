#include "tests/desk/x_desk.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "tests/support/test.h"

#define POLL_INTERVAL MILLISECONDS(10)

enum {
    MAX_ARGUMENTS = 24,
    SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4,
};

static void start_display(Desk *desk) {
    char text[32];
    text_format(text, sizeof text, "%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    ((XDesk *)desk)->display = START(desk->bench, "Xvfb", "-displayfd", "1", "-screen", "0", text, "-nolisten", "tcp",
                                     "-noreset", "-extension", "GLX", "-fbdir", bench_path(desk->bench, "").text);
    text_format(text, sizeof text, ":%ld", strtol(process_await_stdout(((XDesk *)desk)->display, ""), NULL, 10));
    const char *const environment[][2] = {
        {"DISPLAY", text},
        {"LC_ALL", "C.UTF-8"},
        {"XMODIFIERS", "@im=none"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"SDL_VIDEODRIVER", "x11"},
        {"SDL_RENDER_DRIVER", "software"},
        {"SDL_FRAMEBUFFER_ACCELERATION", "0"},
        {"SDL_AUDIODRIVER", "dummy"},
        {"FLAPRACE_TRANSCRIPT", "1"},
    };
    for (size_t i = 0; i < COUNT_OF(environment); i++) {
        setenv(environment[i][0], environment[i][1], 1);
    }
}

void desk_xdotool(Desk *desk, const char *const *arguments) {
    assert_int_equal(process_wait(process_start(desk->bench, arguments)), 0);
}

void desk_launch(Desk *desk, const char *const *flags) {
    if (((XDesk *)desk)->display == NULL) {
        start_display(desk);
    }
    const Path data = bench_path(desk->bench, DESK_DATA);
    const char *arguments[MAX_ARGUMENTS] = {((XDesk *)desk)->program};
    size_t count = 1;
    for (; *flags != NULL; count++) {
        REQUIRE(count + 3 < MAX_ARGUMENTS);
        arguments[count] = *flags++;
    }
    arguments[count] = "--data-dir"; /* last, since a subcommand must come first */
    arguments[count + 1] = data.text;
    desk->game = process_start(desk->bench, arguments);
    process_await_stdout(desk->game, "stage ");
    Process *search = START(desk->bench, "xdotool", "search", "--onlyvisible", "--name", "^Flaprace$");
    text_format(((XDesk *)desk)->window, sizeof((XDesk *)desk)->window, "%ld",
                strtol(process_await_stdout(search, ""), NULL, 10));
    XDOTOOL(desk, "mousemove", "0", "599", "windowmove", ((XDesk *)desk)->window, "0", "0", "windowfocus",
            ((XDesk *)desk)->window);
}

const char *desk_clipboard(Desk *desk) {
    Process *reader = START(desk->bench, "xclip", "-out", "-selection", "clipboard");
    return process_wait(reader) == 0 ? process_stdout(reader) : "";
}

static void copy(Desk *desk, const char *text) {
    const Path path = bench_path(desk->bench, "clipboard");
    Error error;
    REQUIRE(file_write(path.text, text, strlen(text), FILE_PUBLIC, &error));
    START(desk->bench, "xclip", "-quiet", "-selection", "clipboard", path.text);
    for (Micros waited = 0; strcmp(desk_clipboard(desk), text) != 0;) {
        desk_keep_waiting(desk, &waited, "the clipboard");
    }
}

/* The box's pixels as 0xRRGGBB, from the end of the file that Xvfb keeps its screen in. The caller frees them. */
static uint32_t *read_pixels(Desk *desk, Box box) {
    REQUIRE(box.x >= 0 && box.y >= 0 && box.x + box.width <= SCREEN_WIDTH && box.y + box.height <= SCREEN_HEIGHT);
    size_t size = 0;
    Error error;
    uint8_t *file = file_read(bench_path(desk->bench, "Xvfb_screen0").text, (size_t)2 * SCREEN_BYTES, &size, &error);
    REQUIRE(file != NULL && size >= SCREEN_BYTES);
    uint32_t *pixels = memory_new((size_t)box.width * (size_t)box.height, sizeof *pixels);
    for (ptrdiff_t y = 0; y < box.height; y++) {
        memcpy(&pixels[y * box.width], file + size - SCREEN_BYTES + ((box.y + y) * SCREEN_WIDTH + box.x) * 4,
               (size_t)box.width * 4);
    }
    free(file);
    return pixels;
}

static const char *transcript(Desk *desk) {
    return process_stdout(desk->game);
}

static Micros pause_briefly(Desk *desk) {
    (void)desk;
    clock_sleep_until(clock_now() + POLL_INTERVAL);
    return POLL_INTERVAL;
}

static void press(Desk *desk, const char *key) {
    XDOTOOL(desk, "key", "--delay", "0", key);
}

static void point(Desk *desk, int x, int y, PointerAct act) {
    static const char *const VERBS[] = {NULL, "mousedown", "mouseup", "click"};
    char place[2][16];
    text_format(place[0], sizeof place[0], "%d", x);
    text_format(place[1], sizeof place[1], "%d", y);
    XDOTOOL(desk, "mousemove", place[0], place[1], VERBS[act], "1");
}

static void type(Desk *desk, const char *text) {
    XDOTOOL(desk, "type", text);
}

int desk_set_up(void **state) {
    static const DeskDriver DRIVER = {transcript, pause_briefly, press, point, type, copy, read_pixels};
    XDesk *desk = *state = desk_create(&DRIVER, sizeof *desk);
    desk->program = FLAPRACE;
    return 0;
}

int desk_tear_down(void **state) {
    XDesk *desk = *state;
    if (desk->display != NULL) {
        process_signal(desk->display, SIGTERM); /* so that it removes its socket */
        process_wait(desk->display);
    }
    desk_destroy(&desk->desk);
    return 0;
}
