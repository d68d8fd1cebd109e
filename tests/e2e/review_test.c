/* An operator reviews the top runs of the real server. */
#include "common/sim/mode.h"
#include "tests/e2e/operator.h"
#include "tests/unit/server/store/fixture.h"

/* Runs 1 to 4, by players of rising skill, and then a flawless one of two flaps. */
static void store_runs(const Bench *bench) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    REQUIRE(folder_create(bench_path(bench, "server").text, &error));
    fixture.path = bench_path(bench, "server/flaprace.db");
    fixture_restart(&fixture, STORE_MANUAL);
    for (uint32_t player = 1; player <= 5; player++) {
        const Setup setup = setup_new(player < 5 ? MODE_SPRINT : MODE_SURVIVAL, RULES_CLASSIC, player);
        const Tick ticks = player < 5 ? MAX_RUN_TICKS : 70;
        const InputLog input = input_of(setup, player * 25, player, ticks);
        save(&fixture, replayed_by(&fixture, player, setup, &input, ticks));
    }
    fixture_destroy(&fixture);
}

static Copy first_row(Copy table) {
    return copy_line(strchr(table.text, '\n') + 1);
}

TEST(an_undeclared_autopilot_in_first_place_heads_the_list_until_it_has_been_looked_at) {
    Bench *bench = *state;
    store_runs(bench);
    const RunningServer server = START_SERVER(bench, "0", "--http", "off");
    assert_contains(first_row(ADMIN(bench, 0, "review")).text, "Player 4");
    assert_contains(ADMIN(bench, 0, "review", "--json").text,
                    "[{\"run\":4,\"mode\":\"sprint\",\"rules\":\"classic\",\"board\":\"all\",\"rank\":1,");
    ADMIN(bench, 0, "reviewed", "4");
    ADMIN(bench, 0, "reviewed", "4");
    assert_null(strstr(ADMIN(bench, 0, "review").text, "Player 4"));
    assert_contains(first_row(ADMIN(bench, 0, "review", "all")).text, "Player 4");
    assert_contains(ADMIN(bench, 1, "reviewed", "99").text, "There is no run 99.");
    assert_contains(ADMIN(bench, 1, "reviewed", "x").text, "by its number");
    assert_contains(ADMIN(bench, 1, "review", "x").text, "review all");
    expect_clean_stop(server.process);
}

RUN_TESTS(BENCH_CASE(an_undeclared_autopilot_in_first_place_heads_the_list_until_it_has_been_looked_at))
