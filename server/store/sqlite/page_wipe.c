#include "server/store/sqlite/page_wipe.h"

#include <string.h>

#include "common/base/bytes.h"

enum {
    LARGEST_PAGE = 4096,
    /* Other kinds of page begin with a page's number, whose first byte can pass for a type only from twice this. */
    MOST_PAGES = 1 << 24,
};

/* A page's first byte. */
enum {
    INDEX_INTERIOR = 2,
    INDEX_LEAF = 10,
    TABLE_LEAF = 13,
};

/* 0 for a page that holds no rows. */
static size_t header_size(uint8_t type) {
    switch (type) {
    case INDEX_INTERIOR:
        return 12;
    case INDEX_LEAF:
    case TABLE_LEAF:
        return 8;
    default:
        return 0;
    }
}

static int write_page(sqlite3_file *file, const void *data, int size, sqlite3_int64 offset) {
    PageWipe *wipe = (PageWipe *)file->pMethods;
    const uint8_t *page = data;
    uint8_t wiped[LARGEST_PAGE];
    /* Another connection may have made the file longer. This type is the first that a page's number can pass for. */
    if (page[0] == INDEX_INTERIOR) {
        const int result = wipe->original->xFileSize(file, &wipe->file_size);
        if (result != SQLITE_OK) {
            return result;
        }
    }
    wipe->file_size = offset + size > wipe->file_size ? offset + size : wipe->file_size;
    if (size >= 512 && size <= LARGEST_PAGE && wipe->file_size / size < MOST_PAGES && header_size(page[0]) != 0) {
        const size_t cells = (size_t)bytes_get(page + 3, 2);
        const size_t start = header_size(page[0]) + 2 * cells;
        const size_t end = (size_t)bytes_get(page + 5, 2);
        /* A pointer map, if someone has turned auto_vacuum on, can begin with a 2 too, but then has zeroes here. */
        if (cells > 0 && start < end && end <= (size_t)size) {
            data = memcpy(wiped, page, (size_t)size);
            memset(wiped + start, 0, end - start);
        }
    }
    return wipe->original->xWrite(file, data, size, offset);
}

void page_wipe_install(PageWipe *wipe, sqlite3 *handle) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    if (file != NULL && file->pMethods != NULL && file->pMethods->xFileSize(file, &wipe->file_size) == SQLITE_OK) {
        wipe->original = file->pMethods;
        wipe->methods = *file->pMethods;
        wipe->methods.xWrite = write_page;
        file->pMethods = &wipe->methods;
    }
}
