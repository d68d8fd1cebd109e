/* Writes a whole board as CSV. It only reads, on a connection of its own, so a server may be using the file. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"
#include "common/model/board.h"

/* The board is that of `query` at the time `moment`, all from one snapshot. Memory does not grow with its size. */
bool board_export(const char *path, const BoardQuery *query, int64_t moment, FILE *out, Error *error);
