#include "tests/e2e/window_desk.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "tests/support/test.h"

#define LONGEST_WAIT SECONDS(60)
#define POLL_INTERVAL MILLISECONDS(10)

enum {
    MAX_ARGUMENTS = 24,
    MAX_TABS = 100,
    SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4,
    COLOUR_TOLERANCE = 6,
};

int desk_set_up(void **state) {
    Desk *desk = memory_new(1, sizeof *desk);
    *state = desk;
    void *bench = NULL;
    const int failed = bench_set_up(&bench);
    desk->bench = bench;
    desk->program = FLAPRACE;
    desk->frame = memory_new(1, 1);
    return failed;
}

int desk_tear_down(void **state) {
    Desk *desk = *state;
    if (desk->display != NULL) {
        process_signal(desk->display, SIGTERM); /* so that it removes its socket */
        process_wait(desk->display);
    }
    bench_tear_down(&(void *){desk->bench});
    free(desk->frame);
    free(desk);
    return 0;
}

static void start_display(Desk *desk) {
    char text[32];
    text_format(text, sizeof text, "%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    desk->display = START(desk->bench, "Xvfb", "-displayfd", "1", "-screen", "0", text, "-nolisten", "tcp", "-noreset",
                          "-extension", "GLX", "-fbdir", bench_path(desk->bench, "").text);
    text_format(text, sizeof text, ":%ld", strtol(process_await_stdout(desk->display, ""), NULL, 10));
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

static void read_frame(Desk *desk) {
    const char *all = process_stdout(desk->game);
    const char *end = all + strlen(all);
    while (end > all && strncmp(end, "\nend\n", 5) != 0) {
        end--;
    }
    const char *start = end;
    while (start > all && strncmp(start, "\nframe\n", 7) != 0) {
        start--;
    }
    free(desk->frame);
    desk->frame = memory_new((size_t)(end - start) + 2, 1);
    memcpy(desk->frame, start, (size_t)(end - start));
    desk->frame[end - start] = '\n';
}

/* A turn of a waiting loop, whose `deadline` starts at 0. */
static void keep_waiting(Desk *desk, Micros *deadline, const char *awaited) {
    *deadline = *deadline == 0 ? clock_now() + LONGEST_WAIT : *deadline;
    if (clock_now() > *deadline) {
        fprintf(stderr, "The last frame:%s\nThe game's stderr:\n%s\n", desk->frame, process_stderr(desk->game));
        test_fail(__FILE__, __LINE__, "waited in vain for \"%s\"", awaited);
    }
    clock_sleep_until(clock_now() + POLL_INTERVAL);
}

/* What follows the kind on the next such line after `from`, or NULL. */
static const char *next_line(const char *from, const char *kind) {
    char start[32];
    text_format(start, sizeof start, "\n%s ", kind);
    const char *found = strstr(from, start);
    return found == NULL ? NULL : found + strlen(start);
}

bool desk_shows(Desk *desk, const char *kind, const char *part) {
    read_frame(desk);
    for (const char *line = next_line(desk->frame, kind); line != NULL; line = next_line(line, kind)) {
        const char *found = strstr(line, part);
        if (found != NULL && found <= strchr(line, '\n')) {
            return true;
        }
    }
    return false;
}

void desk_await(Desk *desk, const char *kind, const char *part) {
    for (Micros deadline = 0; !desk_shows(desk, kind, part);) {
        keep_waiting(desk, &deadline, part);
    }
}

void desk_await_scene(Desk *desk, const char *name) {
    desk_await(desk, "scene", name);
}

/* Returns the text after the box. */
static const char *read_box(const char *line, Box *box) {
    int *const fields[] = {&box->x, &box->y, &box->width, &box->height};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        char *end = NULL;
        *fields[i] = (int)strtol(line, &end, 10);
        line = end + 1;
    }
    return line;
}

/* Its line in the frame, or NULL. */
static const char *find_widget(const Desk *desk, const char *kind, const char *text, Box *box) {
    for (const char *line = next_line(desk->frame, kind); line != NULL; line = next_line(line, kind)) {
        const char *caption = read_box(line, box);
        if (strncmp(caption, text, strlen(text)) == 0 && isalnum((unsigned char)caption[strlen(text)]) == 0) {
            return line;
        }
    }
    return NULL;
}

Box desk_await_widget(Desk *desk, const char *text) {
    for (Micros deadline = 0;; keep_waiting(desk, &deadline, text)) {
        read_frame(desk);
        Box box;
        if (find_widget(desk, "focus", text, &box) != NULL || find_widget(desk, "widget", text, &box) != NULL) {
            return box;
        }
    }
}

static const char *await_line(Desk *desk, const char *kind) {
    desk_await(desk, kind, "");
    const char *line = next_line(desk->frame, kind);
    REQUIRE(line != NULL);
    return line;
}

Box desk_stage(Desk *desk) {
    Box box;
    read_box(await_line(desk, "stage"), &box);
    return box;
}

void desk_xdotool(Desk *desk, const char *const *arguments) {
    assert_int_equal(process_wait(process_start(desk->bench, arguments)), 0);
}

