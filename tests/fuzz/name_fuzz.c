/* A name that is accepted is printable, and is its own normal form. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/model/name.h"
#include "tests/fuzz/fuzz.h"

bool fuzz_run(Bytes input) {
    char *typed = fuzz_text(input);
    char name[NAME_CAPACITY];
    char again[NAME_CAPACITY];
    Error error;
    const bool accepted = name_normalise(typed, name, &error);
    CHECK(is_printable(accepted ? name : error.text));
    if (accepted) {
        CHECK(name[0] != '\0' && name[0] != ' ' && name[strlen(name) - 1] != ' ' && strstr(name, "  ") == NULL);
        CHECK(name_normalise(name, again, &error) && strcmp(name, again) == 0);
    }
    text_make_printable(typed);
    CHECK(is_printable(typed));
    free(typed);
    return accepted;
}

void fuzz_seed(Seeds *seeds) {
    static const char *const NAMES[] = {
        "Ada",
        "\uFEFF Zoe\u0308 \u00A0\u3000Ng\r\n",
        "\u5C0F\u9CE5\u1112\u1161\u11AB",
        "\u0645\u06CC\u200C\u0631\u0648\u0645",
        "\U0001F426\u200D\u2B1B\uFE0F q\u0323\u0307\u0301",
    };
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        seeds_add(seeds, fuzz_bytes(NAMES[i]));
    }
}
