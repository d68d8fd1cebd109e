#include "server/admin/ban_terms.h"

#include <ctype.h>
#include <string.h>

#include "common/base/duration.h"
#include "common/base/text/text.h"

/* Whether it holds a word such as "7d." or "1.5h", which was surely meant as the time. */
static bool holds_a_time(const char *text) {
    for (const char *at = strpbrk(text, "0123456789"); at != NULL; at = strpbrk(at + 1, "0123456789")) {
        const char *word = at;
        while (word > text && strchr("0123456789.", word[-1]) != NULL) {
            word--;
        }
        if ((word == text || word[-1] == ' ') && at[1] != '\0' &&
            strchr("smhdwy", tolower((unsigned char)at[1])) != NULL && !isalpha((unsigned char)at[2])) {
            return true;
        }
    }
    return false;
}

static bool set_reason(BanTerms *terms, const char *text, size_t length, Error *error) {
    char reason[2 * MODERATION_WORDS_CAPACITY];
    if (!text_format(reason, sizeof reason, "%.*s", (int)length, text) ||
        !text_trim(terms->reason, sizeof terms->reason, reason)) {
        return FAIL(error, "A reason can be %d bytes long at most.", MODERATION_WORDS_CAPACITY - 1);
    }
    return !holds_a_time(terms->reason) ||
           FAIL(error, "Nobody was banned: \"%s\" seems to hold a time. Give one whole time first, as in: 36h cheating",
                terms->reason);
}

bool ban_terms_parse(const char *text, BanTerms *terms, Error *error) {
    *terms = (BanTerms){0};
    if (isdigit((unsigned char)text[0])) {
        const char *rest = duration_read(text, &terms->seconds);
        return rest != NULL ? set_reason(terms, rest, strlen(rest), error)
                            : FAIL(error, "\"%.*s\" is not a time. Write it as 90s, 30m, 12h, 7d or 2w.",
                                   (int)strcspn(text, " "), text);
    }
    for (const char *space = strchr(text, ' '); space != NULL; space = strchr(space + 1, ' ')) {
        int64_t seconds = 0;
        const char *rest = duration_read(space + 1, &seconds);
        if (rest != NULL && *rest == '\0') {
            terms->seconds = seconds;
            return set_reason(terms, text, (size_t)(space - text), error);
        }
    }
    return set_reason(terms, text, strlen(text), error);
}
