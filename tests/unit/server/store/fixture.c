#include "tests/unit/server/store/fixture.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/sim/autopilot.h"
#include "common/sim/mode.h"
#include "common/sim/replay.h"

Fixture fixture_create(StoreState state) {
    Fixture fixture = {.replies = queue_create(sizeof(StoreReply), REPLY_CAPACITY),
                       .captured = captured_log_create(LOG_LEVEL_INFO)};
    Error error;
    REQUIRE(folder_create_temporary(&fixture.folder, &error));
    REQUIRE(path_join(&fixture.path, fixture.folder.text, "flaprace.db", &error));
    fixture.log = fixture.captured->log;
    fixture_restart(&fixture, state);
    return fixture;
}

Fixture fixture_keeping(uint32_t days) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    fixture.keep_days = days;
    fixture_restart(&fixture, STORE_MANUAL);
    return fixture;
}

void fixture_destroy(Fixture *fixture) {
    store_close(fixture->store);
    free(fixture->race.people);
    queue_destroy(fixture->replies);
    captured_log_destroy(fixture->captured);
    folder_remove(fixture->folder.text);
}

void fixture_restart(Fixture *fixture, StoreState state) {
    store_close(fixture->store);
    fixture->store = NULL;
    if (state == STORE_CLOSED) {
        return;
    }
    const StoreDef def = {.path = fixture->path.text,
                          .log = fixture->log,
                          .keep_days = fixture->keep_days,
                          .manual = state == STORE_MANUAL,
                          .claim = fixture->claim};
    Error error;
    fixture->store = store_open(&def, &error);
    if (fixture->store == NULL) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
}

PublicKey key_of(uint32_t player) {
    PublicKey key = {{0xf1}};
    memcpy(key.bytes + 1, &player, sizeof player);
    return key;
}

StoreRequest run_by(Fixture *fixture, uint32_t player, int32_t score) {
    fixture->races++;
    StoreRequest request = {.kind = REQUEST_SAVE_RUN,
                            .replies = fixture->replies,
                            .player = key_of(player),
                            .ticket = fixture->races,
                            .run = {.race = fixture->races,
                                    .started_at = MONDAY,
                                    .ranked = true,
                                    .setup = {.rules_version = rules_latest(RULES_CLASSIC)->version},
                                    .outcome = {.end = END_CRASHED, .score = score}}};
    text_format(request.run.name, sizeof request.run.name, "Player %u", player);
    return request;
}

InputLog input_of(Setup setup, uint32_t skill, uint64_t pilot, Tick leaves_at) {
    Course course;
    REQUIRE(course_init(&course, setup));
    Autopilot autopilot = autopilot_new(skill, pilot);
    InputLog input = {{0}};
    for (Run run = run_start(&course); run.end == END_NONE && run.tick < leaves_at;) {
        const Press press = autopilot_press(&autopilot, &run, &course);
        input_log_set(&input, run.tick, press);
        run_step(&run, &course, press);
    }
    return input;
}

StoreRequest flown_by(Fixture *fixture, uint32_t player, Setup setup, uint64_t pilot, Tick leaves_at) {
    const InputLog input = input_of(setup, MAX_SKILL * 3 / 4, pilot, leaves_at);
    return replayed_by(fixture, player, setup, &input, leaves_at);
}

StoreRequest replayed_by(Fixture *fixture, uint32_t player, Setup setup, const InputLog *input, Tick leaves_at) {
    Course course;
    REQUIRE(course_init(&course, setup));
    Run run = run_start(&course);
    run_fly(&run, &course, input, leaves_at);
    run_stop(&run, END_LEFT);

    StoreRequest request = run_by(fixture, player, 0);
    request.run.setup = setup;
    request.run.outcome = run_outcome(&run, &course);
    request.run.replay_size = replay_encode(&run, &course, input, NULL);
    request.run.replay = memory_new(request.run.replay_size, 1);
    replay_encode(&run, &course, input, request.run.replay);
    return request;
}

void push_run(Fixture *fixture, StoreRequest request) {
    static const uint8_t REPLAY[] = {1, 2, 3};
    if (request.run.replay == NULL) {
        request.run.replay = memcpy(memory_new(1, sizeof REPLAY), REPLAY, sizeof REPLAY);
        request.run.replay_size = sizeof REPLAY;
    }
    REQUIRE(queue_push(store_queues(fixture->store).saves, &request));
}

