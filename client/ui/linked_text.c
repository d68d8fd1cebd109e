#include "client/ui/linked_text.h"

#include <string.h>

static bool starts_link(const char *text) {
    return text_starts_with(text, "https://") || text_starts_with(text, "http://");
}

LinkedText linked_text_split(const char *text) {
    const char *word = text;
    while (*word != '\0' && !starts_link(word)) {
        word += strcspn(word, " ");
        word += strspn(word, " ");
    }
    size_t length = strcspn(word, " ");
    const bool last = word[length] == '\0';
    length -= !last && strchr(".,;", word[length - 1]) != NULL ? 1 : 0; /* the sentence's, and not the link's */
    LinkedText split;
    text_format(split.link, sizeof split.link, "%.*s", (int)length, word);
    text_format(split.words, sizeof split.words, "%.*s", (int)(last ? (size_t)(word - text) : strlen(text)), text);
    return split;
}
