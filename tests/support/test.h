/* cmocka, with the headers that it needs first, and the few things every test uses. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/text/text.h"

/* Declares a test. Its name reads as a sentence. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* The main() of a test program. An argument picks tests by name, with * and ? as wildcards. */
#define RUN_TESTS(...)                                    \
    int main(int argc, char **argv) {                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        if (argc > 1) {                                   \
            cmocka_set_test_filter(argv[1]);              \
        }                                                 \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define CASE(name) cmocka_unit_test(name)

/* Fails the test. Unlike cmocka's own failures, analysers know that this one does not return. */
_Noreturn void test_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);

/* For conditions that the lines after it rely on, such as a pointer not being NULL. */
#define REQUIRE(condition) ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, "%s", #condition))

#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)
void test_contains(const char *text, const char *part, const char *file, int line);

/* Signed, unlike assert_in_range(). Both ends are included. */
#define assert_between(value, low, high) \
    test_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
void test_between(double value, double low, double high, const char *what, const char *file, int line);

size_t count_lines(const char *text);
