/* Keys, fingers, pads and input methods, through SDL's own queue and a window that is not shown. */
#include "tests/support/test.h"

#include <string.h>

#include "client/input/window.h"
#include "client/ui/field.h"
#include "common/base/memory.h"

static GameWindow window;

static int open_window(void **state) {
    (void)state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    Error error;
    return window_open(&window, &error) ? 0 : -1;
}

static int close_window(void **state) {
    (void)state;
    window_close(&window);
    return 0;
}

#define WINDOW_CASE(name) cmocka_unit_test_setup_teardown(name, open_window, close_window)

static Actions next_frame(void) {
    window_poll(&window, SECONDS(1));
    return window.input.pressed;
}

static void tap(SDL_Scancode key, SDL_Keymod modifiers) {
    const SDL_Keysym keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key), .mod = (Uint16)modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym = keysym}});
}

static Actions press(SDL_Scancode key, SDL_Keymod modifiers) {
    tap(key, modifiers);
    const Actions actions = next_frame();
    next_frame();
    return actions;
}

TEST(taps_shorter_than_a_frame_all_count_in_order) {
    tap(SDL_SCANCODE_SPACE, KMOD_NONE);
    tap(SDL_SCANCODE_SPACE, KMOD_NONE);
    tap(SDL_SCANCODE_P, KMOD_NONE);
    assert_true(next_frame() & ACTION_FLAP);
    assert_true(next_frame() & ACTION_FLAP);
    assert_int_equal(next_frame(), ACTION_PAUSE);
    assert_int_equal(next_frame(), 0);
}

TEST(a_press_is_dated_when_it_was_made_and_not_when_it_was_read) {
    const SDL_Event event = {.key = {.type = SDL_KEYDOWN, .timestamp = 975, .keysym.scancode = SDL_SCANCODE_SPACE}};
    input_take(&window.input, &event, &(InputContext){.now = SECONDS(7), .now_ticks = 1000});
    assert_int_equal(window.input.pressed_at, MILLISECONDS(6975));
}

TEST(a_rebound_key_flaps_and_the_menus_keep_their_keys) {
    assert_true(bindings_set(&window.input.bindings, BINDING_FLAP, SDL_SCANCODE_P));
    assert_false(bindings_set(&window.input.bindings, BINDING_FLAP, SDL_SCANCODE_ESCAPE));
    assert_int_equal(press(SDL_SCANCODE_P, KMOD_NONE), ACTION_FLAP);
    assert_int_equal(press(SDL_SCANCODE_SPACE, KMOD_NONE), ACTION_PAUSE | ACTION_CONFIRM);
    const KeyName name = input_name(&window.input, ACTION_FLAP);
    assert_string_equal(name.text, "P");
}

TEST(keys_go_by_place_and_not_by_letter) {
    const SDL_Keysym cyrillic_ze = {.scancode = SDL_SCANCODE_P, .sym = 0x437};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = cyrillic_ze}});
    assert_int_equal(next_frame(), ACTION_PAUSE);
    assert_int_equal(press(SDL_SCANCODE_RETURN, KMOD_LALT), ACTION_FULL_SCREEN);
}

/* In units, from the middle of the window. */
static Actions touch(SDL_EventType type, SDL_FingerID finger, float x, float y) {
    const Area whole = window.canvas->layout.whole;
    SDL_PushEvent(&(SDL_Event){
        .tfinger = {.type = type, .fingerId = finger, .x = 0.5F + x / whole.width, .y = 0.5F + y / whole.height}});
    return next_frame();
}

TEST(a_swipe_steers_once_it_is_long_enough_and_again_at_each_turn) {
    touch(SDL_FINGERDOWN, 1, 0, 0);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 10, 2), 0);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 15, 3), ACTION_STEER_RIGHT);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 200, 3), 0);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 214, 20), 0); /* a diagonal keeps its way */
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 216, 5), ACTION_STEER_UP);
    touch(SDL_FINGERDOWN, 2, -100, 0);
    assert_int_equal(touch(SDL_FINGERMOTION, 1, 216, 60), 0); /* the newest finger steers */
    assert_int_equal(touch(SDL_FINGERMOTION, 2, -115, 0), ACTION_STEER_LEFT);
}

TEST(a_touch_flaps_once_though_it_also_comes_as_a_click) {
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = 1}});
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .x = 0.25F, .y = 0.5F}});
    assert_int_equal(next_frame(), ACTION_POINT | ACTION_FLAP);
    assert_between(window.input.pointer.x / window.canvas->layout.whole.width, 0.249, 0.251);
    assert_between(window.input.pointer.y / window.canvas->layout.whole.height, 0.499, 0.501);
    const KeyName name = input_name(&window.input, ACTION_FLAP);
    assert_string_equal(name.text, "Tap");
    assert_int_equal(next_frame(), 0);
}

