/* Replays as files. The player's best and latest run in each mode and rule set are kept in "replays" in their folder,
 * as MODE-RULES-best.flap and MODE-RULES-latest.flap. */
#pragma once

#include "common/base/bytes.h"
#include "common/base/os/file.h"
#include "common/sim/replay.h"

#define REPLAY_FOLDER "replays"

typedef enum {
    KEPT_BEST,
    KEPT_LATEST,
    KEPT_KINDS,
} KeptReplay;

bool replay_file_path(Path *path, const char *folder, ModeId mode, RulesId rules, KeptReplay kind, Error *error);

/* Reads it and flies it again, so what it claims can be trusted. */
bool replay_file_load(const char *path, Replay *replay, Error *error);

/* Writes an ended run as the latest, and as the best if it is and a person flew it. A best that cannot be read is left
 * as it is, and Practice is not kept. */
bool replay_file_keep(const char *folder, Bytes encoded, bool automatic, Error *error);
