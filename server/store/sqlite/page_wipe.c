#include "server/store/sqlite/page_wipe.h"

#include <string.h>

#include "common/base/bytes.h"

enum {
    SMALLEST_PAGE = 512,
    LARGEST_PAGE = 4096,
    /* Overflow and freelist pages begin with a page's number, which can pass for a type only from twice this. */
    MOST_PAGES = 1 << 24,
};

/* The first byte of a page that holds rows. Page 1 begins with the file's header, and so with none of these. */
enum {
    INDEX_INTERIOR = 2,
    INDEX_LEAF = 10,
    TABLE_LEAF = 13,
};

/* The end of the page's header and cell pointers, or 0 if it holds no rows. */
static size_t unused_start(const uint8_t *page) {
    const size_t pointers = 2 * (size_t)bytes_get(page + 3, 2);
    switch (page[0]) {
    case INDEX_INTERIOR:
        /* A pointer map, if someone has turned auto_vacuum on, can begin with a 2 too, but then has zeroes here. */
        return pointers > 0 ? 12 + pointers : 0;
    case INDEX_LEAF:
    case TABLE_LEAF:
        return 8 + pointers;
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
    if (size >= SMALLEST_PAGE && size <= LARGEST_PAGE && wipe->file_size / size < MOST_PAGES) {
        const size_t start = unused_start(page);
        const size_t end = (size_t)bytes_get(page + 5, 2);
        if (start > 0 && start < end && end <= (size_t)size) {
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
