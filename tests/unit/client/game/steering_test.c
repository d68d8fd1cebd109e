/* Maze in the window, played with each device by a hand that follows an autopilot. */
#include "tests/desk/fitting.h"

enum {
    PELLETS_TO_EAT = 30,
    SWIPE_POINTS = 15,
};

typedef void (*Hand)(Desk *desk, Press press);

static void by_arrows(Desk *desk, Press press) {
    static const char *const KEYS[PRESS_COUNT] = {NULL, "Up", "Down", "Left", "Right"};
    desk->driver->press(desk, KEYS[press]);
}

static void by_wasd(Desk *desk, Press press) {
    static const char *const KEYS[PRESS_COUNT] = {NULL, "w", "s", "a", "d"};
    desk->driver->press(desk, KEYS[press]);
}

static SDL_Event finger;

/* The finger never lifts. */
static void by_swipes(Desk *desk, Press press) {
    const Box stage = desk_stage(desk);
    finger.tfinger.type = SDL_FINGERMOTION;
    finger.tfinger.x += (float)(heading_x(press) * SWIPE_POINTS) / (float)stage.width;
    finger.tfinger.y -= (float)(heading_y(press) * SWIPE_POINTS) / (float)stage.height;
    SDL_PushEvent(&finger);
}

static const PlayState *enter_maze(VirtualDesk *self, int width, int height) {
    fitting_launch(self, width, height, (LaunchOptions){.start = START_QUICK, .settings.mode = MODE_MAZE});
    desk_await_scene(&self->desk, "race");
    return game_parts(self->game)->plays->state;
}

/* A frame to a tick. It goes on until it has turned every way and eaten well. */
static void play(VirtualDesk *self, const PlayState *state, Hand hand) {
    Autopilot pilot = autopilot_new(MAX_SKILL, 1);
    uint32_t headings = 1U << PRESS_NONE;
    while (headings != (1U << PRESS_COUNT) - 1 || state->run.score < PELLETS_TO_EAT * PELLET_POINTS) {
        REQUIRE(state->run.end == END_NONE);
        const Press press = autopilot_press(&pilot, &state->run, &state->course);
        if (press != PRESS_NONE) {
            hand(&self->desk, press);
        }
        world_step(self->world);
        REQUIRE(game_frame(self->game, self->world->now, self->world->unix_offset));
        headings |= 1U << (uint32_t)state->run.maze.heading;
    }
    assert_int_equal(state->stats.corrections, 0);
}

TEST(arrows_steer_and_the_fallen_get_buttons_that_fit) {
    VirtualDesk *self = *state;
    const PlayState *play_state = enter_maze(self, 640, 360);
    assert_true(desk_says(&self->desk, "First to eat every pellet."));
    play(self, play_state, by_arrows);
    for (Micros waited = 0; play_state->run.end == END_NONE;) {
        const MazeSpook *red = &play_state->run.maze.spooks[SPOOK_RED];
        by_arrows(&self->desk, heading_reversed(red->heading));
        desk_keep_waiting(&self->desk, &waited, "a spook");
    }
    desk_await_widget(&self->desk, "Practise");
    fitting_try_every_size(self);
}

TEST(wasd_steers_and_a_turn_pressed_in_the_countdown_is_taken_at_go) {
    VirtualDesk *self = *state;
    const PlayState *play_state = enter_maze(self, 640, 360);
    desk_press(&self->desk, "a");
    assert_true(desk_shows(&self->desk, "text", "Arrow keys or WASD") && play_state->run.tick == 0);
    for (Micros waited = 0; play_state->run.tick == 0;) {
        desk_keep_waiting(&self->desk, &waited, "go");
    }
    assert_int_equal(play_state->run.bird.x,
                     MAZE_MIDDLE * WORLD_UNIT - play_state->run.tick * play_state->course.rules->maze_speed);
    play(self, play_state, by_wasd);
}

TEST(one_finger_steers_without_lifting) {
    VirtualDesk *self = *state;
    const PlayState *play_state = enter_maze(self, 360, 640);
    finger = (SDL_Event){.tfinger = {.type = SDL_FINGERDOWN, .x = 0.5F, .y = 0.8F}};
    SDL_PushEvent(&finger);
    desk_await(&self->desk, "text", "Swipe to steer");
    play(self, play_state, by_swipes);
}

RUN_TESTS(VIRTUAL_CASE(arrows_steer_and_the_fallen_get_buttons_that_fit),
          VIRTUAL_CASE(wasd_steers_and_a_turn_pressed_in_the_countdown_is_taken_at_go),
          VIRTUAL_CASE(one_finger_steers_without_lifting))
