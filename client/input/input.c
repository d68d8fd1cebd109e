#include "client/input/input.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"

enum {
    STICK_PUSHED = 20000,
    STICK_RELEASED = 10000,
    MAX_EVENT_AGE_MS = 100,
    SWIPE_LENGTH = 14, /* in units: about 2 mm on a phone */
};

#define SWIPE_BIAS 1.4F /* towards the way it is going, so that a diagonal does not flicker between two */

static const struct {
    SDL_Scancode key;
    Actions actions;
} FIXED_KEYS[] = {
    {SDL_SCANCODE_SPACE, ACTION_CONFIRM},   {SDL_SCANCODE_UP, ACTION_UP},
    {SDL_SCANCODE_RETURN, ACTION_CONFIRM},  {SDL_SCANCODE_KP_ENTER, ACTION_CONFIRM},
    {SDL_SCANCODE_ESCAPE, ACTION_BACK},     {SDL_SCANCODE_DOWN, ACTION_DOWN},
    {SDL_SCANCODE_LEFT, ACTION_LEFT},       {SDL_SCANCODE_RIGHT, ACTION_RIGHT},
    {SDL_SCANCODE_TAB, ACTION_NEXT},        {SDL_SCANCODE_F11, ACTION_FULL_SCREEN},
    {SDL_SCANCODE_BACKSPACE, ACTION_ERASE}, {SDL_SCANCODE_DELETE, ACTION_DELETE},
    {SDL_SCANCODE_HOME, ACTION_HOME},       {SDL_SCANCODE_END, ACTION_END},
    {SDL_SCANCODE_W, ACTION_STEER_UP},      {SDL_SCANCODE_A, ACTION_STEER_LEFT},
    {SDL_SCANCODE_S, ACTION_STEER_DOWN},    {SDL_SCANCODE_D, ACTION_STEER_RIGHT},
};

static const Actions PAD_BUTTONS[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_A] = ACTION_FLAP | ACTION_CONFIRM,
    [SDL_CONTROLLER_BUTTON_B] = ACTION_BACK,
    [SDL_CONTROLLER_BUTTON_X] = ACTION_FLAP | ACTION_ERASE,
    [SDL_CONTROLLER_BUTTON_Y] = ACTION_FLAP,
    [SDL_CONTROLLER_BUTTON_BACK] = ACTION_NET_STATS,
    [SDL_CONTROLLER_BUTTON_START] = ACTION_PAUSE,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = ACTION_FLAP | ACTION_PREVIOUS,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = ACTION_FLAP | ACTION_NEXT,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = ACTION_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = ACTION_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = ACTION_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = ACTION_RIGHT,
};

static const char *const PAD_NAMES[SDL_CONTROLLER_BUTTON_MAX] = {
    "A", "B", "X", "Y", "Select", "Guide", "Start", "L3", "R3", "LB", "RB", "Up", "Down", "Left", "Right",
};

static const struct {
    Action action;
    SDL_Scancode key;
} BINDINGS[BINDING_COUNT] = {
    [BINDING_FLAP] = {ACTION_FLAP, SDL_SCANCODE_SPACE},
    [BINDING_SECOND_FLAP] = {ACTION_FLAP, SDL_SCANCODE_UP},
    [BINDING_PAUSE] = {ACTION_PAUSE, SDL_SCANCODE_P},
    [BINDING_NET_STATS] = {ACTION_NET_STATS, SDL_SCANCODE_F3},
};

Bindings bindings_default(void) {
    Bindings bindings;
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        bindings.keys[i] = BINDINGS[i].key;
    }
    return bindings;
}

bool bindings_set(Bindings *bindings, Binding binding, SDL_Scancode key) {
    if (key == SDL_SCANCODE_UNKNOWN || key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_F11) {
        return false;
    }
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        if (bindings->keys[i] == key) {
            bindings->keys[i] = bindings->keys[binding];
        }
    }
    bindings->keys[binding] = key;
    return true;
}

void input_init(Input *input) {
    *input = (Input){.bindings = bindings_default()};
}

void input_begin(Input *input) {
    input->pressed = 0;
    input->pointer_moved = false;
    input->any_key = false;
    input->key = SDL_SCANCODE_UNKNOWN;
    input->typed[0] = '\0';
}

