/* A server's words, and the web link in them. The game shows and copies such a link, and never opens it: the answer to
 * a knock may come from anyone. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char words[sizeof(Error)]; /* without the link, if that came last */
    char link[sizeof(Error)];  /* empty if there is none */
} LinkedText;

LinkedText linked_text_split(const char *text);
