/* Allocation that cannot fail. Every size in the project is bounded before it gets here, so running out of memory
 * ends the process with a message rather than threading an error through every caller. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Zeroed room for `count` items. Release it with free(). */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
/* Not zeroed, so that in a browser too its pages cost nothing until they are used. */
void *memory_reserve(size_t size) __attribute__((returns_nonnull));

/* Grows an array from `old_count` to `new_count` items and zeroes the new ones. */
void *memory_grow(void *items, size_t old_count, size_t new_count, size_t size) __attribute__((returns_nonnull));
