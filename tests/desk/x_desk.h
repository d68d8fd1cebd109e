/* The real program on a display of its own: Xvfb shows it, and xdotool works it. */
#pragma once

#include "tests/desk/desk.h"

typedef struct {
    Desk desk;
    Process *display;
    const char *program; /* the game to launch; at first, the usual one */
    char window[16];     /* its X id */
} XDesk;

int desk_set_up(void **state);
int desk_tear_down(void **state);

#define DESK_CASE(name) cmocka_unit_test_setup_teardown(name, desk_set_up, desk_tear_down)

/* Returns once a frame has been drawn. */
void desk_launch(Desk *desk, const char *const *flags);
#define LAUNCH(desk, ...) desk_launch(desk, (const char *const[]){__VA_ARGS__, NULL})

void desk_xdotool(Desk *desk, const char *const *arguments);
#define XDOTOOL(desk, ...) desk_xdotool(desk, (const char *const[]){"xdotool", __VA_ARGS__, NULL})

/* What is on the display's clipboard, or "". */
const char *desk_clipboard(Desk *desk);
