/* The one place where keys, mouse, touch and pads become actions. */
#pragma once

#include <SDL.h>

#include "client/view/layout.h"
#include "common/base/clock.h"

typedef enum {
    ACTION_FLAP = 1U << 0U,
    ACTION_CONFIRM = 1U << 1U,
    ACTION_BACK = 1U << 2U,
    ACTION_UP = 1U << 3U,
    ACTION_DOWN = 1U << 4U,
    ACTION_LEFT = 1U << 5U,
    ACTION_RIGHT = 1U << 6U,
    ACTION_NEXT = 1U << 7U,
    ACTION_PREVIOUS = 1U << 8U,
    ACTION_POINT = 1U << 9U, /* a click or a touch, at `pointer` */
    ACTION_FULL_SCREEN = 1U << 10U,
    ACTION_ERASE = 1U << 11U,
    ACTION_DELETE = 1U << 12U,
    ACTION_HOME = 1U << 13U,
    ACTION_END = 1U << 14U,
    ACTION_PASTE = 1U << 15U,
} Action;
typedef uint32_t Actions;

enum {
    INPUT_TEXT_CAPACITY = 256,
};

typedef struct {
    /* This frame's. */
    Actions pressed;
    Micros pressed_at;
    bool pointer_moved;
    char typed[INPUT_TEXT_CAPACITY]; /* comes before the press */

    /* Lasting. */
    Point pointer;
    char composing[INPUT_TEXT_CAPACITY]; /* what an input method has not yet committed */
    int stick[2];                        /* -1, 0 or 1 on each axis */
    Actions keys[SDL_NUM_SCANCODES];
} Input;

/* What is needed to place an event in space and time. */
typedef struct {
    const Layout *layout;
    Point window_size; /* in the mouse's units, which on a HiDPI screen are not pixels */
    Micros now;
    uint32_t now_ticks; /* the same moment by SDL's clock */
} InputContext;

/* With the default bindings. */
void input_init(Input *input);

/* Forgets the last frame's presses. */
void input_begin(Input *input);

/* A frame holds one press. Once `pressed` is set, leave later events queued for the next frame: then none is lost
 * however short it was, and they act in the order in which they were made. */
void input_take(Input *input, const SDL_Event *event, const InputContext *context);

bool input_pressed(const Input *input, Actions any_of);
