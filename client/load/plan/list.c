#include "client/load/plan/list.h"

#include <string.h>

/* Text that is pasted from a page or a word processor has them. */
static void replace_no_break_spaces(char *text) {
    static const char NO_BREAK_SPACE[] = "\u00A0";
    for (char *at = strstr(text, NO_BREAK_SPACE); at != NULL; at = strstr(at, NO_BREAK_SPACE)) {
        memset(at, ' ', strlen(NO_BREAK_SPACE));
    }
}

bool list_parse(const char *text, TakeItem *take, void *context, Error *error) {
    do {
        char typed[320]; /* the longest address fits */
        char item[sizeof typed];
        const size_t length = strcspn(text, ",");
        if (!text_format(typed, sizeof typed, "%.*s", (int)length, text)) {
            return FAIL(error, "\"%.60s...\" is too long.", typed);
        }
        replace_no_break_spaces(typed);
        text_trim(item, sizeof item, typed);
        if (!take(item, context, error)) {
            return false;
        }
        text += length;
    } while (*text++ == ',');
    return true;
}