static Actions bound_actions(const Input *input, SDL_Scancode key) {
    Actions actions = 0;
    for (size_t i = 0; i < COUNT_OF(FIXED_KEYS); i++) {
        actions |= FIXED_KEYS[i].key == key ? FIXED_KEYS[i].actions : 0;
    }
    if (input->typing) {
        return key == SDL_SCANCODE_SPACE || actions >= ACTION_STEER_UP ? 0 : actions;
    }
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        actions |= input->bindings.keys[i] == key ? BINDINGS[i].action : 0;
    }
    return actions;
}

static Actions key_actions(const Input *input, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    if (input->composing[0] != '\0' && key->scancode != SDL_SCANCODE_ESCAPE) {
        return 0;
    }
    const Actions bound = bound_actions(input, key->scancode);
    if (event->repeat != 0) {
        return bound & (ACTION_ERASE | ACTION_DELETE);
    }
    /* Paste goes by the letter, as in every other program, or by its place on a keyboard that has no such letter. */
    const bool is_v = key->sym == SDLK_v || (key->sym > SDLK_z && key->scancode == SDL_SCANCODE_V);
    const bool shift = (key->mod & KMOD_SHIFT) != 0;
    if ((is_v && (key->mod & (KMOD_CTRL | KMOD_GUI)) != 0) || (shift && key->scancode == SDL_SCANCODE_INSERT)) {
        return ACTION_PASTE;
    }
    if (key->scancode == SDL_SCANCODE_RETURN && (key->mod & KMOD_ALT) != 0) {
        return ACTION_FULL_SCREEN;
    }
    return shift && (bound & ACTION_NEXT) != 0 ? bound ^ (ACTION_NEXT | ACTION_PREVIOUS) : bound;
}

static Actions stick_actions(Input *input, const SDL_ControllerAxisEvent *event) {
    static const Actions DIRECTIONS[2][2] = {{ACTION_LEFT, ACTION_RIGHT}, {ACTION_UP, ACTION_DOWN}};
    if (event->axis > SDL_CONTROLLER_AXIS_LEFTY) {
        return 0;
    }
    int *held = &input->stick[event->axis];
    const int way = event->value > 0 ? 1 : -1;
    if (abs(event->value) < STICK_RELEASED) {
        *held = 0;
    } else if (abs(event->value) > STICK_PUSHED && *held != way) {
        *held = way;
        input->device = DEVICE_PAD;
        return DIRECTIONS[event->axis][way > 0];
    }
    return 0;
}

static void move_mouse(Input *input, const InputContext *context, int x, int y) {
    const Point share = {(float)x / context->window_size.x, (float)y / context->window_size.y};
    input->pointer = layout_point(context->layout, share);
}

static void note_press(Input *input, InputDevice device) {
    input->device = device;
    input->any_key = true;
}

static Actions land_pointer(Input *input, SDL_FingerID finger) {
    input->pointer_down = true;
    input->swipe.finger = finger;
    input->swipe.from = input->pointer;
    input->swipe.way = 0;
    return ACTION_POINT | ACTION_FLAP;
}

/* A swipe steers as soon as it is long enough, and again whenever it turns. */
static Actions swipe_actions(Input *input) {
    const Point moved = {input->pointer.x - input->swipe.from.x, input->pointer.y - input->swipe.from.y};
    const Actions last = input->swipe.way;
    if (fmaxf(fabsf(moved.x), fabsf(moved.y)) < SWIPE_LENGTH) {
        return 0;
    }
    const Actions across = moved.x < 0 ? ACTION_STEER_LEFT : ACTION_STEER_RIGHT;
    const Actions along = moved.y < 0 ? ACTION_STEER_UP : ACTION_STEER_DOWN;
    const bool sideways =
        fabsf(moved.x) * (last == across ? SWIPE_BIAS : 1) > fabsf(moved.y) * (last == along ? SWIPE_BIAS : 1);
    input->swipe.from = input->pointer;
    input->swipe.way = sideways ? across : along;
    return input->swipe.way == last ? 0 : input->swipe.way;
}

