#include "client/userdata/replay_file.h"

#include <stdlib.h>

#include "common/sim/mode.h"
#include "common/sim/record.h"

bool replay_file_path(Path *path, const char *folder, ModeId mode, RulesId rules, KeptReplay kind, Error *error) {
    char name[96];
    text_format(name, sizeof name, REPLAY_FOLDER "/%s-%s-%s.flap", mode_get(mode)->name, rules_latest(rules)->name,
                kind == KEPT_BEST ? "best" : "latest");
    return path_join(path, folder, name, error);
}

bool replay_file_load(const char *path, Replay *replay, Error *error) {
    size_t size = 0;
    uint8_t *data = file_read(path, REPLAY_MAX_SIZE, &size, error);
    if (data == NULL) {
        return false;
    }
    ReplayStatus status = replay_decode(data, size, replay);
    free(data);
    Course course;
    Run run;
    status = status == REPLAY_OK ? replay_verify(replay, &course, &run) : status;
    return status == REPLAY_OK || FAIL(error, "%s %s.", path, replay_status_text(status));
}

bool replay_file_keep(const char *folder, Bytes encoded, bool automatic, Error *error) {
    Replay run;
    if (replay_decode(encoded.data, encoded.size, &run) != REPLAY_OK || mode_get(run.setup.mode)->solo) {
        return true;
    }
    Path replays;
    Path latest;
    Path best;
    if (!path_join(&replays, folder, REPLAY_FOLDER, error) || !folder_create(replays.text, error) ||
        !replay_file_path(&latest, folder, run.setup.mode, run.setup.rules, KEPT_LATEST, error) ||
        !replay_file_path(&best, folder, run.setup.mode, run.setup.rules, KEPT_BEST, error) ||
        !file_write(latest.text, encoded.data, encoded.size, FILE_PUBLIC, error)) {
        return false;
    }
    Replay old;
    const bool has_old = !automatic && file_exists(best.text);
    if (has_old && !replay_file_load(best.text, &old, error)) {
        return false;
    }
    const bool better = !has_old || record_of(run.score, run.hundredths) > record_of(old.score, old.hundredths);
    return automatic || !better || file_write(best.text, encoded.data, encoded.size, FILE_PUBLIC, error);
}
