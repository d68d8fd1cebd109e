#include "server/gateway/page_files.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"

/* Nothing else is served, so a wrong folder gives away no keys or databases. */
static const char *const TYPES[][2] = {
    {".css", "text/css; charset=utf-8"},
    {".data", "application/octet-stream"},
    {".js", "text/javascript; charset=utf-8"},
    {".png", "image/png"},
    {".svg", "image/svg+xml"},
    {".ttf", "font/ttf"},
    {".txt", "text/plain; charset=utf-8"},
    {".wasm", "application/wasm"},
    {".webmanifest", "application/manifest+json"},
    {".woff2", "font/woff2"},
};

static const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot != NULL ? dot : "";
}

static void *read_from(const char *folder, const char *name, size_t *size, Error *error) {
    Path path;
    return path_join(&path, folder, name, error) ? file_read(path.text, MAX_PAGE_FILE_BYTES, size, error) : NULL;
}

static bool take_file(void *context, const char *folder, const char *name, Error *error) {
    PageFiles *page = context;
    PageFile file = {.gzipped = strcmp(extension_of(name), ".gz") == 0};
    const int length = (int)(strlen(name) - (file.gzipped ? strlen(".gz") : 0));
    const bool fits = text_format(file.name, sizeof file.name, "%.*s", length, name);
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        file.type = strcmp(extension_of(file.name), TYPES[i][0]) == 0 ? TYPES[i][1] : file.type;
    }
    if (!fits || file.type == NULL) {
        return true;
    }
    if (page->count == MAX_PAGE_FILES) {
        return FAIL(error, "%s has more than %d files.", folder, MAX_PAGE_FILES);
    }
    file.data = read_from(folder, name, &file.size, error);
    page->files[page->count++] = file;
    return file.data != NULL;
}

/* By name, with the compressed form of a file first. */
static int compare_files(const void *a, const void *b) {
    const PageFile *first = a;
    const PageFile *second = b;
    const int order = strcmp(first->name, second->name);
    return order != 0 ? order : second->gzipped - first->gzipped;
}

static void hash_files(PageFiles *page) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const uint8_t *)page->index, strlen(page->index) + 1);
    for (const PageFile *file = page->files; file < page->files + page->count; file++) {
        crypto_hash_sha256_update(&state, (const uint8_t *)file->name, strlen(file->name) + 1);
        crypto_hash_sha256_update(&state, (const uint8_t *)file->data, file->size);
    }
    uint8_t digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_final(&state, digest);
    sodium_bin2hex(page->hash, sizeof page->hash, digest, sizeof page->hash / 2);
}

bool page_files_read(PageFiles *page, const char *folder, Error *error) {
    *page = (PageFiles){.index = read_from(folder, "index.html", &(size_t){0}, error)};
    if (page->index == NULL || !folder_list(folder, take_file, page, error)) {
        page_files_free(page);
        return false;
    }
    qsort(page->files, page->count, sizeof *page->files, compare_files);
    hash_files(page);
    return true;
}

void page_files_free(PageFiles *page) {
    for (size_t i = 0; i < page->count; i++) {
        free(page->files[i].data);
    }
    free(page->index);
    *page = (PageFiles){0};
}

const PageFile *page_files_find(const PageFiles *page, const char *name) {
    for (const PageFile *file = page->files; file < page->files + page->count; file++) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}
