#include "server/store/tables/sharing.h"

#include "common/base/text/text.h"
#include "common/sim/mode.h"
#include "common/sim/random.h"
#include "common/sim/replay.h"
#include "server/store/tables/challenges.h"
#include "server/store/tables/originals.h"
#include "server/store/tables/players.h"

static uint64_t store_replay(Database *database, KnownBoards *known, const PublicKey *key, const Sharing *sharing) {
    Replay replay;
    Course course;
    Run flown;
    if (replay_decode(sharing->replay, sharing->replay_size, &replay) != REPLAY_OK ||
        replay_verify(&replay, &course, &flown) != REPLAY_OK || course.mode->solo) {
        return 0;
    }
    RunRecord run = {.started_at = sharing->now,
                     .automatic = sharing->automatic,
                     .setup = replay.setup,
                     .outcome = run_outcome(&flown, &course),
                     .replay = sharing->replay,
                     .replay_size = sharing->replay_size};
    text_copy(run.name, sizeof run.name, sharing->name);
    for (size_t i = 0; i < run.replay_size; i++) {
        run.race = hash_mix(run.race, run.replay[i]);
    }
    const uint64_t earlier = challenges_find_shared(database, key, run.race);
    if (earlier != 0 || originals_is_copied_upload(database, players_find(database, key), &run)) {
        return earlier;
    }
    return runs_save(database, known, key, &run).receipt.run;
}

uint64_t sharing_share(Database *database, KnownBoards *known, const PublicKey *key, const Sharing *sharing) {
    const uint64_t run = sharing->run != 0 ? sharing->run : store_replay(database, known, key, sharing);
    if (!challenges_share(database, key, run, sharing->now)) {
        return 0;
    }
    originals_add_shared(database, (int64_t)run);
    return run;
}
