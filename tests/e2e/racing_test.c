#include <sqlite3.h>
#include <stdlib.h>

#include "tests/e2e/players.h"

enum {
    ROOMS = 3,
    SEATS = 2,
};

typedef struct {
    Process *players[SEATS];
    char names[SEATS][16];
    uint64_t seed;
} Room;

static int64_t ask_database(const Bench *bench, const char *query, uint64_t argument) {
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    REQUIRE(sqlite3_open_v2(bench_path(bench, "server/flaprace.db").text, &database, SQLITE_OPEN_READONLY, NULL) ==
            SQLITE_OK);
    REQUIRE(sqlite3_prepare_v2(database, query, -1, &statement, NULL) == SQLITE_OK);
    if (sqlite3_bind_parameter_count(statement) > 0) {
        sqlite3_bind_int64(statement, 1, (int64_t)argument);
    }
    REQUIRE(sqlite3_step(statement) == SQLITE_ROW);
    const int64_t answer = sqlite3_column_int64(statement, 0);
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return answer;
}

/* One friend pastes the invite; the others type the code in small letters. */
static void start_guest(Bench *bench, const char *address, Room *room, bool by_invite) {
    const char *name = room->names[1];
    Copy code = await_code(room->players[0]);
    if (by_invite) {
        const Copy invite = copy_line(process_await_stdout(room->players[0], ": "));
        assert_contains(invite.text, " (this computer only)");
        room->players[1] = START_PLAYER(bench, address, name, invite.text, "--name", name, "--races", "1");
        return;
    }
    for (char *at = code.text; *at != '\0'; at++) {
        *at = (char)(*at >= 'A' ? *at - 'A' + 'a' : *at);
    }
    room->players[1] = START_PLAYER(bench, address, name, "--room", code.text, "--name", name, "--races", "1");
}

/* Every room is open before any guest arrives, so their races begin together. */
static void start_rooms(Bench *bench, const char *address, Room rooms[ROOMS]) {
    for (uint32_t i = 0; i < ROOMS; i++) {
        text_format(rooms[i].names[0], sizeof rooms[i].names[0], "Host %u", i);
        text_format(rooms[i].names[1], sizeof rooms[i].names[1], "Zoë %u", i);
        const char *name = rooms[i].names[0];
        rooms[i].players[0] =
            START_PLAYER(bench, address, name, "--create", "--wait-for", "2", "--name", name, "--races", "1");
    }
    for (uint32_t i = 0; i < ROOMS; i++) {
        await_code(rooms[i].players[0]);
    }
    for (uint32_t i = 0; i < ROOMS; i++) {
        start_guest(bench, address, &rooms[i], i == 0);
    }
}

/* All that they print is the same: the room, the race, its seed, and a row for each of them and nobody else. */
static void expect_agreement(Room *room) {
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        expect_exit(room->players[seat], 0);
        assert_string_equal(process_stderr(room->players[seat]), "");
        assert_contains(process_stdout(room->players[seat]), room->names[seat]);
    }
    assert_string_equal(process_stdout(room->players[0]), process_stdout(room->players[1]));
    assert_int_equal(count_lines(process_stdout(room->players[0])), 3 + SEATS);
    room->seed = strtoull(process_await_stdout(room->players[0], "seed "), NULL, 10);
}

/* A number from the row that ends in `name`: the second column is the score, in standings and on a leaderboard. */
static int64_t score_of(const char *table, const char *name) {
    const char *row = strstr(table, name);
    REQUIRE(row != NULL);
    while (row > table && row[-1] != '\n') {
        row--;
    }
    char *rest = NULL;
    assert_true(strtol(row, &rest, 10) >= 1);
    return strtoll(rest, NULL, 10);
}

static void expect_scores_kept(const Bench *bench, const Room *room, const char *board) {
    int64_t sum = 0;
    for (uint32_t seat = 0; seat < SEATS; seat++) {
        const int64_t score = score_of(process_stdout(room->players[seat]), room->names[seat]);
        assert_int_equal(score_of(board, room->names[seat]), score);
        sum += score;
    }
    assert_int_equal(ask_database(bench, "SELECT count(*) FROM runs WHERE seed = ?", room->seed), SEATS);
    assert_int_equal(ask_database(bench, "SELECT sum(score) FROM runs WHERE seed = ?", room->seed), sum);
}

/* From the folder of someone who has met the server, so a changed key would be refused. */
static Copy read_board(Bench *bench, const char *address) {
    return output_of(START_PLAYER(bench, address, "Host 0", "--name", "Host 0", "--leaderboard"), 0);
}

TEST(rooms_race_at_once_and_agree_and_their_scores_survive_a_crash) {
    Bench *bench = *state;
    const RunningServer server = START_SERVER(bench, "0", "--rank-automatic");
    const Copy key = await_logged(server.process, "public key ");
    Room rooms[ROOMS] = {0};
    start_rooms(bench, server.address, rooms);
    for (uint32_t i = 0; i < ROOMS; i++) {
        expect_agreement(&rooms[i]);
    }
    const Copy board = read_board(bench, server.address);
    assert_contains(board.text, "6 ranked");

    process_signal(server.process, SIGKILL);
    expect_exit(server.process, 128 + SIGKILL);
    const RunningServer again = START_SERVER(bench, server.port, "--rank-automatic");
    assert_string_equal(await_logged(again.process, "public key ").text, key.text);
    assert_string_equal(read_board(bench, again.address).text, board.text);
    expect_clean_stop(again.process);

    assert_int_equal(ask_database(bench, "SELECT count(*) FROM runs", 0), ROOMS * SEATS);
    assert_int_equal(ask_database(bench, "SELECT count(DISTINCT seed) FROM runs", 0), ROOMS);
    for (uint32_t i = 0; i < ROOMS; i++) {
        expect_scores_kept(bench, &rooms[i], board.text);
    }
}

RUN_TESTS(BENCH_CASE(rooms_race_at_once_and_agree_and_their_scores_survive_a_crash))
