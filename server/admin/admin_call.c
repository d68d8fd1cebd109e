#include "server/admin/admin_call.h"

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
