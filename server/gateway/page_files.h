/* The browser client's files, read from their folder into memory. */
#pragma once

#include "common/base/error.h"

enum {
    MAX_PAGE_FILES = 64,
    MAX_PAGE_FILE_BYTES = 32 << 20,
};

typedef struct {
    char name[96]; /* without any .gz */
    const char *type;
    bool gzipped;
    char *data; /* with a NUL after it */
    size_t size;
} PageFile;

typedef struct {
    char *index;   /* the text of index.html; NULL if there is no page */
    char hash[17]; /* of all the files, in hex */
    size_t count;
    PageFile files[MAX_PAGE_FILES]; /* the rest of them */
} PageFiles;

/* Takes index.html, and each file of a type that a page has. NAME.gz stands for NAME. On failure there is no page. */
bool page_files_read(PageFiles *page, const char *folder, Error *error);
void page_files_free(PageFiles *page);
/* NULL if there is none. */
const PageFile *page_files_find(const PageFiles *page, const char *name);
