#include "common/base/os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file_system.h"

bool path_join(Path *path, const char *folder, const char *name, Error *error) {
    const char separator[] = {PATH_SEPARATOR, '\0'};
    Path joined;
    if (!text_format(joined.text, sizeof joined.text, "%s%s%s", folder, name[0] == '\0' ? "" : separator, name)) {
        return FAIL(error, "A path can be %zu bytes long at most: %.80s...", sizeof joined.text - 1, folder);
    }
    *path = joined;
    return true;
}

void path_keep_folder(Path *path) {
    char *last = NULL;
    for (char *at = path->text; *at != '\0'; at++) {
        last = *at == '/' || *at == PATH_SEPARATOR ? at : last;
    }
    if (last == NULL) {
        *path = (Path){"."};
    } else {
        last[last == path->text ? 1 : 0] = '\0';
    }
}

void *file_read(const char *path, size_t max_size, size_t *size, Error *error) {
    FILE *file = file_open(path);
    if (file == NULL) {
        error_format(error, "Cannot read %s: %s.", path, strerror(errno));
        return NULL;
    }
    char *data = memory_new(max_size + 1, 1);
    *size = fread(data, 1, max_size + 1, file);
    const int cause = ferror(file) != 0 ? errno : 0;
    fclose(file);
    if (cause == 0 && *size <= max_size) {
        return data;
    }
    if (cause != 0) {
        error_format(error, "Cannot read %s: %s.", path, strerror(cause));
    } else {
        error_format(error, "%s is too large: the limit is %zu bytes.", path, max_size);
    }
    free(data);
    return NULL;
}

char *file_read_text(const char *path, size_t max_size, Error *error) {
    size_t size = 0;
    char *bytes = file_read(path, max_size, &size, error);
    if (bytes == NULL) {
        return NULL;
    }
    const bool is_utf16 = text_starts_with(bytes, "\xFF\xFE") || text_starts_with(bytes, "\xFE\xFF");
    if (!is_utf16 && strlen(bytes) == size) {
        return bytes;
    }
    char *text = is_utf16 ? file_decode_utf16((const uint8_t *)bytes, size) : NULL;
    free(bytes);
    if (text == NULL) {
        error_format(error, "%s is not a text file.", path);
    }
    return text;
}
