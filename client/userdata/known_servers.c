#include "client/userdata/known_servers.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"

enum {
    MAX_FILE_SIZE = 1 << 20, /* some ten thousand servers */
    MAX_LINE_SIZE = sizeof(AddressText) + sizeof(KeyText) + 16,
};

static char *read_list(const char *folder, Path *path, Error *error) {
    if (!path_join(path, folder, "known_servers", error)) {
        return NULL;
    }
    return file_exists(path->text) ? file_read_text(path->text, MAX_FILE_SIZE, error) : memory_new(1, 1);
}

/* The line that names the server, or the end of the list. `key_text` gets the rest of that line. */
static const char *find_line(const char *list, const Endpoint *server, char key_text[MAX_LINE_SIZE]) {
    for (; *list != '\0'; list += strcspn(list, "\r\n"), list += strspn(list, "\r\n")) {
        char raw[MAX_LINE_SIZE];
        char line[MAX_LINE_SIZE];
        text_format(raw, sizeof raw, "%.*s", (int)strcspn(list, "\r\n#"), list);
        text_trim(line, sizeof line, raw);
        const size_t address_length = strcspn(line, " \t");
        text_copy(key_text, MAX_LINE_SIZE, line + address_length);
        line[address_length] = '\0';
        Endpoint named;
        Error ignored;
        if (endpoint_parse(line, &named, &ignored) && endpoint_equal(&named, server)) {
            break;
        }
    }
    return list;
}

bool known_servers_find(const char *folder, const Endpoint *server, bool *known, PublicKey *key, Error *error) {
    Path path;
    char *list = read_list(folder, &path, error);
    if (list == NULL) {
        return false;
    }
    char key_text[MAX_LINE_SIZE];
    *known = *find_line(list, server, key_text) != '\0';
    free(list);
    return !*known || key_parse(key_text, key) ||
           FAIL(error, "The key of %s in %s is damaged. Remove that line.", endpoint_format(server).text, path.text);
}

bool known_servers_remember(const char *folder, const Endpoint *server, const PublicKey *key, Error *error) {
    Path path;
    char *list = read_list(folder, &path, error);
    if (list == NULL) {
        return false;
    }
    char key_text[MAX_LINE_SIZE];
    const char *line = find_line(list, server, key_text);
    const char *rest = line + strcspn(line, "\r\n");
    const bool needs_break = line > list && line[-1] != '\n' && line[-1] != '\r';
    const size_t capacity = strlen(list) + MAX_LINE_SIZE;
    char *updated = memory_new(capacity, 1);
    text_format(updated, capacity, "%.*s%s%s %s%s", (int)(line - list), list, needs_break ? "\n" : "",
                endpoint_format(server).text, key_format(key).text, *rest == '\0' ? "\n" : rest);
    const bool written = file_write(path.text, updated, strlen(updated), FILE_PRIVATE, error);
    free(updated);
    free(list);
    return written;
}