StoreReply await_reply(Fixture *fixture) {
    const Micros deadline = clock_now() + SECONDS(60);
    if (fixture->store != NULL) {
        store_pump(fixture->store, 0);
    }
    StoreReply reply;
    while (!queue_pop(fixture->replies, &reply)) {
        REQUIRE(clock_now() < deadline);
        queue_wait(fixture->replies, SECONDS(1));
    }
    if (reply.kind == REQUEST_SAVE_RACE) {
        free(fixture->race.people);
        fixture->race = reply.race;
    }
    return reply;
}

RunReceipt save(Fixture *fixture, StoreRequest request) {
    push_run(fixture, request);
    const StoreReply reply = await_reply(fixture);
    REQUIRE(reply.kind == REQUEST_SAVE_RUN && !reply.failed);
    REQUIRE(reply.ticket == request.ticket && key_equal(&reply.player, &request.player));
    return reply.receipt;
}

RunReceipt save_at(Fixture *fixture, uint32_t player, int32_t score, int64_t started_at) {
    StoreRequest request = run_by(fixture, player, score);
    request.run.started_at = started_at;
    return save(fixture, request);
}

StoreReply exchange(Fixture *fixture, StoreRequest request) {
    const StoreQueues queues = store_queues(fixture->store);
    request.replies = fixture->replies;
    REQUIRE(queue_push(request_is_save(request.kind) ? queues.saves : queues.queries, &request));
    const StoreReply reply = await_reply(fixture);
    REQUIRE(reply.kind == request.kind && !reply.failed);
    return reply;
}

PlayerId id_of(uint32_t player) {
    const PublicKey key = key_of(player);
    return key_player_id(&key);
}

PlayerProfile profile_of(Fixture *fixture, uint32_t player) {
    const StoreReply reply =
        exchange(fixture, (StoreRequest){.kind = REQUEST_PROFILE, .profile = {.player = id_of(player), .now = MONDAY}});
    REQUIRE(!reply.missing && reply.profile.player == id_of(player));
    return reply.profile;
}

HeadToHead head_to_head_of(Fixture *fixture, uint32_t player, uint32_t against) {
    const StoreRequest request = {.kind = REQUEST_PROFILE, .player = key_of(player), .profile.player = id_of(against)};
    return exchange(fixture, request).profile.head_to_head;
}

Board ask(Fixture *fixture, uint32_t player, BoardQuery query, int64_t now) {
    const StoreReply reply = exchange(
        fixture,
        (StoreRequest){.kind = REQUEST_BOARD, .player = key_of(player), .board = {.query = query, .now = now}});
    assert_memory_equal(&reply.board.query, &query, sizeof query);
    return reply.board;
}

Board top(Fixture *fixture) {
    return ask(fixture, UINT32_MAX, (BoardQuery){0}, MONDAY);
}

const char *logged(Fixture *fixture) {
    return captured_log_text(fixture->captured);
}

sqlite3 *outside_open(const Fixture *fixture, const char *sql) {
    sqlite3 *handle = NULL;
    REQUIRE(sqlite3_open(fixture->path.text, &handle) == SQLITE_OK);
    sqlite3_busy_timeout(handle, 60000);
    if (sqlite3_exec(handle, sql, NULL, NULL, NULL) != SQLITE_OK) {
        test_fail(__FILE__, __LINE__, "%s: %s", sql, sqlite3_errmsg(handle));
    }
    return handle;
}

void outside_run(const Fixture *fixture, const char *sql) {
    sqlite3_close(outside_open(fixture, sql));
}

int64_t outside_number(const Fixture *fixture, const char *sql) {
    sqlite3 *handle = outside_open(fixture, "");
    sqlite3_stmt *row = NULL;
    if (sqlite3_prepare_v2(handle, sql, -1, &row, NULL) != SQLITE_OK || sqlite3_step(row) != SQLITE_ROW) {
        test_fail(__FILE__, __LINE__, "%s: %s", sql, sqlite3_errmsg(handle));
    }
    const int64_t number = sqlite3_column_int64(row, 0);
    sqlite3_finalize(row);
    sqlite3_close(handle);
    return number;
}
