#include "client/play/race/rival.h"

#include "common/sim/mode.h"
#include "tests/support/test.h"

/* A rival in Sprint, and the watcher's clock. */
typedef struct {
    Course course;
    Rival rival;
    Tick clock;
    RunEvents events;
} View;

static void hear(View *view, InputSpan span, Tick flap) {
    span.count = flap >= 0 ? 1 : 0;
    const SpanList list = {.count = 1, .spans = {span}, .presses = {{(uint16_t)flap, PRESS_FLAP}}};
    rival_hear(&view->rival, &view->course, &list, list.spans, view->clock);
}

static BirdFrame play_to(View *view, Tick shown) {
    while (view->rival.tick < shown) {
        view->events |= rival_play(&view->rival, &view->course, ++view->clock, 1);
    }
    BirdFrame frame;
    rival_frame(&view->rival, &view->course, &frame);
    return frame;
}

/* It flapped on tick 3, and its input is final below 10. */
static void begin(View *view) {
    *view = (View){0};
    REQUIRE(course_init(&view->course, setup_new(MODE_SPRINT, RULES_CLASSIC, 1)));
    rival_start(&view->rival, &view->course);
    hear(view, (InputSpan){0}, -1);
    view->clock = 14;
    hear(view, (InputSpan){.through = 10}, 3);
    rival_play(&view->rival, &view->course, view->clock, 0);
}

static void assert_flown_with(const View *view, const BirdFrame *frame, Tick second_flap) {
    InputLog input = {0};
    input_log_set(&input, 3, PRESS_FLAP);
    input_log_set(&input, second_flap, PRESS_FLAP);
    Run run = run_start(&view->course);
    run_fly(&run, &view->course, &input, (Tick)frame->tick);
    assert_int_equal(run_hash(&frame->run), run_hash(&run));
}

TEST(no_news_means_no_press_until_a_heartbeat_is_overdue) {
    View view;
    begin(&view);
    const BirdFrame frame = play_to(&view, 10 + TICKS_PER_HEARTBEAT);
    assert_true(frame.guessed);
    assert_between(frame.opacity, 1, 1);
    assert_flown_with(&view, &frame, -1);
    assert_between(play_to(&view, 10 + TICKS_PER_HEARTBEAT + 5).opacity, 0, 0);
}

TEST(a_press_that_comes_late_is_flown_again_behind_a_fade) {
    View view;
    begin(&view);
    play_to(&view, 22);
    hear(&view, (InputSpan){.from = 10, .through = 40}, 15);
    assert_between(play_to(&view, 23).opacity, 0, 0.4);
    const BirdFrame frame = play_to(&view, 32);
    assert_false(frame.guessed);
    assert_between(frame.opacity, 1, 1);
    assert_flown_with(&view, &frame, 15);
}

TEST(a_crash_is_never_guessed) {
    View view;
    begin(&view);
    Run run = view.rival.confirmed;
    while (run.crashes == 0) {
        run_step(&run, &view.course, PRESS_NONE);
    }
    hear(&view, (InputSpan){.through = run.tick - 2}, 3);
    assert_int_equal(play_to(&view, run.tick + 5).run.crashes, 0);
    assert_int_equal(view.events, 0);
    hear(&view, (InputSpan){.through = run.tick}, 3);
    assert_int_equal(play_to(&view, run.tick + 8).run.crashes, 1);
    assert_int_equal(view.events, RUN_CRASHED);
}

TEST(a_gap_is_left_to_the_log) {
    View view;
    begin(&view);
    hear(&view, (InputSpan){.from = 20, .through = 40}, -1);
    assert_true(rival_needs_log(&view.rival));
    hear(&view, (InputSpan){.from = 10, .through = 42}, 15);
    assert_false(rival_needs_log(&view.rival));
    const BirdFrame frame = play_to(&view, 40);
    assert_flown_with(&view, &frame, 15);
}

TEST(a_run_that_is_not_the_servers_is_fetched_afresh) {
    View view;
    begin(&view);
    const uint16_t hash = (uint16_t)snapshot_hash(&view.rival.confirmed);
    assert_true(rival_check(&view.rival, &view.course, 10, hash));
    assert_false(rival_check(&view.rival, &view.course, 10, hash ^ 1U));
    assert_true(rival_needs_log(&view.rival));
    assert_int_equal(view.rival.confirmed.tick, 0);
}

RUN_TESTS(CASE(no_news_means_no_press_until_a_heartbeat_is_overdue),
          CASE(a_press_that_comes_late_is_flown_again_behind_a_fade), CASE(a_crash_is_never_guessed),
          CASE(a_gap_is_left_to_the_log), CASE(a_run_that_is_not_the_servers_is_fetched_afresh))
