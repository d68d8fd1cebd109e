/* Real clients race on a real server while it is killed, its database is locked, or its disk is full. */
#include <fcntl.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/play/auto_player.h"
#include "common/base/memory.h"
#include "common/sim/random.h"
#include "tests/e2e/players.h"

#define FRAME (SECONDS(1) / TICKS_PER_SECOND)
#define LONGEST_WAIT SECONDS(120)

enum {
    CROWD_SIZE = 24,
    MAX_NOTES = 4096,
    KILLS = 50,
    LANES = 5, /* servers that take the kills side by side, since each life needs a countdown and a flight */
};

/* A run, as its player knows it. */
typedef struct {
    PublicKey player;
    uint32_t race;
    uint64_t seed;
} Note;

typedef struct {
    size_t count;
    Note runs[MAX_NOTES];
} Notes;

/* Clumsy players, each alone in a room, so that runs end all the time. */
typedef struct {
    Network network;
    Entropy entropy;
    KeyPair identities[CROWD_SIZE];
    Play *plays[CROWD_SIZE];
    AutoPlayer auto_players[CROWD_SIZE];
    Notes begun;
    Notes finished;
    Notes confirmed;
} Crowd;

static Crowd *crowd_create(void) {
    Crowd *crowd = memory_new(1, sizeof *crowd);
    crowd->network = network_udp();
    crowd->entropy = entropy_from_system();
    for (size_t i = 0; i < CROWD_SIZE; i++) {
        crowd->identities[i] = keys_generate(&crowd->entropy);
    }
    return crowd;
}

static void crowd_arrive(Crowd *crowd, const char *address) {
    PlayDef def = {.network = &crowd->network, .avatar.name = "Clumsy", .automatic = true};
    Error error;
    REQUIRE(endpoint_parse(address, &def.server, &error));
    for (size_t i = 0; i < CROWD_SIZE; i++) {
        def.identity = crowd->identities[i];
        def.entropy = entropy_split(&crowd->entropy);
        crowd->plays[i] = play_create(&def, clock_now());
        crowd->auto_players[i] = (AutoPlayer){.room = ROOM_NEW, .company = 1};
    }
}

static void crowd_leave(Crowd *crowd) {
    for (size_t i = 0; i < CROWD_SIZE; i++) {
        play_destroy(crowd->plays[i]);
    }
}

static void add_note(Notes *notes, Note note) {
    REQUIRE(notes->count < MAX_NOTES);
    notes->runs[notes->count++] = note;
}

/* A receipt may come after the next race has begun. */
static Note find_note(const Notes *notes, const PublicKey *player, uint32_t race) {
    for (size_t i = notes->count; i > 0; i--) {
        if (notes->runs[i - 1].race == race && key_equal(&notes->runs[i - 1].player, player)) {
            return notes->runs[i - 1];
        }
    }
    test_fail(__FILE__, __LINE__, "a receipt for race %u, which never began", race);
}

static void hear(Crowd *crowd, const PublicKey *player, const PlayState *state, PlayEventKind event) {
    const Note current = {.player = *player, .race = state->race, .seed = state->course.seed};
    if (event == PLAY_EVENT_RACE) {
        add_note(&crowd->begun, current);
    } else if (event == PLAY_EVENT_SAVED) {
        add_note(&crowd->confirmed, find_note(&crowd->begun, player, state->receipt.race));
    } else if (event == PLAY_EVENT_RESULTS && state->has_results && state->results.standings[0].end != END_NO_START) {
        add_note(&crowd->finished, current);
    }
}

static void crowd_update(Crowd *crowd) {
    for (size_t i = 0; i < CROWD_SIZE; i++) {
        play_update(crowd->plays[i], clock_now());
        for (PlayEvent event; play_next_event(crowd->plays[i], &event);) {
            hear(crowd, &crowd->identities[i].public_key, play_state(crowd->plays[i]), event.kind);
        }
        auto_player_update(&crowd->auto_players[i], crowd->plays[i], clock_now());
    }
}

static void next_frame(void) {
    const Micros now = clock_now();
    clock_sleep_until(now - now % FRAME + FRAME);
}

static void race_for(Crowd *crowd, Micros span) {
    for (const Micros end = clock_now() + span; clock_now() < end; next_frame()) {
        crowd_update(crowd);
    }
}

