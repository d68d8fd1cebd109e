#include "server/admin/admin_call.h"

#include <string.h>

#include "common/base/memory.h"

void admin_say(AdminCall *call, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    Answer *answer = &call->answer;
    const size_t length = strlen(line);
    if (answer->size + length >= answer->capacity) {
        answer->capacity = 2 * answer->capacity + sizeof line;
        answer->text = memory_grow(answer->text, answer->size, answer->capacity, 1);
    }
    memcpy(answer->text + answer->size, line, length + 1);
    answer->size += length;
}

bool admin_join_words(const AdminCall *call, size_t first, char *out, size_t capacity, Error *error) {
    out[0] = '\0';
    for (size_t i = first; i < call->word_count; i++) {
        if (!text_append(out, capacity, "%s%s", i > first ? " " : "", call->words[i])) {
            return FAIL(error, "That text can be %zu bytes long at most.", capacity - 1);
        }
    }
    text_make_printable(out);
    return true;
}
