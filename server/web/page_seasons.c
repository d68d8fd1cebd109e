#include "server/web/page_seasons.h"

#include "server/web/page_parts.h"

static void begin_table(Response *response, const char *last_heading) {
    response_add(response,
                 "<table>\n<thead><tr><th class=\"place\">No.</th><th>Season</th><th class=\"result\">%s</th></tr>"
                 "</thead>\n<tbody>\n",
                 last_heading);
}

/* Leaves the last cell open. */
static void begin_row(const Request *request, const Season *season, BoardChoice board, Response *response) {
    board.query.period = PERIOD_SEASON;
    board.query.season = season->number;
    response_add(response,
                 "<tr><td class=\"place\">%u</td><td><a class=\"game\" href=\"%s\"><span class=\"who\">"
                 "<bdi class=\"name\">",
                 season->number, page_board_link(&board, request->now).text);
    response_escaped(response, season->name);
    response_add(response, "</bdi> <span class=\"note\">%s to %s</span></span></a></td><td class=\"result\">",
                 day_word(season->started_at, 0).text,
                 season->ended_at != 0 ? day_word(season->ended_at, 0).text : "now");
}

bool page_seasons(const Request *request, Response *response) {
    BoardChoice asked;
    SeasonList seasons;
    if (!request_board(request, &asked, response) || !store_client_seasons(request->store, 0, &seasons, response)) {
        return false;
    }
    const BoardChoice board = {.query = {.mode = asked.query.mode, .rules = asked.query.rules}};
    page_begin(request, &(PageHead){.title = "Seasons", .brief = true}, response);
    page_add_lone_bird(response, (Look){0});
    page_begin_sheet(response);
    response_add(response, "<h1>Seasons</h1>\n<p class=\"lesson\">%s</p>\n",
                 seasons.count > 0 ? "Each has its own boards, and begins with every rating halfway back to 1,000."
                                   : "This server has had no seasons.");
    if (seasons.count > 0) {
        begin_table(response, "State");
        for (size_t i = 0; i < seasons.count; i++) {
            begin_row(request, &seasons.items[i].season, board, response);
            response_add(response, "<small>%s</small></td></tr>\n", i == 0 ? "current" : "ended");
        }
        page_end_table(response);
    }
    free(seasons.items);
    page_add_way_home(response);
    page_end(request, response);
    return true;
}

void page_add_seasons(const Request *request, PlayerId player, const SeasonList *seasons, Response *response) {
    if (seasons->count == 0) {
        return;
    }
    response_add(response, "<h2>Seasons</h2>\n");
    begin_table(response, "Rating");
    for (size_t i = 0; i < seasons->count; i++) {
        const ShownRating rating = seasons->items[i].rating;
        if (i > 0 && rating.races == 0) {
            continue;
        }
        begin_row(request, &seasons->items[i].season,
                  (BoardChoice){.start = {.kind = PAGE_AT_PLAYER, .player = player}}, response);
        response_add(response, "%s <small>%s</small></td></tr>\n",
                     rating.races >= PLACEMENT_RACES ? page_count(rating.points, NULL).text : "",
                     page_count(rating.races, "race").text);
    }
    page_end_table(response);
}
