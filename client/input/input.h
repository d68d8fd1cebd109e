/* The one place where keys, mouse, touch and pads become actions. */
#pragma once

#include <SDL.h>

#include "client/gfx/layout.h"
#include "common/base/os/clock.h"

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
    ACTION_PAUSE = 1U << 16U,
    ACTION_NET_STATS = 1U << 17U,
    /* WASD and swipes, which steer a bird but do not work the menus. */
    ACTION_STEER_UP = 1U << 18U,
    ACTION_STEER_DOWN = 1U << 19U,
    ACTION_STEER_LEFT = 1U << 20U,
    ACTION_STEER_RIGHT = 1U << 21U,
} Action;
typedef uint32_t Actions;

typedef enum {
    DEVICE_KEYBOARD,
    DEVICE_MOUSE,
    DEVICE_TOUCH,
    DEVICE_PAD,
} InputDevice;

/* The keys that the player may choose. Those that work the menus are fixed, so no choice can lock anyone out. */
typedef enum {
    BINDING_FLAP,
    BINDING_SECOND_FLAP,
    BINDING_PAUSE,
    BINDING_NET_STATS,
    BINDING_COUNT,
} Binding;

/* By scancode: a place on the keyboard, whatever its layout. */
typedef struct {
    SDL_Scancode keys[BINDING_COUNT];
} Bindings;

typedef struct {
    char text[32];
} KeyName;

enum {
    INPUT_TEXT_CAPACITY = 256,
};

typedef struct {
    /* This frame's. */
    Actions pressed;
    Micros pressed_at;
    bool pointer_moved;
    bool any_key;                    /* a key, a button, a click or a touch, even one that means nothing */
    SDL_Scancode key;                /* the key that went down, or SDL_SCANCODE_UNKNOWN */
    char typed[INPUT_TEXT_CAPACITY]; /* comes before the press */

    /* Lasting. */
    Point pointer;
    bool pointer_down;                   /* the button or the finger is still held */
    char composing[INPUT_TEXT_CAPACITY]; /* what an input method has not yet committed */
    int stick[2];                        /* -1, 0 or 1 on each axis */
    InputDevice device;                  /* the last that was used */
    bool typing;                         /* a field is open, so keys mean what is written on them */
    Bindings bindings;
    struct {
        SDL_FingerID finger; /* the last to land */
        Point from;
        Actions way; /* the last that it steered, or 0 */
    } swipe;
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

/* What to press for an action on the device last used, for a prompt: "Space", "Click", "Tap", "A". Where the mouse or
 * a finger cannot do it, this is the key. Empty if nothing does it. */
KeyName input_name(const Input *input, Action action);

/* What is written on the key in the player's layout. */
KeyName input_key_name(SDL_Scancode key);

Bindings bindings_default(void);

/* A binding that had the key gets this one's old key. False for the keys that leave a screen or fill it. */
bool bindings_set(Bindings *bindings, Binding binding, SDL_Scancode key);
