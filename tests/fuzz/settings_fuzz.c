/* Whatever value a settings file gives can be written in quotes, and then reads the same. A refusal is printable. */
#include <stdlib.h>
#include <string.h>

#include "common/base/config/settings_file.h"
#include "common/base/memory.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    const char *value;
    uint32_t count;
} Expected;

static bool take_again(void *context, const char *key, const char *value, Error *error) {
    (void)error;
    Expected *expected = context;
    CHECK(strcmp(key, "key") == 0 && strcmp(value, expected->value) == 0);
    expected->count++;
    return true;
}

static bool take(void *context, const char *key, const char *value, Error *error) {
    CHECK(strpbrk(key, "=:\r\n") == NULL && strpbrk(value, "\r\n") == NULL);
    char line[3 * SETTINGS_LINE_CAPACITY] = "key = ";
    settings_file_quote(line, sizeof line, value);
    const bool fits = strlen(line) < SETTINGS_LINE_CAPACITY;
    Expected expected = {.value = value};
    CHECK(settings_file_parse("again", line, take_again, &expected, error) == fits);
    CHECK(expected.count == (fits ? 1U : 0U));
    *(bool *)context = true;
    return true;
}

bool fuzz_run(Bytes input) {
    bool taken = false;
    Error error;
    char *text = fuzz_text(input);
    const bool valid = settings_file_parse("settings", text, take, &taken, &error);
    free(text);
    CHECK(valid || is_printable(error.text));
    return valid && taken;
}

void fuzz_seed(Seeds *seeds) {
    static const char *const FILES[] = {
        "max-players = 500\n",
        "\uFEFF[server]\r\n; a comment\r\nName: We are #1 # and a comment\r\n",
        "motd = \"Say \"\"hi\"\"; then fly\" ; a comment\rpassword = 'a ;b'\nname = \u201C\u5C0F\u9CE5\u201D",
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        seeds_add(seeds, fuzz_bytes(FILES[i]));
    }
}
