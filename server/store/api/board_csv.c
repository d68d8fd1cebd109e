#include "server/store/api/board_csv.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/base/text/text.h"
#include "common/base/text/unicode.h"
#include "common/model/key.h"
#include "server/store/api/calendar.h"

/* The name comes first so that its quotes hold even in a spreadsheet that expects semicolons between fields. */
const char BOARD_CSV_HEADER[] = "\uFEFFname,tag,rank,score,seconds,started_at,run,page\r\n";

/* As "Mar 5", "SEPT2" or "December-99". */
static bool looks_like_date(const char *name) {
    const size_t letters = strcspn(name, " ,./-0123456789");
    char word[NAME_CAPACITY];
    text_format(word, sizeof word, "%.*s", (int)letters, name);
    for (size_t i = 0; i < COUNT_OF(MONTH_NAMES) && letters >= 3; i++) {
        if (text_starts_with(MONTH_NAMES[i], word)) {
            return strpbrk(name, "0123456789") != NULL;
        }
    }
    return false;
}

/* Formulas, numbers, amounts, times and errors begin with a digit or a sign, of any script or width. */
static bool stays_text(const char *name) {
    if (name[0] == '\0') {
        return true;
    }
    const int32_t first = unicode_first(name);
    const bool is_picture =
        first > INT8_MAX && unicode_is_emoji(name, unicode_cluster_end(name)); /* keycaps begin with digits */
    return (unicode_is_letter(first) || is_picture) && !text_same(name, "true") && !text_same(name, "false") &&
           !looks_like_date(name);
}

static void add_name(CsvLine *line, const char *stored) {
    char name[NAME_CAPACITY];
    text_copy(name, sizeof name, stored);
    text_make_printable(name);
    char *out = line->text;
    *out++ = '"';
    if (!stays_text(name)) {
        *out++ = '\'';
    }
    for (const char *at = name; *at != '\0'; at++) {
        if (*at == '"') {
            *out++ = '"';
        }
        *out++ = *at;
    }
    *out = '"';
}

CsvLine board_csv_line(const BoardRow *row) {
    CsvLine line = {""};
    add_name(&line, row->name);
    const int32_t hundredths = record_hundredths(row->record);
    char result[32];
    if (hundredths == 0) {
        text_format(result, sizeof result, "%" PRId32 ",", row->record);
    } else {
        text_format(result, sizeof result, ",%" PRId32 ".%02" PRId32, hundredths / 100, hundredths % 100);
    }
    /* The player's id is given as their page, since an id such as 12345e10 would be read as a number. */
    text_append(line.text, sizeof line.text, ",%s,%" PRIu32 ",%s,%s,%" PRIu64 ",/player/%016" PRIx64 "\r\n",
                player_tag(row->player).text, row->rank, result, clock_format_utc(row->started_at).text, row->run,
                row->player);
    return line;
}
