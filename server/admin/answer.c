#include "server/admin/answer.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/base/text/text.h"

enum {
    LINE_CAPACITY = 1024,
    FIELD_WIDTH = 12,
};

typedef struct {
    char *text;
    size_t size;
    size_t capacity;
} Buffer;

cJSON *value_text(const char *text) {
    cJSON *value = text[0] != '\0' ? cJSON_CreateString(text) : cJSON_CreateNull();
    if (cJSON_IsString(value)) {
        text_make_printable(value->valuestring);
    }
    return value;
}

cJSON *value_number(double number) {
    return cJSON_CreateNumber(number);
}

cJSON *value_bool(bool truth) {
    return cJSON_CreateBool(truth);
}

cJSON *value_null(void) {
    return cJSON_CreateNull();
}

cJSON *value_time(int64_t unix_seconds) {
    return value_text(unix_seconds != 0 ? clock_format_utc(unix_seconds).text : "");
}

static cJSON *member(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text_of(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(member(object, key));
}

void answer_free(Answer *answer) {
    cJSON_Delete(answer->data);
    cJSON_Delete(answer->layout);
    cJSON_Delete(answer->error);
    *answer = (Answer){0};
}

static void lay_out(Answer *answer, cJSON *part) {
    answer->layout = answer->layout != NULL ? answer->layout : cJSON_CreateArray();
    cJSON_AddItemToArray(answer->layout, part);
}

void answer_say(Answer *answer, const char *format, ...) {
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    lay_out(answer, cJSON_CreateString(line));
}

void answer_fail(Answer *answer, const char *cause) {
    cJSON_Delete(answer->error);
    answer->error = value_text(cause[0] != '\0' ? cause : "It failed.");
}

void answer_put(Answer *answer, const char *key, cJSON *value) {
    answer->data = answer->data != NULL ? answer->data : cJSON_CreateObject();
    cJSON_DeleteItemFromObjectCaseSensitive(answer->data, key);
    cJSON_AddItemToObject(answer->data, key, value);
}

void column_fit(Column *column, const char *text) {
    const int width = (int)strlen(text);
    column->width = width > column->width ? width : column->width;
}

static cJSON *describe_column(const Column *column) {
    cJSON *described = cJSON_CreateObject();
    const cJSON *key = cJSON_AddStringToObject(described, "key", column->key != NULL ? column->key : column->heading);
    for (char *space = key->valuestring; (space = strchr(space, ' ')) != NULL;) {
        *space = '_';
    }
    if (column->heading != NULL) {
        cJSON_AddStringToObject(described, "heading", column->heading);
    }
    cJSON_AddNumberToObject(described, "width", column->width);
    cJSON_AddStringToObject(described, "absent", column->absent != NULL ? column->absent : "-");
    cJSON_AddStringToObject(described, "unit", column->unit != NULL ? column->unit : "");
    return described;
}

void answer_field(Answer *answer, Column column, cJSON *value) {
    cJSON *field = describe_column(&column);
    answer_put(answer, text_of(field, "key"), value);
    lay_out(answer, field);
}

void answer_table(Answer *answer, const char *key, const Column *columns, size_t count) {
    cJSON *table = cJSON_CreateObject();
    cJSON_AddStringToObject(table, "key", key);
    cJSON *described = cJSON_AddArrayToObject(table, "columns");
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(described, describe_column(&columns[i]));
    }
    answer_put(answer, key, cJSON_CreateArray());
    lay_out(answer, table);
}

static const cJSON *latest_table(const Answer *answer) {
    const cJSON *table = NULL;
    const cJSON *part = NULL;
    cJSON_ArrayForEach(part, answer->layout) {
        table = member(part, "columns") != NULL ? part : table;
    }
    return table;
}

void answer_row(Answer *answer, cJSON *const *values) {
    const cJSON *table = latest_table(answer);
    cJSON *row = cJSON_CreateObject();
    const cJSON *column = NULL;
    cJSON_ArrayForEach(column, member(table, "columns")) {
        cJSON_AddItemToObject(row, text_of(column, "key"), *values++);
    }
    cJSON_AddItemToArray(member(answer->data, text_of(table, "key")), row);
}

void answer_lead_table(Answer *answer, Column column) {
    cJSON_InsertItemInArray(member(latest_table(answer), "columns"), 0, describe_column(&column));
}

void answer_copy_row(Answer *answer, cJSON *first, const cJSON *from) {
    const cJSON *columns = member(latest_table(answer), "columns");
    cJSON **values = memory_new((size_t)cJSON_GetArraySize(columns), sizeof(cJSON *));
    size_t count = 0;
    values[count++] = first;
    for (const cJSON *column = columns->child->next; column != NULL; column = column->next) {
        const cJSON *value = member(from, text_of(column, "key"));
        values[count++] = value != NULL ? cJSON_Duplicate(value, false) : value_null();
    }
    answer_row(answer, values);
    free((void *)values);
}

