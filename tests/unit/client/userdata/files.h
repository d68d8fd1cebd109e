/* A player's files, in a bench's folder. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "tests/support/process.h"
#include "tests/support/test.h"

static inline void write_text(const Bench *bench, const char *name, const char *text) {
    Error error;
    REQUIRE(file_write(bench_path(bench, name).text, text, strlen(text), FILE_PUBLIC, &error));
}

static inline void expect_text(const Bench *bench, const char *name, const char *expected) {
    Error error;
    size_t size = 0;
    char *text = file_read(bench_path(bench, name).text, 4096, &size, &error);
    REQUIRE(text != NULL);
    assert_string_equal(text, expected);
    free(text);
}
