/* When SQLite moves rows between pages, it leaves copies of them in the unused middle of a page, where secure_delete
 * never finds them. This zeroes that part of each page on its way into the database's file. The write-ahead log is
 * another file, so its frames and their checksums are not touched. See "B-tree Pages" in sqlite.org/fileformat.html. */
#pragma once

#include <sqlite3.h>

typedef struct {
    sqlite3_io_methods methods; /* the file's own, but for xWrite */
    const sqlite3_io_methods *original;
    sqlite3_int64 file_size;
} PageWipe;

/* `wipe` must stay where it is until the connection is closed. */
void page_wipe_install(PageWipe *wipe, sqlite3 *handle);
