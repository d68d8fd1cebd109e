/* A player at the game's window. What it drew is read from its transcript and its pixels, widgets are found by their
 * text, and every wait is for a condition. x_desk.h puts the real program behind it, and virtual_desk.h a virtual
 * clock. */
#pragma once

#include "common/base/time.h"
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

typedef enum {
    POINTER_MOVE,
    POINTER_DOWN,
    POINTER_UP,
    POINTER_CLICK,
} PointerAct;

typedef struct Desk Desk;

typedef struct {
    const char *(*transcript)(Desk *desk);
    Micros (*wait)(Desk *desk);                 /* lets a moment pass, and says how long */
    void (*press)(Desk *desk, const char *key); /* by its name in X */
    void (*point)(Desk *desk, int x, int y, PointerAct act);
    void (*type)(Desk *desk, const char *text);
    void (*copy)(Desk *desk, const char *text);    /* to the clipboard, as another program would */
    uint32_t *(*read_pixels)(Desk *desk, Box box); /* as 0xRRGGBB, for the caller to free */
} DeskDriver;

struct Desk {
    const DeskDriver *driver;
    Bench *bench;
    Process *game;  /* if it is a process */
    char *frame;    /* the transcript of the last frame that was read */
    bool by_clicks; /* how desk_use() works a widget */
};

/* `size` is that of the driver's own struct, which begins with a Desk. */
Desk *desk_create(const DeskDriver *driver, size_t size);
void desk_destroy(Desk *desk);

/* A turn of a waiting loop, whose `waited` starts at 0. */
void desk_keep_waiting(Desk *desk, Micros *waited, const char *awaited);

/* The game's data folder, inside the bench's. Its name is not ASCII. */
#define DESK_DATA "données 鳥"

/* These wait until the game has drawn a frame since it took the press. The key must mean something to it. */
void desk_press(Desk *desk, const char *key);
void desk_click(Desk *desk, int x, int y);

/* Clicks the widget whose text starts with these words; or tabs to it and presses Enter. */
void desk_use(Desk *desk, const char *text);
void desk_focus(Desk *desk, const char *text);

/* Whether the newest frame has a line of this kind ("scene", "text", "stage") that holds `part`. */
bool desk_shows(Desk *desk, const char *kind, const char *part);

/* The same for words that may have been wrapped over several lines of text. */
bool desk_says(Desk *desk, const char *words);

void desk_await(Desk *desk, const char *kind, const char *part);
void desk_await_scene(Desk *desk, const char *name);
Box desk_await_widget(Desk *desk, const char *text);
Box desk_stage(Desk *desk);

/* The first widget in the newest frame that leaves the safe area, is under `least` pixels either way or overlaps
 * another: its line of the transcript, up to the line's end. NULL if all is well. */
const char *desk_find_misfit(Desk *desk, int least);

/* Waits until at least this share of the box has the colour 0xRRGGBB, or very nearly. */
void desk_await_colour(Desk *desk, Box box, uint32_t colour, double share);

/* Waits until the box's pixels are not as they were. */
void desk_await_motion(Desk *desk, Box box);