void desk_launch(Desk *desk, const char *const *flags) {
    if (desk->display == NULL) {
        start_display(desk);
    }
    const Path data = bench_path(desk->bench, DESK_DATA);
    const char *arguments[MAX_ARGUMENTS] = {desk->program};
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
    text_format(desk->window, sizeof desk->window, "%ld", strtol(process_await_stdout(search, ""), NULL, 10));
    XDOTOOL(desk, "mousemove", "0", "599", "windowmove", desk->window, "0", "0", "windowfocus", desk->window);
}

static void act(Desk *desk, const char *const *arguments) {
    const long before = strtol(await_line(desk, "presses"), NULL, 10);
    desk_xdotool(desk, arguments);
    for (Micros deadline = 0; strtol(await_line(desk, "presses"), NULL, 10) == before;) {
        keep_waiting(desk, &deadline, "the press to be taken");
    }
}

void desk_press(Desk *desk, const char *key) {
    act(desk, (const char *const[]){"xdotool", "key", "--delay", "0", key, NULL});
}

void desk_click(Desk *desk, int x, int y) {
    char place[2][16];
    text_format(place[0], sizeof place[0], "%d", x);
    text_format(place[1], sizeof place[1], "%d", y);
    act(desk,
        (const char *const[]){"xdotool", "mousemove", place[0], place[1], "mousedown", "1", "mouseup", "1", NULL});
}

/* How many widgets come before this place in the frame. */
static int count_widgets(const Desk *desk, const char *end) {
    static const char *const KINDS[] = {"widget", "focus", "disabled"};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        for (const char *line = next_line(desk->frame, KINDS[i]); line != NULL && line < end;
             line = next_line(line, KINDS[i])) {
            count++;
        }
    }
    return count;
}

/* Tab goes round, so the short way may be backwards. */
static bool is_behind_focus(const Desk *desk, const char *target) {
    const char *focus = next_line(desk->frame, "focus");
    if (target == NULL || focus == NULL) {
        return false;
    }
    const int all = count_widgets(desk, desk->frame + strlen(desk->frame));
    const int ahead = count_widgets(desk, target) - count_widgets(desk, focus);
    return 2 * (ahead < 0 ? ahead + all : ahead) > all;
}

void desk_focus(Desk *desk, const char *text) {
    Box box = desk_await_widget(desk, text);
    for (int tabs = 0; find_widget(desk, "focus", text, &box) == NULL; tabs++) {
        REQUIRE(tabs < MAX_TABS);
        const char *target = find_widget(desk, "widget", text, &box);
        desk_press(desk, is_behind_focus(desk, target) ? "shift+Tab" : "Tab");
    }
}

void desk_use(Desk *desk, const char *text) {
    if (desk->by_clicks) {
        const Box box = desk_await_widget(desk, text);
        desk_click(desk, box.x + box.width / 2, box.y + box.height / 2);
    } else {
        desk_focus(desk, text);
        desk_press(desk, "Return");
    }
}

const char *desk_clipboard(Desk *desk) {
    Process *reader = START(desk->bench, "xclip", "-out", "-selection", "clipboard");
    return process_wait(reader) == 0 ? process_stdout(reader) : "";
}

void desk_copy(Desk *desk, const char *text) {
    const Path path = bench_path(desk->bench, "clipboard");
    Error error;
    REQUIRE(file_write(path.text, text, strlen(text), FILE_PUBLIC, &error));
    START(desk->bench, "xclip", "-quiet", "-selection", "clipboard", path.text);
    for (Micros deadline = 0; strcmp(desk_clipboard(desk), text) != 0;) {
        keep_waiting(desk, &deadline, "the clipboard");
    }
}

/* The box's pixels as 0xRRGGBB, from the end of the file that Xvfb keeps its screen in. The caller frees them. */
static uint32_t *read_pixels(const Desk *desk, Box box) {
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

static bool alike(uint32_t a, uint32_t b) {
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        if (abs((int)(a >> shift & 0xFFU) - (int)(b >> shift & 0xFFU)) > COLOUR_TOLERANCE) {
            return false;
        }
    }
    return true;
}

void desk_await_colour(Desk *desk, Box box, uint32_t colour, double share) {
    char awaited[64];
    for (Micros deadline = 0;; keep_waiting(desk, &deadline, awaited)) {
        uint32_t *pixels = read_pixels(desk, box);
        int found = 0;
        for (int i = 0; i < box.width * box.height; i++) {
            found += alike(pixels[i], colour) ? 1 : 0;
        }
        free(pixels);
        if (found > 0 && found >= share * box.width * box.height) {
            return;
        }
        text_format(awaited, sizeof awaited, "more than %d pixels of #%06x", found, colour);
    }
}

void desk_await_motion(Desk *desk, Box box) {
    uint32_t *before = read_pixels(desk, box);
    bool moved = false;
    for (Micros deadline = 0; !moved;) {
        keep_waiting(desk, &deadline, "the picture to move");
        uint32_t *after = read_pixels(desk, box);
        moved = memcmp(before, after, (size_t)box.width * (size_t)box.height * sizeof *after) != 0;
        free(after);
    }
    free(before);
}
