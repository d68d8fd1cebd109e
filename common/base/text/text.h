/* UTF-8 text in fixed buffers. Whatever is written is terminated, and is never cut inside a character. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* To MinGW's gcc, plain "printf" means Microsoft's dialect, though the C17 one is what gets linked. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#else
#define PRINTF_LIKE(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#endif

/* These return false when the text had to be cut to fit. */
bool text_copy(char *out, size_t capacity, const char *text);
bool text_format(char *out, size_t capacity, const char *format, ...) PRINTF_LIKE(3, 4);
bool text_vformat(char *out, size_t capacity, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
bool text_append(char *out, size_t capacity, const char *format, ...) PRINTF_LIKE(3, 4);

/* Copies without the white space and invisible marks that pasting leaves at either end. */
bool text_trim(char *out, size_t capacity, const char *text);

/* Takes off a pair of quotes of any kind. */
void text_unquote(char *text);

/* Compare with ASCII letter case ignored. */
bool text_same(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);

/* Reads a whole decimal number no greater than `max`. White space may surround it. */
bool text_to_number(const char *text, uint64_t max, uint64_t *number);

/* Whether a character can take over a terminal or reorder the text around it. */
bool text_is_control(int32_t codepoint);

/* Replaces such characters, and bytes that are not UTF-8, with '?'. For text that came from someone else. */
void text_make_printable(char *text);
