#include "common/base/duration.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"
#include "common/base/time.h"

enum {
    MAX_UNITS = 100000,
};

/* Any start of a unit's name will do, so "m" is minutes. "M" could mean months, and is refused. */
static const struct {
    const char *name;
    int64_t seconds;
} UNITS[] = {
    {"seconds", 1},
    {"secs", 1},
    {"minutes", 60},
    {"mins", 60},
    {"hours", 3600},
    {"hrs", 3600},
    {"days", SECONDS_PER_DAY},
    {"weeks", INT64_C(7) * SECONDS_PER_DAY},
    {"months", INT64_C(30) * SECONDS_PER_DAY},
    {"years", INT64_C(365) * SECONDS_PER_DAY},
};

const char *duration_read(const char *text, int64_t *seconds) {
    char *after = NULL;
    const long long count = isdigit((unsigned char)text[0]) ? strtoll(text, &after, 10) : 0;
    if (count < 1 || count > MAX_UNITS) {
        return NULL;
    }
    after += strspn(after, " ");
    char unit[16];
    const size_t length = strcspn(after, " ");
    text_format(unit, sizeof unit, "%.*s", (int)length, after);
    for (size_t i = 0; i < COUNT_OF(UNITS) && length > 0 && strcmp(unit, "M") != 0; i++) {
        if (text_starts_with(UNITS[i].name, unit)) {
            *seconds = count * UNITS[i].seconds;
            return after + length;
        }
    }
    return NULL;
}

bool duration_parse(const char *text, int64_t *seconds) {
    const char *rest = duration_read(text, seconds);
    return rest != NULL && rest[0] == '\0';
}
