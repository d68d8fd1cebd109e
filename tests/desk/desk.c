#include "tests/desk/desk.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/sim/units.h"
#include "tests/support/test.h"

#define LONGEST_WAIT SECONDS(60)

enum {
    MAX_TABS = 100,
    MAX_WIDGETS = 100,
    COLOUR_TOLERANCE = 6,
};

static const char *const WIDGET_KINDS[] = {"widget", "focus", "disabled"};

Desk *desk_create(const DeskDriver *driver, size_t size) {
    Desk *desk = memory_new(1, size);
    void *bench = NULL;
    REQUIRE(bench_set_up(&bench) == 0);
    *desk = (Desk){.driver = driver, .bench = bench, .frame = memory_new(1, 1)};
    return desk;
}

void desk_destroy(Desk *desk) {
    bench_tear_down(&(void *){desk->bench});
    free(desk->frame);
    free(desk);
}

static void read_frame(Desk *desk) {
    const char *all = desk->driver->transcript(desk);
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

void desk_keep_waiting(Desk *desk, Micros *waited, const char *awaited) {
    if (*waited > LONGEST_WAIT) {
        fprintf(stderr, "The last frame:%s\nThe game's stderr:\n%s\n", desk->frame,
                desk->game != NULL ? process_stderr(desk->game) : "");
        test_fail(__FILE__, __LINE__, "waited in vain for \"%s\"", awaited);
    }
    *waited += desk->driver->wait(desk);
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

bool desk_says(Desk *desk, const char *words) {
    char all[8192] = "";
    read_frame(desk);
    for (const char *line = next_line(desk->frame, "text"); line != NULL; line = next_line(line, "text")) {
        text_append(all, sizeof all, "%.*s ", (int)strcspn(line, "\n"), line);
    }
    return strstr(all, words) != NULL;
}

void desk_await(Desk *desk, const char *kind, const char *part) {
    for (Micros waited = 0; !desk_shows(desk, kind, part);) {
        desk_keep_waiting(desk, &waited, part);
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
    for (Micros waited = 0;; desk_keep_waiting(desk, &waited, text)) {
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

/* In square pixels. */
static int overlap(Box a, Box b) {
    return max_i32(min_i32(a.x + a.width, b.x + b.width) - max_i32(a.x, b.x), 0) *
           max_i32(min_i32(a.y + a.height, b.y + b.height) - max_i32(a.y, b.y), 0);
}

const char *desk_find_misfit(Desk *desk, int least) {
    Box safe;
    Box boxes[MAX_WIDGETS];
    size_t count = 0;
    read_box(await_line(desk, "safe"), &safe);
    for (size_t i = 0; i < COUNT_OF(WIDGET_KINDS); i++) {
        for (const char *line = next_line(desk->frame, WIDGET_KINDS[i]); line != NULL;
             line = next_line(line, WIDGET_KINDS[i])) {
            REQUIRE(count < MAX_WIDGETS);
            Box *box = &boxes[count++];
            read_box(line, box);
            bool fits = box->width >= least && box->height >= least && overlap(*box, safe) == box->width * box->height;
            for (const Box *other = boxes; other < box; other++) {
                fits = fits && overlap(*box, *other) == 0;
            }
            if (!fits) {
                return line;
            }
        }
    }
    return NULL;
}

static long count_presses(Desk *desk) {
    return strtol(await_line(desk, "presses"), NULL, 10);
}

static void await_press(Desk *desk, long before) {
    for (Micros waited = 0; count_presses(desk) == before;) {
        desk_keep_waiting(desk, &waited, "the press to be taken");
    }
}

void desk_press(Desk *desk, const char *key) {
    const long before = count_presses(desk);
    desk->driver->press(desk, key);
    await_press(desk, before);
}

void desk_click(Desk *desk, int x, int y) {
    const long before = count_presses(desk);
    desk->driver->point(desk, x, y, POINTER_CLICK);
    await_press(desk, before);
}

/* How many widgets come before this place in the frame. */
static int count_widgets(const Desk *desk, const char *end) {

    int count = 0;
    for (size_t i = 0; i < COUNT_OF(WIDGET_KINDS); i++) {
        for (const char *line = next_line(desk->frame, WIDGET_KINDS[i]); line != NULL && line < end;
             line = next_line(line, WIDGET_KINDS[i])) {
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
    for (Micros waited = 0;; desk_keep_waiting(desk, &waited, awaited)) {
        uint32_t *pixels = desk->driver->read_pixels(desk, box);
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
    uint32_t *before = desk->driver->read_pixels(desk, box);
    bool moved = false;
    for (Micros waited = 0; !moved;) {
        desk_keep_waiting(desk, &waited, "the picture to move");
        uint32_t *after = desk->driver->read_pixels(desk, box);
        moved = memcmp(before, after, (size_t)box.width * (size_t)box.height * sizeof *after) != 0;
        free(after);
    }
    free(before);
}
