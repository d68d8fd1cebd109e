#include "client/gfx/text_run.h"

#include <utf8proc.h>

#include "common/base/text/unicode.h"

enum {
    MIDDLE_DOT = 0xB7, /* the game's separator: what stands on either side of it keeps its side */
    ELLIPSIS = 0x2026,
    FIRST_JOINING = 0x0900, /* the scripts of South and South-East Asia, whose letters change with their neighbours */
    AFTER_JOINING = 0x1D00,
};

typedef enum {
    NEUTRAL,
    NUMBER,
    LEFT_TO_RIGHT,
    RIGHT_TO_LEFT,
} Direction;

static Direction direction_of(const char *text) {
    const int32_t codepoint = unicode_first(text);
    switch (utf8proc_get_property(codepoint)->bidi_class) {
    case UTF8PROC_BIDI_CLASS_R:
    case UTF8PROC_BIDI_CLASS_AL:
    case UTF8PROC_BIDI_CLASS_AN:
        return RIGHT_TO_LEFT;
    case UTF8PROC_BIDI_CLASS_EN:
        return NUMBER;
    case UTF8PROC_BIDI_CLASS_L:
        return unicode_is_emoji(text, text + 1) ? NEUTRAL : LEFT_TO_RIGHT; /* flags have this class */
    default:
        return codepoint == MIDDLE_DOT ? LEFT_TO_RIGHT : NEUTRAL;
    }
}

static const char *skip_neutrals(const char *text) {
    while (*text != '\0' && direction_of(text) == NEUTRAL) {
        text = unicode_cluster_end(text);
    }
    return text;
}

/* After the last right-to-left letter before any other letter, and the digits or the ellipsis that touch it. */
static const char *right_to_left_end(const char *text) {
    const char *end = text;
    while (*text != '\0' && direction_of(text) != LEFT_TO_RIGHT) {
        const Direction direction = direction_of(text);
        const bool attached = text == end && (direction == NUMBER || unicode_first(text) == ELLIPSIS);
        text = unicode_cluster_end(text);
        if (direction == RIGHT_TO_LEFT || attached) {
            end = text;
        }
    }
    return end;
}

static bool is_joining(const char *text) {
    const int32_t codepoint = unicode_first(text);
    return codepoint >= FIRST_JOINING && codepoint < AFTER_JOINING;
}

TextRun text_run_at(const char *line, const char *start) {
    const char *letter = start == line ? skip_neutrals(line) : start;
    if (*letter != '\0' && direction_of(letter) == RIGHT_TO_LEFT) {
        const char *end = right_to_left_end(letter);
        /* A name that has the line to itself takes along the punctuation and emoji at its ends. */
        if (start == line && *skip_neutrals(end) == '\0') {
            return (TextRun){start, skip_neutrals(end)};
        }
        if (letter == start) {
            return (TextRun){start, end};
        }
    }
    const char *end = unicode_cluster_end(start);
    while (*end != '\0' && is_joining(start) && is_joining(end)) {
        end = unicode_cluster_end(end);
    }
    return (TextRun){start, end};
}

bool text_run_may_have_emoji(TextRun run) {
    bool may = false;
    for (const char *at = run.start; !may && at < run.end;) {
        const char *character = at;
        may = utf8proc_get_property(unicode_next(&at))->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
        may = may || unicode_is_emoji(character, at);
    }
    return may;
}
