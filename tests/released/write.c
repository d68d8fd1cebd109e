/* Writes samples of today's formats into a new folder, for the tests of every later version to read. */
#include "common/base/memory.h"

#include "common/sim/mode.h"
#include "tests/released/samples.h"
#include "tests/unit/server/store/fixture.h"
#include <stdio.h>

enum {
    LONGEST_FLIGHT = 3 * 60 * TICKS_PER_SECOND,
};

static bool write_replay(const char *folder, const RunRecord *run, Error *error) {
    Path path;
    text_format(path.text, sizeof path.text, "%s/%s-%s.flap", folder, mode_get(run->setup.mode)->name,
                rules_latest(run->setup.rules)->name);
    return file_write(path.text, run->replay, run->replay_size, FILE_PUBLIC, error);
}

static bool write_race(Fixture *fixture, const char *folder, Setup setup, Error *error) {
    const RaceRecord race = {.race = setup.seed,
                             .started_at = MONDAY,
                             .is_private = true,
                             .ranked = true,
                             .birds = SAMPLE_PLAYERS,
                             .people = memory_new(SAMPLE_PLAYERS, sizeof(Placing)),
                             .people_count = SAMPLE_PLAYERS};
    int64_t merits[SAMPLE_PLAYERS];
    bool written = true;
    for (uint32_t player = 0; player < SAMPLE_PLAYERS; player++) {
        StoreRequest request = flown_by(fixture, player, setup, player, LONGEST_FLIGHT >> (2 * player));
        request.run.race = race.race;
        written = written && (player > 0 || write_replay(folder, &request.run, error));
        merits[player] = request.run.outcome.merit;
        race.people[player] = (Placing){.key = request.player, .place = 1};
        save(fixture, request);
    }
    for (size_t player = 0; player < SAMPLE_PLAYERS; player++) {
        for (size_t rival = 0; rival < SAMPLE_PLAYERS; rival++) {
            race.people[player].place += merits[rival] > merits[player] ? 1 : 0;
        }
    }
    exchange(fixture, (StoreRequest){.kind = REQUEST_SAVE_RACE, .race = race});
    return written;
}

static bool write_all(Fixture *fixture, const char *folder, Error *error) {
    if (file_exists(folder)) {
        return FAIL(error, "%s is there already. Samples that were released must never change.", folder);
    }
    if (!folder_create(folder, error) || !path_join(&fixture->path, folder, "flaprace.db", error)) {
        return false;
    }
    fixture_restart(fixture, STORE_MANUAL);
    uint64_t seed = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT && !mode_get(mode)->solo; rules++) {
            if (!write_race(fixture, folder, setup_new(mode, rules, ++seed), error)) {
                return false;
            }
        }
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "Usage: released_write tests/released/VERSION\n");
        return EXIT_USAGE;
    }
    Fixture fixture = fixture_create(STORE_CLOSED);
    Error error;
    const bool written = write_all(&fixture, argv[1], &error);
    fixture_destroy(&fixture);
    if (!written) {
        fprintf(stderr, "%s\n", error.text);
    }
    return written ? EXIT_OK : EXIT_FAILED;
}
