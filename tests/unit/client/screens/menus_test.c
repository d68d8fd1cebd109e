/* The parts of the menus that need no window: bests, names and the widgets' focus. */
#include "client/screens/boards/run_list.h"
#include "client/screens/controls.h"
#include "client/userdata/nickname.h"
#include "common/base/memory.h"
#include "tests/unit/client/userdata/files.h"

TEST(bests_only_rise_and_are_there_next_time) {
    Bests bests;
    Error error;
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_true(bests_offer(&bests, MODE_SURVIVAL, RULES_CRUISE, 17));
    assert_false(bests_offer(&bests, MODE_SURVIVAL, RULES_CRUISE, 16));
    assert_true(bests_offer(&bests, MODE_SPRINT, RULES_CLASSIC, record_of(30, 4105)));
    REQUIRE(bests_save(&bests, &error));
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CRUISE], 17);
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], NO_RECORD);
    assert_string_equal(record_format(bests.records[MODE_SPRINT][RULES_CLASSIC]).text, "41.05 s");
}

TEST(a_daily_best_lasts_for_its_day) {
    Bests bests;
    Error error;
    REQUIRE(bests_load(&bests, bench_path(*state, "").text, &error));
    bests_follow_day(&bests, 19999);
    bests_offer(&bests, MODE_DAILY, RULES_CLASSIC, 17);
    bests_offer(&bests, MODE_SURVIVAL, RULES_CLASSIC, 9);
    REQUIRE(bests_save(&bests, &error) && bests_load(&bests, bench_path(*state, "").text, &error));
    bests_follow_day(&bests, 19999);
    assert_int_equal(bests.records[MODE_DAILY][RULES_CLASSIC], 17);
    bests_follow_day(&bests, 20000);
    assert_int_equal(bests.records[MODE_DAILY][RULES_CLASSIC], NO_RECORD);
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], 9);
}

TEST(a_damaged_file_of_bests_is_named_and_left_as_it_is) {
    static const char DAMAGED[] = "survival.classic = 9\r\nsurvival = many\r\n";
    write_text(*state, "bests.ini", DAMAGED);
    Bests bests;
    Error error;
    assert_false(bests_load(&bests, bench_path(*state, "").text, &error));
    assert_contains(error.text, "bests.ini, line 2");
    assert_int_equal(bests.records[MODE_SURVIVAL][RULES_CLASSIC], 9);
    bests_offer(&bests, MODE_SURVIVAL, RULES_CLASSIC, 10);
    REQUIRE(bests_save(&bests, &error));
    expect_text(*state, "bests.ini", DAMAGED);
}

TEST(every_made_up_name_is_one_that_a_server_takes) {
    for (uint64_t number = 0; number < 2000; number++) {
        char made[NAME_CAPACITY];
        char kept[NAME_CAPACITY];
        Error error;
        nickname_make(number, made);
        REQUIRE(name_normalise(made, kept, &error));
        assert_string_equal(made, kept);
    }
}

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

RUN_TESTS(CASE(modes_that_were_never_flown_come_last_and_make_no_page), BENCH_CASE(a_daily_best_lasts_for_its_day),
          BENCH_CASE(bests_only_rise_and_are_there_next_time),
          BENCH_CASE(a_damaged_file_of_bests_is_named_and_left_as_it_is),
          CASE(every_made_up_name_is_one_that_a_server_takes),
          CASE(a_direction_pad_alone_reaches_every_choice_in_a_row),
          CASE(late_flaps_press_nothing_until_the_player_has_paused),
          CASE(a_list_of_runs_turns_its_pages_and_keeps_the_focus_in_sight_as_it_narrows))
