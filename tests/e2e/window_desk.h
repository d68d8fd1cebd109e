/* The real game on a display of its own. Xvfb shows it, xdotool works it, and what it drew is read from its transcript
 * and from the screen's pixels. Widgets are found by their text, and every wait is for a condition. */
#pragma once

#include "tests/support/process.h"

enum {
    SCREEN_WIDTH = 800,
    SCREEN_HEIGHT = 600,
};

/* In the screen's pixels. The window is kept at the screen's corner. */
typedef struct {
    int x;
    int y;
    int width;
    int height;
} Box;

typedef struct {
    Bench *bench;
    Process *display;
    const char *program; /* the game to launch; at first, the usual one */
    Process *game;
    char window[16]; /* its X id */
    char *frame;     /* the transcript of the last frame that was read */
    bool by_clicks;  /* how desk_use() works a widget */
} Desk;

int desk_set_up(void **state);
int desk_tear_down(void **state);
#define DESK_CASE(name) cmocka_unit_test_setup_teardown(name, desk_set_up, desk_tear_down)

/* The game's data folder, inside the bench's. Its name is not ASCII. */
#define DESK_DATA "données 鳥"

/* Returns once a frame has been drawn. */
void desk_launch(Desk *desk, const char *const *flags);
#define LAUNCH(desk, ...) desk_launch(desk, (const char *const[]){__VA_ARGS__, NULL})

void desk_xdotool(Desk *desk, const char *const *arguments);
#define XDOTOOL(desk, ...) desk_xdotool(desk, (const char *const[]){"xdotool", __VA_ARGS__, NULL})

/* These wait until the game has drawn a frame since it took the press. The key must mean something to it. */
void desk_press(Desk *desk, const char *key);
void desk_click(Desk *desk, int x, int y);

/* Clicks the widget whose text starts with these words; or tabs to it and presses Enter. */
void desk_use(Desk *desk, const char *text);
void desk_focus(Desk *desk, const char *text);

/* Puts text on the display's clipboard, as another program would. */
void desk_copy(Desk *desk, const char *text);

/* What is on the display's clipboard, or "". */
const char *desk_clipboard(Desk *desk);

/* Whether the newest frame has a line of this kind ("scene", "text", "stage") that holds `part`. */
bool desk_shows(Desk *desk, const char *kind, const char *part);
void desk_await(Desk *desk, const char *kind, const char *part);
void desk_await_scene(Desk *desk, const char *name);
Box desk_await_widget(Desk *desk, const char *text);
Box desk_stage(Desk *desk);

/* Waits until at least this share of the box has the colour 0xRRGGBB, or very nearly. */
void desk_await_colour(Desk *desk, Box box, uint32_t colour, double share);

/* Waits until the box's pixels are not as they were. */
void desk_await_motion(Desk *desk, Box box);
