#include "client/userdata/replay_file.h"

#include <stdlib.h>

#include "common/base/memory.h"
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

bool replay_file_keep(const char *folder, const Run *run, const Course *course, const InputLog *input, bool automatic,
                      Error *error) {
    Path replays;
    Path latest;
    Path best;
    if (!path_join(&replays, folder, REPLAY_FOLDER, error) || !folder_create(replays.text, error) ||
        !replay_file_path(&latest, folder, course->mode->id, course->rules->id, KEPT_LATEST, error) ||
        !replay_file_path(&best, folder, course->mode->id, course->rules->id, KEPT_BEST, error)) {
        return false;
    }
    const size_t size = replay_encode(run, course, input, NULL);
    uint8_t *data = memory_new(size, 1);
    replay_encode(run, course, input, data);
    Replay old = {0};
    const bool has_old = !automatic && file_exists(best.text);
    bool kept = file_write(latest.text, data, size, FILE_PUBLIC, error) &&
                (!has_old || replay_file_load(best.text, &old, error));
    if (kept && !automatic &&
        (!has_old || record_of(run->score, run->hundredths) > record_of(old.score, old.hundredths))) {
        kept = file_write(best.text, data, size, FILE_PUBLIC, error);
    }
    free(data);
    return kept;
}
