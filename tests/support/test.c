#include "tests/support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void test_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _fail(file, line);
    abort();
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        test_fail(file, line, "expected \"%s\" in \"%s\"", part, text);
    }
}

void test_between(double value, double low, double high, const char *what, const char *file, int line) {
    if (!(value >= low && value <= high)) {
        test_fail(file, line, "%s is %g, not from %g to %g", what, value, low, high);
    }
}

size_t count_lines(const char *text) {
    size_t lines = 0;
    for (; *text != '\0'; text++) {
        lines += *text == '\n' ? 1 : 0;
    }
    return lines;
}
