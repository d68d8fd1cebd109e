#include "server/store/sqlite/copies.h"

#include <stdio.h>

#include "common/base/os/file.h"
#include "server/store/sqlite/integrity.h"

static bool finish(const char *draft, CopyEditor *edit, void *context, Error *cause) {
    Database *copy = database_open(draft, ACCESS_WRITE, 0, cause);
    if (copy == NULL) {
        return false;
    }
    database_begin(copy, ACCESS_WRITE);
    const bool sound = integrity_check(copy, CHECK_PAGES);
    if (sound && edit != NULL) {
        edit(copy, context);
    }
    const bool finished = database_end(copy, cause) && (sound || FAIL(cause, "the copy is corrupt"));
    database_close(copy);
    return finished;
}

bool copies_write(Database *database, const char *path, CopyEditor *edit, void *context, Error *error) {
    uint32_t tag = 0; /* so that two copies at once do not share a draft */
    sqlite3_randomness(sizeof tag, &tag);
    Path target;
    Path draft;
    if (!path_follow_links(&target, path, error)) {
        return false;
    }
    if (!text_format(draft.text, sizeof draft.text, "%s.partial-%08x", target.text, tag)) {
        return FAIL(error, "Cannot write %.80s...: the path is too long.", path);
    }
    if (!file_write(draft.text, "", 0, FILE_PRIVATE, error)) {
        return false;
    }
    Error cause;
    const bool drafted = (database_copy(database, draft.text, &cause) && finish(draft.text, edit, context, &cause)) ||
                         FAIL(error, "Cannot copy %s to %s: %s.", database_path(database), path, cause.text);
    if (drafted && file_move(draft.text, target.text, error)) {
        return true;
    }
    file_remove(draft.text);
    return false;
}
