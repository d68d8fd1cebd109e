/* What the pages share. A page is page_begin(), its perches, page_begin_sheet(), its content, then page_end(). */
#pragma once

#include "server/web/request.h"

typedef struct {
    const char *title;
    const char *searched; /* for the search box; may be NULL */
    bool has_board;
    bool brief; /* a phone leaves the perches out, to have the content in sight */
} PageHead;

void page_begin(const Request *request, const PageHead *head, Response *response);
void page_begin_sheet(Response *response);
void page_add_way_home(Response *response);
void page_end(const Request *request, Response *response);

void page_add_bird(Response *response, Look look);

/* A perch with no name or rank. */
void page_add_lone_bird(Response *response, Look look);

/* With its tag, and set apart so that right-to-left letters reorder nothing around them. */
void page_add_name(Response *response, PlayerId player, const char *name);

/* Their bird and name, as a link to their page. */
void page_add_player(Response *response, PlayerId player, const char *name, Look look);

/* With its unit. */
void page_add_result(Response *response, ModeId mode, Record record);

void page_begin_table(Response *response, const char *place, const char *subject, const char *result);

/* Ends a row with the result, and with the ways to watch and race it unless `run` is 0. */
void page_end_row(const Request *request, ModeId mode, Record record, uint64_t run, Response *response);
void page_end_table(Response *response);

void page_add_rank(Response *response, uint32_t rank);

typedef struct {
    char text[256];
} Line;

/* Ready for an attribute. A link into the rows names its day, so that it shows the same board after midnight. */
Line page_board_link(const BoardChoice *choice, int64_t now);

/* As "1 race" or "1,200 races". */
Word page_count(uint64_t count, const char *noun);
