/* Values that are typed with commas between them. */
#pragma once

#include "common/base/error.h"

/* The item has no white space around it, and may be changed. */
typedef bool TakeItem(char *item, void *context, Error *error);

/* Stops at the first item that is refused. */
bool list_parse(const char *text, TakeItem *take, void *context, Error *error);