static Actions event_actions(Input *input, const SDL_Event *event, const InputContext *context) {
    switch (event->type) {
    case SDL_KEYDOWN:
        if (event->key.repeat == 0) {
            note_press(input, DEVICE_KEYBOARD);
            input->key = event->key.keysym.scancode;
        }
        return key_actions(input, &event->key);
    case SDL_MOUSEMOTION:
        move_mouse(input, context, event->motion.x, event->motion.y);
        input->pointer_moved = true;
        return input->pointer_down && input->device == DEVICE_MOUSE ? swipe_actions(input) : 0;
    case SDL_MOUSEBUTTONDOWN:
        /* A touch also comes as a click, which must not flap again. */
        if (event->button.which == SDL_TOUCH_MOUSEID || event->button.button != SDL_BUTTON_LEFT) {
            return 0;
        }
        note_press(input, DEVICE_MOUSE);
        move_mouse(input, context, event->button.x, event->button.y);
        return land_pointer(input, 0);
    case SDL_FINGERDOWN:
        note_press(input, DEVICE_TOUCH);
        input->pointer = layout_point(context->layout, (Point){event->tfinger.x, event->tfinger.y});
        return land_pointer(input, event->tfinger.fingerId);
    case SDL_FINGERMOTION:
        input->pointer = layout_point(context->layout, (Point){event->tfinger.x, event->tfinger.y});
        return event->tfinger.fingerId == input->swipe.finger ? swipe_actions(input) : 0;
    case SDL_MOUSEBUTTONUP:
    case SDL_FINGERUP:
        input->pointer_down = false;
        return 0;
    case SDL_CONTROLLERBUTTONDOWN:
        note_press(input, DEVICE_PAD);
        return event->cbutton.button < COUNT_OF(PAD_BUTTONS) ? PAD_BUTTONS[event->cbutton.button] : 0;
    case SDL_CONTROLLERAXISMOTION:
        return stick_actions(input, &event->caxis);
    case SDL_TEXTINPUT:
        text_append(input->typed, sizeof input->typed, "%s", event->text.text);
        input->composing[0] = '\0';
        return 0;
    case SDL_TEXTEDITING:
        text_copy(input->composing, sizeof input->composing, event->edit.text);
        return 0;
    default:
        return 0;
    }
}

void input_take(Input *input, const SDL_Event *event, const InputContext *context) {
    const Actions actions = event_actions(input, event, context);
    if (actions != 0) {
        const int32_t age_ms = (int32_t)(context->now_ticks - event->common.timestamp);
        input->pressed = actions;
        input->pressed_at = context->now - MILLISECONDS(SDL_clamp(age_ms, 0, MAX_EVENT_AGE_MS));
    }
}

bool input_pressed(const Input *input, Actions any_of) {
    return (input->pressed & any_of) != 0;
}

static KeyName named(const char *text) {
    KeyName name;
    text_copy(name.text, sizeof name.text, text);
    return name;
}

KeyName input_key_name(SDL_Scancode key) {
    const char *written = key == SDL_SCANCODE_RETURN ? "Enter" : SDL_GetKeyName(SDL_GetKeyFromScancode(key));
    KeyName name = named(written[0] != '\0' ? written : SDL_GetScancodeName(key));
    if (name.text[0] == '\0') {
        text_format(name.text, sizeof name.text, "Key %d", (int)key);
    }
    return name;
}

KeyName input_name(const Input *input, Action action) {
    if ((action & (ACTION_FLAP | ACTION_POINT)) != 0 &&
        (input->device == DEVICE_MOUSE || input->device == DEVICE_TOUCH)) {
        return named(input->device == DEVICE_MOUSE ? "Click" : "Tap");
    }
    for (size_t i = 0; i < COUNT_OF(PAD_BUTTONS) && input->device == DEVICE_PAD; i++) {
        if ((PAD_BUTTONS[i] & action) != 0) {
            return named(PAD_NAMES[i]);
        }
    }
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        if (BINDINGS[i].action == action) {
            return input_key_name(input->bindings.keys[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(FIXED_KEYS); i++) {
        if (FIXED_KEYS[i].actions == action) {
            return input_key_name(FIXED_KEYS[i].key);
        }
    }
    return named(action == ACTION_PREVIOUS ? "Shift+Tab" : "");
}
