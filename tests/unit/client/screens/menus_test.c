/* The parts of the menus that need no window: the widgets' focus, the guard from flaps and lists of runs. */
#include "client/screens/boards/run_list.h"
#include "client/screens/controls.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

/* Three choices in a row, over a button. Returns where the focus goes. */
static WidgetId press_on_choices(Ui *ui, Actions actions) {
    const Input input = {.pressed = actions};
    uint32_t value = 0;
    ui_begin(ui, &input);
    for (uint32_t i = 0; i < 3; i++) {
        ui_choice(ui, i + 1, (Area){100 + (float)i * 200, 100, 180, 50}, "Choice", &value, 2);
    }
    ui_button(ui, 4, WIDGET_BUTTON, (Area){100, 500, 180, 50}, "Back");
    ui_end(ui);
    ui->input = NULL;
    return ui->focus;
}

TEST(a_direction_pad_alone_reaches_every_choice_in_a_row) {
    Ui ui = {0};
    assert_int_equal(press_on_choices(&ui, 0), 1);
    assert_int_equal(press_on_choices(&ui, ACTION_DOWN), 2);
    assert_int_equal(press_on_choices(&ui, ACTION_DOWN), 3);
    assert_int_equal(press_on_choices(&ui, ACTION_UP), 2);
    assert_int_equal(press_on_choices(&ui, ACTION_DOWN), 3);
    assert_int_equal(press_on_choices(&ui, ACTION_DOWN), 4);
}

static bool presses_rematch(FlapGuard *guard, Actions actions, Micros at) {
    ScreenContext context = {.ui = &(Ui){.focus = 1}, .now = at, .age = at};
    ui_begin(context.ui, &(Input){.pressed = actions});
    control_guard_from_flaps(&context, guard);
    return ui_button(context.ui, 1, WIDGET_PRIMARY, (Area){0, 0, 100, 50}, "Rematch");
}

TEST(late_flaps_press_nothing_until_the_player_has_paused) {
    const Actions space = ACTION_FLAP | ACTION_CONFIRM;
    FlapGuard guard = {0};
    for (Micros at = 0; at <= SECONDS(3); at += MILLISECONDS(500)) {
        assert_false(presses_rematch(&guard, space, at));
    }
    assert_false(presses_rematch(&guard, 0, MILLISECONDS(3750)));
    assert_true(presses_rematch(&guard, space, MILLISECONDS(3800)));
}

/* With room for two rows. Returns the run that the presses choose, or 0. */
static uint64_t press_on_list(const ScreenContext *context, RunList *list, float width, Actions actions) {
    const Input input = {.pressed = actions};
    const RunLine *chosen = NULL;
    ui_begin(context->ui, &input);
    run_list_update(context, 1, (Area){0, 0, width, 160}, (Area){0, 200, 150, 56}, list, &chosen);
    ui_end(context->ui);
    context->ui->input = NULL;
    return chosen != NULL ? chosen->run : 0;
}

TEST(a_list_of_runs_turns_its_pages_and_keeps_the_focus_in_sight_as_it_narrows) {
    ScreenContext context = {.ui = &(Ui){0}, .layout = &(Layout){.gap = 8}};
    RunList list = {.counts = {3, 3}};
    list.lines[0][2].record = 5;
    list.lines[1][2] = (RunLine){.playable = true, .run = 9};
    static const Actions PRESSES[] = {0, ACTION_RIGHT, ACTION_NEXT};
    for (size_t i = 0; i < COUNT_OF(PRESSES); i++) {
        assert_int_equal(press_on_list(&context, &list, 800, PRESSES[i]), 0);
    }
    assert_int_equal(press_on_list(&context, &list, 800, ACTION_CONFIRM), 9);
    assert_int_equal(list.page, 1);
    assert_int_equal(press_on_list(&context, &list, 400, ACTION_CONFIRM), 9);
    assert_int_equal(list.page, 3);
}

TEST(modes_that_were_never_flown_come_last_and_make_no_page) {
    ScreenContext context = {.ui = &(Ui){0}, .layout = &(Layout){.gap = 8}};
    RunList list = {0};
    run_list_lay_modes(&list, 0);
    list.lines[0][3].playable = true;
    list.lines[0][3].run = 3;
    list.lines[0][7].playable = true;
    list.lines[0][7].run = 7;
    run_list_put_blanks_last(&list, 0);
    assert_int_equal(list.lines[0][1].run, 7);
    press_on_list(&context, &list, 800, 0);
    assert_int_equal(context.ui->count, 4); /* two buttons for each run, and none for pages */
    assert_int_equal(press_on_list(&context, &list, 800, ACTION_CONFIRM), 3);
}

RUN_TESTS(CASE(modes_that_were_never_flown_come_last_and_make_no_page),
          CASE(a_direction_pad_alone_reaches_every_choice_in_a_row),
          CASE(late_flaps_press_nothing_until_the_player_has_paused),
          CASE(a_list_of_runs_turns_its_pages_and_keeps_the_focus_in_sight_as_it_narrows))
