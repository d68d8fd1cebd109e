#include "client/ui/field.h"

#include <string.h>

#include "common/base/text/text.h"

static bool continues(char byte) {
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static size_t before(const Field *field) {
    size_t at = field->caret;
    while (at > 0 && continues(field->text[--at])) {
    }
    return at;
}

static size_t after(const Field *field) {
    size_t at = field->caret;
    while (field->text[at] != '\0' && continues(field->text[++at])) {
    }
    return at;
}

static void cut(Field *field, size_t from, size_t to) {
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->caret = from;
}

void field_set(Field *field, const char *text) {
    *field = (Field){0};
    field_insert(field, text);
}

void field_insert(Field *field, const char *text) {
    char clean[FIELD_CAPACITY];
    text_copy(clean, FIELD_CAPACITY - strlen(field->text), text);
    for (char *at = strpbrk(clean, "\t\r\n"); at != NULL; at = strpbrk(at, "\t\r\n")) {
        *at = ' ';
    }
    text_make_printable(clean);
    const size_t length = strlen(clean);
    text_append(clean, sizeof clean, "%s", field->text + field->caret);
    text_copy(field->text + field->caret, FIELD_CAPACITY - field->caret, clean);
    field->caret += length;
}

static void paste(Field *field) {
    char *clipboard = SDL_GetClipboardText();
    char trimmed[FIELD_CAPACITY];
    text_trim(trimmed, sizeof trimmed, clipboard == NULL ? "" : clipboard);
    SDL_free(clipboard);
    field_insert(field, trimmed);
}

void field_edit(Field *field, Actions actions) {
    if ((actions & ACTION_ERASE) != 0) {
        cut(field, before(field), field->caret);
    } else if ((actions & ACTION_DELETE) != 0) {
        cut(field, field->caret, after(field));
    } else if ((actions & ACTION_LEFT) != 0) {
        field->caret = before(field);
    } else if ((actions & ACTION_RIGHT) != 0) {
        field->caret = after(field);
    } else if ((actions & ACTION_HOME) != 0) {
        field->caret = 0;
    } else if ((actions & ACTION_END) != 0) {
        field->caret = strlen(field->text);
    } else if ((actions & ACTION_PASTE) != 0) {
        paste(field);
    }
}