static void race_until_one_more(Crowd *crowd, const Notes *notes) {
    const size_t before = notes->count;
    for (const Micros deadline = clock_now() + LONGEST_WAIT; notes->count == before; next_frame()) {
        REQUIRE(clock_now() < deadline);
        crowd_update(crowd);
    }
}

static sqlite3 *open_database(const char *folder) {
    Path path;
    Error error;
    sqlite3 *handle = NULL;
    REQUIRE(path_join(&path, folder, "flaprace.db", &error));
    REQUIRE(sqlite3_open_v2(path.text, &handle, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK);
    sqlite3_busy_timeout(handle, 60000);
    return handle;
}

static void expect_sound_and_holding(const char *folder, const Notes *notes) {
    sqlite3 *handle = open_database(folder);
    sqlite3_stmt *row = NULL;
    REQUIRE(sqlite3_prepare_v2(handle, "PRAGMA integrity_check", -1, &row, NULL) == SQLITE_OK);
    REQUIRE(sqlite3_step(row) == SQLITE_ROW);
    assert_string_equal(sqlite3_column_text(row, 0), "ok");
    sqlite3_finalize(row);

    REQUIRE(sqlite3_prepare_v2(
                handle, "SELECT count(*) FROM runs JOIN players ON players.id = player WHERE key = ? AND seed = ?", -1,
                &row, NULL) == SQLITE_OK);
    for (size_t i = 0; i < notes->count; i++) {
        sqlite3_bind_blob(row, 1, notes->runs[i].player.bytes, KEY_SIZE, SQLITE_STATIC);
        sqlite3_bind_int64(row, 2, (int64_t)notes->runs[i].seed);
        REQUIRE(sqlite3_step(row) == SQLITE_ROW);
        assert_int_equal(sqlite3_column_int(row, 0), 1);
        sqlite3_reset(row);
    }
    sqlite3_finalize(row);
    sqlite3_close(handle);
}

typedef struct {
    Path folder;
    Process *server;
    Crowd *crowd;
    uint32_t kills;
    size_t confirmed_before; /* this life of the server */
    Micros dies_at;          /* 0 until this life has confirmed a run */
} Lane;

/* The file is looked at only once the server has it open, so that the recovery is the server's own. */
static void revive(Bench *bench, Lane *lane) {
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic", "--data-dir", lane->folder.text);
    expect_sound_and_holding(lane->folder.text, &lane->crowd->confirmed);
    lane->server = server.process;
    lane->confirmed_before = lane->crowd->confirmed.count;
    lane->dies_at = 0;
    crowd_arrive(lane->crowd, server.address);
}

/* Returns whether it killed the server. */
static bool update_lane(Bench *bench, Lane *lane, Random *random) {
    crowd_update(lane->crowd);
    if (lane->dies_at == 0 && lane->crowd->confirmed.count > lane->confirmed_before) {
        lane->dies_at = clock_now() + random_between(random, 0, 1500000);
    }
    if (lane->dies_at == 0 || clock_now() + FRAME < lane->dies_at) {
        return false;
    }
    clock_sleep_until(lane->dies_at);
    process_signal(lane->server, SIGKILL);
    expect_exit(lane->server, 128 + SIGKILL);
    crowd_update(lane->crowd); /* for its last words */
    crowd_leave(lane->crowd);
    lane->kills++;
    revive(bench, lane);
    return true;
}

TEST(fifty_kills_under_load_lose_no_run_that_was_confirmed) {
    Bench *bench = *state;
    Random random = {.state = 1};
    Lane lanes[LANES];
    for (size_t i = 0; i < LANES; i++) {
        lanes[i] = (Lane){.folder = bench_path(bench, "lane"), .crowd = crowd_create()};
        text_append(lanes[i].folder.text, sizeof lanes[i].folder.text, "%zu", i);
        revive(bench, &lanes[i]);
    }
    Micros deadline = clock_now() + LONGEST_WAIT;
    for (uint32_t kills = 0; kills < KILLS; next_frame()) {
        REQUIRE(clock_now() < deadline);
        for (size_t i = 0; i < LANES && kills < KILLS; i++) {
            if (update_lane(bench, &lanes[i], &random)) {
                kills++;
                deadline = clock_now() + LONGEST_WAIT;
            }
        }
    }
    size_t confirmed = 0;
    for (Lane *lane = lanes; lane < lanes + LANES; lane++) {
        crowd_leave(lane->crowd);
        expect_clean_stop(lane->server);
        expect_exit(START(bench, server_program(), "verify", "--data-dir", lane->folder.text), 0);
        assert_true(lane->kills > 0);
        confirmed += lane->crowd->confirmed.count;
        free(lane->crowd);
    }
    print_message("%zu confirmed runs outlasted %d kills\n", confirmed, KILLS);
}

TEST(races_go_on_while_the_database_is_locked_for_thirty_seconds_and_all_are_stored_after) {
    Bench *bench = *state;
    const Path folder = bench_path(bench, "server");
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    sqlite3 *locker = open_database(folder.text);
    REQUIRE(sqlite3_exec(locker, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    Crowd *crowd = crowd_create();
    crowd_arrive(crowd, server.address);
    race_until_one_more(crowd, &crowd->finished);
    race_for(crowd, SECONDS(30));
    race_until_one_more(crowd, &crowd->finished);
    assert_true(crowd->finished.count > CROWD_SIZE);
    assert_int_equal(crowd->confirmed.count, 0);
    assert_contains(process_stderr(server.process), "Cannot save runs: database is locked");

    sqlite3_close(locker);
    race_until_one_more(crowd, &crowd->confirmed);
    assert_contains(process_stderr(server.process), "Runs are being saved again.");
    crowd_leave(crowd);
    expect_clean_stop(server.process);
    expect_sound_and_holding(folder.text, &crowd->finished);
    free(crowd);
}

/* In a mount namespace of its own: copies the data $2 to a small disk at $3, fills that, and starts the server $1. */
static const char ON_A_FULL_DISK[] = "set -e; mount -t tmpfs -o size=16m small \"$3\"; cp -p \"$2\"/* \"$3\";"
                                     "cat /dev/zero > \"$3/filler\" || true;"
                                     "exec \"$1\" --bind 127.0.0.1 --port 0 --data-dir \"$3\"";

TEST(the_server_starts_on_a_full_disk_and_stores_its_races_once_there_is_room) {
    Bench *bench = *state;
    const Path folder = bench_path(bench, "server");
    const Path disk = bench_path(bench, "disk");
    Error error;
    REQUIRE(folder_create(disk.text, &error));
    if (process_wait(START(bench, "unshare", "-rm", "mount", "-t", "tmpfs", "small", disk.text)) != 0) {
        print_message("This machine does not let a test mount a disk of its own.\n");
        skip();
    }
    Entropy entropy = entropy_from_seed(1);
    const KeyPair outcast = keys_generate(&entropy);
    Process *first = START_SERVER(bench, "0", "--rank-automatic").process;
    expect_exit(
        START(bench, server_program(), "admin", "ban", key_format(&outcast.public_key).text, "--data-dir", folder.text),
        0);
    expect_clean_stop(first);
    Process *server =
        START(bench, "unshare", "-rm", "sh", "-c", ON_A_FULL_DISK, "sh", server_program(), folder.text, disk.text);
    Crowd *crowd = crowd_create();
    crowd->identities[0] = outcast;
    crowd_arrive(crowd, await_logged(server, "listening on ").text);
    race_until_one_more(crowd, &crowd->finished);
    process_await_stderr(server, "Cannot save runs: database or disk is full");
    race_until_one_more(crowd, &crowd->finished);
    assert_int_equal(crowd->confirmed.count, 0);
    assert_int_equal(play_state(crowd->plays[0])->dismissal, REFUSAL_BANNED);

    /* An open folder keeps its disk, and its files within reach, after the server and its namespace have gone. */
    Path inside;
    text_format(inside.text, sizeof inside.text, "/proc/%d/root%s", (int)process_id(server), disk.text);
    const int held = open(inside.text, O_RDONLY | O_DIRECTORY);
    REQUIRE(held >= 0 && unlinkat(held, "filler", 0) == 0);
    race_until_one_more(crowd, &crowd->confirmed);
    crowd_leave(crowd);
    expect_clean_stop(server);
    text_format(inside.text, sizeof inside.text, "/proc/self/fd/%d/flaprace.db", held);
    expect_exit(START(bench, "cp", inside.text, folder.text), 0);
    close(held);
    expect_sound_and_holding(folder.text, &crowd->finished);
    free(crowd);
}

RUN_TESTS(BENCH_CASE(fifty_kills_under_load_lose_no_run_that_was_confirmed),
          BENCH_CASE(races_go_on_while_the_database_is_locked_for_thirty_seconds_and_all_are_stored_after),
          BENCH_CASE(the_server_starts_on_a_full_disk_and_stores_its_races_once_there_is_room))
