#include "server/store/sqlite/copies.h"

#include <stdio.h>

#include "common/base/os/file.h"
#include "server/store/sqlite/integrity.h"

enum {
    SYNC_BYTES = 8 << 20,
};

typedef struct {
    const char *draft;
    const Interrupt *interrupt;
    int64_t synced_size;
    bool sync_failed;
} Copying;

/* The draft is synced as it grows. One sync of it all would hold up the commits that share its disk. */
static bool tend_draft(void *context) {
    Copying *copying = context;
    const int64_t size = file_stamp(copying->draft).size;
    if (size >= copying->synced_size + SYNC_BYTES) {
        copying->synced_size = size;
        copying->sync_failed = copying->sync_failed || !file_sync(copying->draft);
    }
    return copying->sync_failed || copying->interrupt->wanted(copying->interrupt->context);
}

static bool copy_to(Database *database, const char *draft, const Interrupt *interrupt, Error *cause) {
    Copying copying = {.draft = draft, .interrupt = interrupt};
    Interrupt tending = {tend_draft, &copying};
    database_set_interrupt(database, interrupt != NULL ? &tending : NULL);
    const bool copied = database_copy(database, draft, cause);
    database_set_interrupt(database, NULL);
    return copying.sync_failed ? FAIL(cause, "the disk could not sync it") : copied;
}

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

bool copies_write(Database *database, const char *path, const Interrupt *interrupt, CopyEditor *edit, void *context,
                  Error *error) {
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
    const bool drafted =
        (copy_to(database, draft.text, interrupt, &cause) && finish(draft.text, edit, context, &cause)) ||
        FAIL(error, "Cannot copy %s to %s: %s.", database_path(database), path, cause.text);
    if (drafted && file_move(draft.text, target.text, error)) {
        return true;
    }
    file_remove(draft.text);
    return false;
}
