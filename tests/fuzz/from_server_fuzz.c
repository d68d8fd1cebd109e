/* A server says anything at all to a real Play, over a real connection, while the player presses buttons. Whatever a
 * screen would then read must be in range and fit to show. */
#include <math.h>

#include "client/play/play.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/common/wire/examples.h"

/* A step's action. */
typedef enum {
    DO_NOTHING,
    DO_FLAP,
    DO_QUICK,
    DO_READY,
    DO_BOARD,
    DO_LEAVE,
    DO_HANG_UP,
    DO_COUNT,
} Action;

enum {
    RACE = 7 << 16,
    MAX_CONNECTIONS = 4,
};

typedef struct {
    Listener *listener;
    Connection *connection;
    uint32_t connections;
    Play *play;
    Micros now;
} Rig;

static void check_race(const Play *play) {
    RaceFrame frame;
    play_race_frame(play, &frame);
    CHECK(isfinite(frame.tick) && frame.bird_count <= MAX_BIRDS && (frame.own != NULL) == play_state(play)->entered);
    for (const BirdFrame *bird = frame.birds; bird < frame.birds + frame.bird_count; bird++) {
        CHECK(bird->seat < MAX_SEATS && bird->opacity >= 0 && bird->opacity <= 1);
        CHECK(isfinite(bird->pose.x) && isfinite(bird->pose.y) && isfinite(bird->pose.tilt));
    }
}

static void check_state(Play *play) {
    const PlayState *state = play_state(play);
    CHECK(is_printable(state->problem) && is_printable(state->server_name) && is_printable(state->room.code.text));
    CHECK(state->seat_count <= MAX_SEATS && state->results.count <= MAX_BIRDS);
    for (uint32_t i = 0; i < state->seat_count; i++) {
        CHECK(state->seats[i].avatar.name[0] == '\0' || is_printable(state->seats[i].avatar.name));
    }
    for (uint32_t i = 0; i < state->results.count; i++) {
        CHECK(is_printable(state->results.standings[i].avatar.name));
    }
    for (uint32_t i = 0; i < state->board.row_count; i++) {
        CHECK(is_printable(state->board.rows[i].name));
    }
    for (PlayEvent event; play_next_event(play, &event);) {
        CHECK(is_printable(event.text));
    }
    if (state->has_race) {
        check_race(play);
    }
}

static void turn(Rig *rig) {
    play_update(rig->play, rig->now);
    listener_begin(rig->listener, rig->now);
    for (ListenerEvent event; listener_poll(rig->listener, &event);) {
        Message message;
        if (event.kind != LISTENER_CLOSED) {
            CHECK(message_decode(event.payload.data, event.payload.size, &message));
        }
        if (event.kind == LISTENER_OPENED) {
            rig->connection = event.connection;
            rig->connections++;
        } else if (event.kind == LISTENER_CLOSED && event.connection == rig->connection) {
            rig->connection = NULL;
        }
    }
    listener_flush(rig->listener);
}

static void act(Rig *rig, Action action) {
    if (action == DO_FLAP) {
        play_press(rig->play, PRESS_FLAP, rig->now);
    } else if (action == DO_QUICK) {
        play_quick(rig->play, (RoomSettings){0});
    } else if (action == DO_READY) {
        play_set_ready(rig->play, true);
    } else if (action == DO_BOARD) {
        play_request_board(rig->play, (BoardQuery){0});
    } else if (action == DO_LEAVE) {
        play_leave_room(rig->play);
    } else if (action == DO_HANG_UP && rig->connection != NULL && rig->connections < MAX_CONNECTIONS) {
        listener_close(rig->listener, rig->connection);
        rig->connection = NULL;
    }
}

static void take_step(Rig *rig, Step step) {
    for (uint32_t i = 0; i < 8 && rig->connection == NULL; i++) {
        turn(rig);
    }
    Message message;
    decode_checked(step.bytes, &message);
    act(rig, (Action)(step.action % DO_COUNT));
    if (rig->connection != NULL) {
        listener_send(rig->listener, rig->connection, CHANNEL_RELIABLE, step.bytes);
        listener_flush(rig->listener);
    }
    rig->now += step.wait;
    turn(rig);
    check_state(rig->play);
}

