/* One line of text that is being edited. It is always valid UTF-8, with no control characters. */
#pragma once

#include "client/input/input.h"

enum {
    FIELD_CAPACITY = 512,
};

typedef struct {
    char text[FIELD_CAPACITY];
    size_t caret; /* in bytes */
    bool secret;  /* it is kept out of the transcript; field_set() clears this */
} Field;

void field_set(Field *field, const char *text);

/* Line breaks and tabs become spaces, and what does not fit is left out. */
void field_insert(Field *field, const char *text);

/* Carries out whichever of the actions edit text or move the caret. */
void field_edit(Field *field, Actions actions);