TEST(the_pointer_is_true_at_any_size_and_as_the_density_changes) {
    static const SDL_Point SIZES[] = {{320, 180}, {1366, 768}, {3440, 1440}, {700, 1200}};
    static const float DENSITIES[] = {1, 2, 1.25F};
    for (size_t i = 0; i < COUNT_OF(SIZES) * COUNT_OF(DENSITIES); i++) {
        const SDL_Point whole = SIZES[i / COUNT_OF(DENSITIES)];
        const Point size = {(float)whole.x, (float)whole.y};
        const float density = DENSITIES[i % COUNT_OF(DENSITIES)];
        const Layout layout = layout_fit((int)(size.x * density), (int)(size.y * density), size, (Insets){0});
        const SDL_Event click = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                            .button = SDL_BUTTON_LEFT,
                                            .x = (int)((float)layout_pixels(&layout, 400) / density),
                                            .y = (int)((float)layout_pixels(&layout, 200) / density)}};
        input_take(&window.input, &click, &(InputContext){.layout = &layout, .window_size = size});
        const float slack = 1.5F * density / layout.scale;
        assert_between(window.input.pointer.x, 400 - slack, 400 + slack);
        assert_between(window.input.pointer.y, 200 - slack, 200 + slack);
    }
}

TEST(a_pad_works_as_soon_as_it_is_plugged_in_and_again_after_it_is_pulled) {
    for (int plugging = 0; plugging < 2; plugging++) {
        next_frame();
        const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, 15, 0);
        REQUIRE(index >= 0);
        assert_int_equal(next_frame(), 0);
        SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
        REQUIRE(pad != NULL);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
        assert_int_equal(next_frame() | next_frame(), ACTION_FLAP | ACTION_CONFIRM);
        assert_int_equal(next_frame(), 0);
        const KeyName name = input_name(&window.input, ACTION_PAUSE);
        assert_string_equal(name.text, "Start");
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MAX);
        assert_int_equal(next_frame() | next_frame(), ACTION_DOWN);
        SDL_JoystickDetachVirtual(index);
        assert_int_equal(next_frame() | next_frame(), 0);
    }
}

/* Past the queue, since sdl2-compat crashes on a text event that is pushed onto it. */
static void type(const SDL_Event *event) {
    input_take(&window.input, event, &(InputContext){.layout = &window.canvas->layout});
}

TEST(an_input_method_keeps_its_keys_until_it_commits_but_escape_always_leaves) {
    window_set_typing(&window, &(Area){0, 0, 100, 40});
    type(&(SDL_Event){.edit = {.type = SDL_TEXTEDITING, .text = "とり"}});
    assert_int_equal(press(SDL_SCANCODE_RETURN, KMOD_NONE), 0);
    assert_string_equal(window.input.composing, "とり");
    assert_int_equal(press(SDL_SCANCODE_ESCAPE, KMOD_NONE), ACTION_BACK);
    type(&(SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "鳥"}});
    assert_string_equal(window.input.typed, "鳥");
    assert_int_equal(press(SDL_SCANCODE_SPACE, KMOD_NONE) | press(SDL_SCANCODE_P, KMOD_NONE), 0);
    assert_int_equal(press(SDL_SCANCODE_RETURN, KMOD_NONE), ACTION_CONFIRM);
}

TEST(a_paste_loses_its_stray_spaces_and_line_breaks) {
    REQUIRE(window_copy_text(" Жар\tптица\r\n"));
    Field field = {0};
    field_edit(&field, press(SDL_SCANCODE_V, KMOD_LCTRL));
    field_edit(&field, press(SDL_SCANCODE_INSERT, KMOD_LSHIFT));
    assert_string_equal(field.text, "Жар птицаЖар птица");
}

RUN_TESTS(WINDOW_CASE(a_swipe_steers_once_it_is_long_enough_and_again_at_each_turn),
          WINDOW_CASE(taps_shorter_than_a_frame_all_count_in_order),
          WINDOW_CASE(a_press_is_dated_when_it_was_made_and_not_when_it_was_read),
          WINDOW_CASE(a_rebound_key_flaps_and_the_menus_keep_their_keys),
          WINDOW_CASE(keys_go_by_place_and_not_by_letter),
          WINDOW_CASE(a_touch_flaps_once_though_it_also_comes_as_a_click),
          WINDOW_CASE(the_pointer_is_true_at_any_size_and_as_the_density_changes),
          WINDOW_CASE(a_pad_works_as_soon_as_it_is_plugged_in_and_again_after_it_is_pulled),
          WINDOW_CASE(an_input_method_keeps_its_keys_until_it_commits_but_escape_always_leaves),
          WINDOW_CASE(a_paste_loses_its_stray_spaces_and_line_breaks))