bool fuzz_run(Bytes input) {
    MemoryNetwork *memory = memory_network_create();
    MemoryHost host = memory_network_host(memory, SERVER_ADDRESS.ip);
    Limiter *limiter = limiter_create(&FUZZ_LIMITS, 0);
    Rig rig = {.listener = fuzz_listener(&host, limiter), .now = SECONDS(1)};
    rig.play = play_create(&(PlayDef){.network = &host.network,
                                      .server = {"127.0.0.1", SERVER_ADDRESS.port},
                                      .identity = fuzz_keys(1),
                                      .entropy = entropy_from_seed(1),
                                      .avatar = {.name = "Ada"}},
                           rig.now);
    for (Step step; script_next(&input, &step);) {
        take_step(&rig, step);
    }
    const bool raced = play_state(rig.play)->stats.races_finished > 0;
    play_destroy(rig.play);
    listener_destroy(rig.listener);
    limiter_destroy(limiter);
    memory_network_destroy(memory);
    return raced;
}

static void say(Script *script, Action action, Micros wait, Message message) {
    script_add_message(script, (uint8_t)action, wait, &message);
}

/* The birds' hashes are wrong, so the client also fetches their logs. */
static void tell_race(Script *script, Setup setup) {
    for (Tick tick = -30; tick <= 60; tick += 30) {
        const Tick flown = max_i32(tick, 0);
        const InputSpan rival = {.seat = 1, .from = flown / 2, .through = flown};
        const RoomSnapshot room = {.has_check = tick == 60,
                                   .checked_seat = tick == 60,
                                   .input = {.race = RACE, .tick = tick, .count = 1, .spans = {rival}}};
        const OwnSnapshot own = {.echo = {true, (uint16_t)(2000 + tick), 3, false},
                                 .has_setup = true,
                                 .setup = setup,
                                 .has_bird = true,
                                 .tick = flown};
        say(script, DO_FLAP, MILLISECONDS(500), (Message){MESSAGE_SNAPSHOT, .snapshot = {room, own}});
    }
    say(script, DO_NOTHING, STEP_TIME,
        (Message){MESSAGE_LOG,
                  .log = {RACE,
                          60,
                          2,
                          {{.through = 60, .count = 1}, {.seat = 1, .through = 60, .end = END_LEFT, .count = 1}},
                          {{0, PRESS_FLAP}, {9, PRESS_FLAP}}}});
    const Standing standing = {.place = 1, .avatar = {.name = "Ada"}, .end = END_CRASHED, .ticks = 90};
    say(script, DO_NOTHING, STEP_TIME, (Message){MESSAGE_RESULTS, .results = {RACE, setup, 1, 0, 1, {standing}}});
    say(script, DO_READY, STEP_TIME, (Message){MESSAGE_SAVED, .saved = {.race = RACE}});
    say(script, DO_BOARD, STEP_TIME, (Message){MESSAGE_BOARD, .board = {.row_count = 1, .rows = {{.name = "Ada"}}}});
}

/* A whole race, followed by an example of one type. */
void fuzz_seed(Seeds *seeds) {
    Dice dice = {.random = {1}};
    Message example;
    for (uint32_t type = MESSAGE_WELCOME; type < MESSAGE_TYPE_LIMIT; type++) {
        if (!example_message(&dice, (MessageType)type, &example)) {
            continue;
        }
        Script script = {0};
        const SeatInfo seat = {.status = SEAT_PRESENT, .avatar = {.name = "Ada"}};
        say(&script, DO_QUICK, 0, (Message){MESSAGE_WELCOME, .welcome = {.server_name = "Roost", .grace = 120}});
        say(&script, DO_NOTHING, 0, (Message){MESSAGE_ROOM, .room = {1, {.is_public = true, .next_race = RACE}}});
        say(&script, DO_NOTHING, 0, (Message){MESSAGE_SEATS, .seats = {2, {{0, seat}, {1, seat}}}});
        tell_race(&script, setup_new((ModeId)(type / RULES_COUNT % MODE_COUNT), (RulesId)(type % RULES_COUNT), type));
        say(&script, DO_NOTHING, STEP_TIME, example);
        seeds_add(seeds, (Bytes){script.data, script.size});
    }
}
