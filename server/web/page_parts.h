/* What the pages share. A page is page_begin(), its perches, page_begin_sheet(), its content, then page_end(). */
#pragma once

#include "server/web/request.h"

void page_begin(const Request *request, const char *title, Response *response);
void page_begin_sheet(Response *response);
void page_end(const Request *request, Response *response);

void page_add_bird(Response *response, Look look);

/* With its tag, and set apart so that right-to-left letters reorder nothing around them. */
void page_add_name(Response *response, PlayerId player, const char *name);

/* The last two cells of a row: the result, and its replay unless `run` is 0. */
void page_add_run_cells(Response *response, Record record, uint64_t run);

void page_add_rank(Response *response, uint32_t rank);

typedef struct {
    char text[192];
} Line;

/* Ready for an attribute. */
Line page_board_link(const BoardChoice *choice, int64_t now);

/* As "1 race" or "1,200 races". */
Word page_count(uint64_t count, const char *noun);
