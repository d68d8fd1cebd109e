/* All that the player has earned, on any server or solo: awards.ini, in their folder. It is what unlocks the wardrobe,
 * so that holds offline. */
#pragma once

#include "common/base/os/file.h"
#include "common/model/awards.h"

typedef struct {
    Awards earned;
    Awards announced; /* the part that the player has been told of */
    Path path;
    bool writable; /* a file that could not be read is never replaced */
} KeptAwards;

/* Leaves them usable even when it fails. */
bool kept_awards_load(KeptAwards *kept, const char *folder, Error *error);
bool kept_awards_save(const KeptAwards *kept, Error *error);

/* Adds what a server has told of, and says whether any of it was new. */
bool kept_awards_add(KeptAwards *kept, Awards heard, int64_t today);

/* Words for something that is earned and not yet announced, once each. False if there is nothing. */
bool kept_awards_next_announcement(KeptAwards *kept, char *text, size_t capacity);
