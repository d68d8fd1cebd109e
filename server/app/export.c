#include "server/app/export.h"

#include <errno.h>
#include <string.h>

#include "common/base/os/clock.h"
#include "common/base/text/spelling.h"
#include "common/sim/mode.h"
#include "server/store/queries/board_export.h"

enum {
    LAST_DAY = 2932896, /* 9999-12-31 */
};

typedef enum {
    PART_MODE,
    PART_RULES,
    PART_PERIOD,
    PART_DAY,
    PART_SEASON,
    PART_COUNT,
} BoardPart;

/* The parts of a board's name, and the word that gave each, or NULL. */
typedef struct {
    uint32_t values[PART_COUNT];
    const char *words[PART_COUNT];
} BoardName;

/* Dates sort as text, so a search leaves the calendar to the C library. */
static bool read_day(const char *word, uint32_t *day) {
    for (uint32_t low = 0, high = LAST_DAY + 1; low < high;) {
        *day = (low + high) / 2;
        char date[sizeof "YYYY-MM-DD"];
        text_copy(date, sizeof date, clock_format_utc((int64_t)*day * SECONDS_PER_DAY).text);
        const int order = strcmp(word, date);
        if (order == 0) {
            return true;
        }
        low = order > 0 ? *day + 1 : low;
        high = order < 0 ? *day : high;
    }
    return false;
}

static bool is_word(Spelling *spelling, const char *word) {
    spelling_offer(spelling, word);
    return text_same(spelling->typed, word);
}

/* PART_COUNT if the word means nothing. */
static BoardPart read_word(Spelling *word, uint32_t *value) {
    for (*value = 0; *value < MODE_COUNT; ++*value) {
        if (!mode_get((ModeId)*value)->solo && is_word(word, mode_get((ModeId)*value)->name)) {
            return PART_MODE;
        }
    }
    for (*value = 0; *value < RULES_COUNT; ++*value) {
        if (is_word(word, rules_latest((RulesId)*value)->name)) {
            return PART_RULES;
        }
    }
    for (*value = 0; *value < PERIOD_COUNT; ++*value) {
        if (is_word(word, period_word((Period)*value))) {
            return PART_PERIOD;
        }
    }
    uint64_t season = 0;
    if (text_to_number(word->typed, MAX_SEASONS, &season) && season > 0) {
        *value = (uint32_t)season;
        return PART_SEASON;
    }
    return read_day(word->typed, value) ? PART_DAY : PART_COUNT;
}

static bool read_name(const Operands *operands, BoardName *name, Error *error) {
    for (size_t i = 1; i < operands->count; i++) {
        char word[64];
        text_trim(word, sizeof word, operands->items[i]);
        text_make_printable(word);
        Spelling spelling = {.typed = word};
        uint32_t value = 0;
        const BoardPart part = read_word(&spelling, &value);
        if (part == PART_COUNT && strpbrk(word, "0123456789") != NULL) {
            return FAIL(error, "\"%s\" is neither a day, as YYYY-MM-DD, nor a season's number.", word);
        }
        if (part == PART_COUNT) {
            return FAIL(error, "\"%s\" is not a mode, a rule set or a period. Did you mean %s?", word,
                        spelling.nearest);
        }
        if (name->words[part] != NULL) {
            return FAIL(error, "A board cannot be both %.60s and %s.", name->words[part], word);
        }
        name->words[part] = operands->items[i];
        name->values[part] = value;
    }
    return name->words[PART_MODE] != NULL || FAIL(error, "Name the board's mode, as in: export sprint classic week");
}

static bool make_query(const BoardName *name, BoardQuery *query, Error *error) {
    const bool dated = name->words[PART_DAY] != NULL;
    const bool numbered = name->words[PART_SEASON] != NULL;
    *query = (BoardQuery){.mode = (ModeId)name->values[PART_MODE],
                          .rules = (RulesId)name->values[PART_RULES],
                          .period = (Period)name->values[PART_PERIOD],
                          .season = name->values[PART_SEASON]};
    const Mode *mode = mode_get(query->mode);
    if (name->words[PART_PERIOD] == NULL && (dated || mode->daily)) {
        query->period = PERIOD_TODAY;
    }
    return (!mode->daily || query->period == PERIOD_TODAY || FAIL(error, "%s has boards only for days.", mode->name)) &&
           (!numbered || query->period == PERIOD_SEASON || FAIL(error, "A number goes with season, as in: season 2")) &&
           (!dated || query->period == PERIOD_TODAY || query->period == PERIOD_WEEK ||
            FAIL(error, "A day goes alone or with week."));
}

/* The board waits in a temporary file, so that a slow reader of the output keeps no snapshot of the database open. */
static bool print_board(const DataFolder *data, const BoardQuery *query, int64_t moment, Error *error) {
    FILE *spool = tmpfile();
    if (spool == NULL) {
        return board_export(data->database.text, query, moment, stdout, error);
    }
    bool whole = board_export(data->database.text, query, moment, spool, error) &&
                 ((!ferror(spool) && fseek(spool, 0, SEEK_SET) == 0) ||
                  FAIL(error, "Cannot write a temporary file: %s.", strerror(errno)));
    while (whole && !feof(spool) && !ferror(stdout)) {
        char block[BUFSIZ];
        fwrite(block, 1, fread(block, 1, sizeof block, spool), stdout);
        whole = !ferror(spool) || FAIL(error, "Cannot read a temporary file back.");
    }
    fclose(spool);
    return whole;
}

ExitCode export_board(const DataFolder *data, const Operands *operands, Error *error) {
    BoardName name = {0};
    BoardQuery query;
    if (!read_name(operands, &name, error) || !make_query(&name, &query, error)) {
        return EXIT_USAGE;
    }
    const int64_t moment =
        name.words[PART_DAY] != NULL ? (int64_t)name.values[PART_DAY] * SECONDS_PER_DAY : clock_unix_seconds();
    return print_board(data, &query, moment, error) ? EXIT_OK : EXIT_FAILED;
}