static void append(Buffer *out, const char *text) {
    const size_t length = strlen(text);
    if (out->size + length >= out->capacity) {
        out->capacity = 2 * out->capacity + length + 1;
        out->text = memory_grow(out->text, out->size, out->capacity, 1);
    }
    memcpy(out->text + out->size, text, length + 1);
    out->size += length;
}

static void pad(Buffer *out, size_t start, int width) {
    while (out->size < start + (size_t)width) {
        append(out, " ");
    }
    append(out, "  ");
}

static void append_value(Buffer *out, const cJSON *column, const cJSON *value) {
    if (cJSON_IsNull(value)) {
        append(out, text_of(column, "absent"));
        return;
    }
    if (cJSON_IsString(value)) {
        append(out, value->valuestring);
    } else if (cJSON_IsBool(value)) {
        append(out, cJSON_IsTrue(value) ? "yes" : "no");
    } else {
        char *printed = cJSON_PrintUnformatted(value);
        append(out, printed);
        cJSON_free(printed);
    }
    append(out, text_of(column, "unit"));
}

/* With no row, the headings. */
static void append_row(Buffer *out, const cJSON *columns, const cJSON *row) {
    const cJSON *previous = NULL;
    size_t start = 0;
    const cJSON *column = NULL;
    cJSON_ArrayForEach(column, columns) {
        if (member(column, "heading") == NULL) {
            continue;
        }
        if (previous != NULL) {
            pad(out, start, member(previous, "width")->valueint);
        }
        previous = column;
        start = out->size;
        if (row == NULL) {
            append(out, text_of(column, "heading"));
        } else {
            append_value(out, column, member(row, text_of(column, "key")));
        }
    }
    append(out, "\n");
}

static void append_part(Buffer *out, const cJSON *part, const cJSON *data) {
    if (cJSON_IsString(part)) {
        append(out, part->valuestring);
        return;
    }
    const cJSON *value = member(data, text_of(part, "key"));
    const cJSON *columns = member(part, "columns");
    if (columns != NULL) {
        append_row(out, columns, NULL);
        const cJSON *row = NULL;
        cJSON_ArrayForEach(row, value) {
            append_row(out, columns, row);
        }
    } else if (member(part, "heading") != NULL) {
        const size_t start = out->size;
        append(out, text_of(part, "heading"));
        pad(out, start, FIELD_WIDTH);
        append_value(out, part, value);
        append(out, "\n");
    }
}

static void append_text(Buffer *out, const Answer *answer) {
    const cJSON *part = NULL;
    cJSON_ArrayForEach(part, answer->layout) {
        append_part(out, part, answer->data);
    }
    if (answer->error != NULL) {
        append(out, answer->error->valuestring);
        append(out, "\n");
    }
}

/* The sentences, a line to a string. */
static cJSON *messages_of(const Answer *answer) {
    Buffer said = {0};
    append(&said, "");
    const cJSON *part = NULL;
    cJSON_ArrayForEach(part, answer->layout) {
        append(&said, cJSON_IsString(part) ? part->valuestring : "");
    }
    cJSON *messages = cJSON_CreateArray();
    for (size_t at = 0, length = 0; at < said.size; at += length + 1) {
        length = strcspn(said.text + at, "\n");
        said.text[at + length] = '\0';
        if (length > 0) {
            cJSON_AddItemToArray(messages, value_text(said.text + at));
        }
    }
    free(said.text);
    return messages;
}

static void append_json(Buffer *out, const Answer *answer) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddBoolToObject(object, "ok", answer->error == NULL);
    if (answer->error != NULL) {
        cJSON_AddItemReferenceToObject(object, "error", answer->error);
    }
    cJSON *value = NULL;
    cJSON_ArrayForEach(value, answer->data) {
        cJSON_AddItemReferenceToObject(object, value->string, value);
    }
    cJSON_AddItemToObject(object, "messages", messages_of(answer));
    char *printed = cJSON_PrintUnformatted(object);
    append(out, printed);
    append(out, "\n");
    cJSON_free(printed);
    cJSON_Delete(object);
}

char *answer_format(const Answer *answer, bool as_json) {
    Buffer out = {0};
    append(&out, "");
    (as_json ? append_json : append_text)(&out, answer);
    return out.text;
}

/* answer_format() escapes only quotes and backslashes. Any other escape could stand for a control character. */
cJSON *answer_parse(char *text) {
    text_make_printable(text);
    for (const char *escape = strchr(text, '\\'); escape != NULL; escape = strchr(escape + 2, '\\')) {
        if (escape[1] != '"' && escape[1] != '\\') {
            return NULL;
        }
    }
    cJSON *answer = cJSON_Parse(text);
    if (!cJSON_IsBool(member(answer, "ok"))) {
        cJSON_Delete(answer);
        return NULL;
    }
    return answer;
}
