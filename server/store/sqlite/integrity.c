#include "server/store/sqlite/integrity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/os/file.h"

/* Asked of SQLite's own descriptor, as closing another would drop its locks. A database in memory has none. */
static int64_t file_size(Database *database) {
    sqlite3_file *file = NULL;
    sqlite3_int64 size = 0;
    sqlite3_file_control(database_handle(database), "main", SQLITE_FCNTL_FILE_POINTER, &file);
    if (file != NULL && file->pMethods != NULL) {
        file->pMethods->xFileSize(file, &size);
    }
    return size;
}

bool integrity_check(Database *database, CheckDepth depth) {
    /* SQLite fills a last page that was cut short with zeros, and says nothing. */
    const int64_t page_size = database_run(database, "PRAGMA page_size", NULL);
    if (page_size == 0 || file_size(database) % page_size != 0) {
        return false;
    }
    sqlite3_stmt *faults =
        database_query(database, depth == CHECK_PAGES ? "PRAGMA quick_check(1)" : "PRAGMA integrity_check(1)", NULL);
    const char *first = database_next(database, faults) ? (const char *)sqlite3_column_text(faults, 0) : NULL;
    const bool sound = first != NULL && strcmp(first, "ok") == 0;
    sqlite3_reset(faults);
    return sound;
}

static bool voucher_path(const char *path, Path *voucher) {
    return path[0] != '\0' && text_format(voucher->text, sizeof voucher->text, "%s-checked", path);
}

void integrity_leave_voucher(const char *path) {
    const FileStamp stamp = file_stamp(path);
    Path voucher;
    Error ignored; /* without one, the next start is only slower */
    if (stamp.size >= LEAST_VOUCHED_SIZE && voucher_path(path, &voucher)) {
        file_write(voucher.text, stamp.text, strlen(stamp.text), FILE_PUBLIC, &ignored);
    }
}

bool integrity_take_voucher(const char *path) {
    Path voucher;
    size_t size = 0;
    Error ignored;
    char *stamp = voucher_path(path, &voucher) ? file_read(voucher.text, sizeof(FileStamp), &size, &ignored) : NULL;
    const bool holds = stamp != NULL && file_remove(voucher.text) && strcmp(stamp, file_stamp(path).text) == 0;
    free(stamp);
    return holds;
}
