/* What an admin command answers, as data, from which both its text and its JSON are made. A command says sentences,
 * and gives fields and tables:
 *
 *     answer_say(answer, "Players told: %u.\n", told);                   "messages": ["Players told: 3."]
 *     answer_put(answer, "told", value_number(told));                    "told": 3, and nothing in the text
 *     answer_field(answer, (Column){.heading = "up"}, value_number(9));  "up": 9
 *     answer_table(answer, "rooms", COLUMNS, COUNT_OF(COLUMNS));         "rooms": [{"room": 1, "code": null}]
 *     answer_row(answer, (cJSON *[]){value_number(1), value_text("")});
 *
 * The answer takes over each value that it is given. */
#pragma once

#include <cjson/cJSON.h>

#include "common/base/error.h"

/* Of a table, or one field. */
typedef struct {
    const char *heading; /* NULL for one that only the JSON has */
    int width;           /* in a table, the least */
    const char *key;     /* by default the heading, with underscores for its spaces */
    const char *absent;  /* the text for a null; "-" by default */
    const char *unit;    /* follows the value in the text */
} Column;

/* Widens it, if need be, for that ASCII text. */
void column_fit(Column *column, const char *text);

/* Zeroed, it is empty. */
typedef struct {
    cJSON *data;   /* an object: each field, and each table as an array of objects */
    cJSON *layout; /* an array, in the text's order: sentences, and which fields and tables to show */
    cJSON *error;  /* a string, if the command failed */
} Answer;

void answer_free(Answer *answer);

/* The caller ends each line. */
void answer_say(Answer *answer, const char *format, ...) PRINTF_LIKE(2, 3);
void answer_fail(Answer *answer, const char *cause);
void answer_put(Answer *answer, const char *key, cJSON *value);
void answer_field(Answer *answer, Column column, cJSON *value);
void answer_table(Answer *answer, const char *key, const Column *columns, size_t count);

/* Adds to the latest table, with a value for each of its columns. */
void answer_row(Answer *answer, cJSON *const *values);

/* Gives the latest table, which has no rows yet, a new first column. */
void answer_lead_table(Answer *answer, Column column);

/* Adds to the latest table: `first`, and then what the object `from` has under the other columns' keys. */
void answer_copy_row(Answer *answer, cJSON *first, const cJSON *from);

/* For the caller to free. The JSON is one line: "ok", "error" if it is not, the data, and "messages". */
char *answer_format(const Answer *answer, bool as_json);

/* Reads another process's JSON, and changes the text. All strings of the result are printable. NULL if it is no answer.
 */
cJSON *answer_parse(char *text);

/* Made printable. Null if it is empty. */
cJSON *value_text(const char *text);
cJSON *value_number(double number);
cJSON *value_bool(bool truth);
cJSON *value_null(void);

/* In UTC. Null for 0. */
cJSON *value_time(int64_t unix_seconds);
