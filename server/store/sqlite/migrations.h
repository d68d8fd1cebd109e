/* The schema, as the steps that build it. A file's version is the number of steps that it has had. A released step
 * never changes: a change is a new step at the end. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *const *steps; /* SQL */
    size_t count;
} Migrations;

extern const Migrations MIGRATIONS;
