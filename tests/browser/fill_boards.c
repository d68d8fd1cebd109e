/* Writes the database that boards.test.js visits: a Sprint board of 3,001, and a winner of yesterday's Daily. */
#include <stdio.h>

#include "common/base/memory.h"
#include "server/store/store.h"
#include "tests/unit/server/store/fixture.h"

enum {
    CROWD = 3000,
    FINISHERS = 20,
    NEWCOMER = CROWD,
    DAILY_WINNER,
};

#define TWENTY(text) text text text text text text text text text text text text text text text text text text text text

static const char *const FIRST_NAMES[] = {
    "Captain Åse", TWENTY("﷽"), TWENTY("Ｗ"), TWENTY("W"), "שלום 12", TWENTY("鳥"), "Ольга Птица", "SkyKing",
};

static Setup setup_of(ModeId mode) {
    return setup_new(mode, RULES_CLASSIC, 5);
}

static void save_as(Fixture *fixture, StoreRequest run, const char *name, int64_t started_at) {
    text_copy(run.run.name, sizeof run.run.name, name);
    run.run.started_at = started_at;
    push_run(fixture, run);
    Placing *people = memory_new(1, sizeof *people);
    people[0] = (Placing){.key = run.player, .place = 1};
    const RaceRecord race = {.race = run.run.race,
                             .started_at = started_at,
                             .ranked = true,
                             .birds = 1,
                             .people = people,
                             .people_count = 1};
    REQUIRE(queue_push(store_queues(fixture->store).saves, &(StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race}));
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: fill_boards FILE\n");
        return EXIT_USAGE;
    }
    Fixture fixture = fixture_create(STORE_CLOSED);
    text_copy(fixture.path.text, sizeof fixture.path.text, argv[1]);
    fixture_restart(&fixture, STORE_THREADED);
    const int64_t now = clock_unix_seconds();
    for (uint32_t i = 0; i < CROWD; i++) {
        StoreRequest run = run_by(&fixture, i, 29 - (int32_t)(i * 28 / CROWD));
        run.run.setup = setup_of(MODE_SPRINT);
        run.run.outcome.hundredths = i < FINISHERS ? 4105 + 37 * (int32_t)i : 0;
        char name[NAME_CAPACITY];
        text_format(name, sizeof name, "Bird %u", i + 1);
        save_as(&fixture, run, i < COUNT_OF(FIRST_NAMES) ? FIRST_NAMES[i] : name, now);
    }
    StoreRequest last = run_by(&fixture, NEWCOMER, 1);
    last.run.setup = setup_of(MODE_SPRINT);
    save_as(&fixture, last, "Little Zoë", now);
    save_as(&fixture, flown_by(&fixture, DAILY_WINNER, setup_of(MODE_DAILY), 1, 900), "Early Bird", now - DAY);
    fixture_destroy(&fixture);
    return EXIT_OK;
}
