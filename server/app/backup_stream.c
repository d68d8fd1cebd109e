#include "server/app/backup_stream.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/base/os/process.h"
#include "server/store/archive.h"

#define TMPDIR_HINT " TMPDIR names the folder that a backup passes through."

static bool pour(FILE *from, FILE *to) {
    char chunk[64 << 10];
    while (feof(from) == 0 && ferror(from) == 0 && ferror(to) == 0) {
        fwrite(chunk, 1, fread(chunk, 1, sizeof chunk, from), to);
    }
    return ferror(from) == 0 && ferror(to) == 0 && fflush(to) == 0;
}

static bool make_scratch(Path *folder, Path *file, Error *error) {
    return (folder_create_temporary(folder, error) && path_join(file, folder->text, "backup.db", error)) ||
           FAIL(error, "%s" TMPDIR_HINT, error->text);
}

static bool was_told_to_stop(void *context) {
    (void)context;
    return process_stop_requested();
}

bool backup_to_stdout(const DataFolder *data, int64_t *runs, Error *error) {
    if (process_is_terminal(stdout)) {
        return FAIL(error, "A backup is not for a terminal. Add >FILE, and with docker compose exec, -T.");
    }
    Path folder;
    Path file;
    if (!make_scratch(&folder, &file, error)) {
        return false;
    }
    /* A signal waits until the file has lost its name. From then on it goes with the process, however that ends. */
    process_catch_stop();
    const bool written = archive_write(data, file.text, &(Interrupt){was_told_to_stop, NULL}, runs, error) ||
                         (folder_free_bytes(folder.text) < (uint64_t)file_stamp(data->database.text).size &&
                          FAIL(error, "%s" TMPDIR_HINT, error->text));
    FILE *backup = written ? fopen(file.text, "rb") : NULL;
    folder_remove(folder.text);
    process_release_stop();
    const bool sent = written && (!process_stop_requested() || FAIL(error, "Interrupted.")) &&
                      ((backup != NULL && pour(backup, stdout)) ||
                       FAIL(error, "Could not write all of the backup: %s.", strerror(errno)));
    if (backup != NULL) {
        fclose(backup);
    }
    return sent;
}

bool restore_from_stdin(const DataFolder *data, int64_t *runs, Error *error) {
    if (process_is_terminal(stdin)) {
        return FAIL(error, "A backup cannot come from a terminal. Add <FILE, and with docker compose run, -T.");
    }
    Path folder;
    Path file;
    if (!make_scratch(&folder, &file, error)) {
        return false;
    }
    FILE *backup = fopen(file.text, "wb");
    const bool received = (backup != NULL && pour(stdin, backup)) ||
                          FAIL(error, "Cannot copy the input to %s: %s." TMPDIR_HINT, file.text, strerror(errno));
    if (backup != NULL) {
        fclose(backup);
    }
    const bool restored = received && archive_restore(file.text, "The input", data, runs, error);
    folder_remove(folder.text);
    return restored;
}
