/* A board as CSV, by RFC 4180, for a spreadsheet to open. See docs/seasons.md. */
#pragma once

#include "common/model/board.h"

/* The first line. Its byte order mark is how Excel knows that the file is UTF-8. */
extern const char BOARD_CSV_HEADER[];

typedef struct {
    char text[2 * NAME_CAPACITY + 160];
} CsvLine;

CsvLine board_csv_line(const BoardRow *row);
