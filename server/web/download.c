#include "server/web/download.h"

#include <string.h>

#include "common/sim/mode.h"
#include "server/store/api/board_csv.h"
#include "server/web/page_parts.h"

enum {
    MOST_ROWS = 10 * STANDINGS_MAX_ROWS, /* other visitors wait while they are read */
};

static void name_file(const Request *request, const BoardQuery *query, Response *response) {
    Word which = {""};
    if (query->season != 0) {
        text_format(which.text, sizeof which.text, "-%u", query->season);
    } else if (period_has_days(query->period)) {
        text_format(which.text, sizeof which.text, "-%s", day_word(request->now, query->days_ago).text);
    }
    response_header(response, "Content-Disposition", "attachment; filename=\"flaprace-%s-%s-%s%s.csv\"",
                    mode_get(query->mode)->name, rules_latest(query->rules)->name,
                    query->period == PERIOD_TODAY ? "day" : period_word(query->period), which.text);
}

bool download_board(const Request *request, Response *response) {
    BoardChoice choice;
    if (!request_board(request, &choice, response)) {
        return false;
    }
    choice.limit = STANDINGS_MAX_ROWS;
    response_add(response, "%s", BOARD_CSV_HEADER);
    Standings standings = {.more = true};
    for (uint32_t rows = 0; standings.more && rows < MOST_ROWS; rows += standings.count) {
        if (!store_client_standings(request->store, &choice, request->now, &standings, response)) {
            response->size = 0;
            return false;
        }
        choice.query.season = standings.season.number;
        for (const BoardRow *row = standings.rows; row < standings.rows + standings.count; row++) {
            response_add(response, "%s", board_csv_line(row).text);
            choice.start = page_start_at(PAGE_AFTER, row);
        }
    }
    response->type = "text/csv; charset=utf-8";
    name_file(request, &choice.query, response);
    return true;
}

void download_add_link(const Request *request, const BoardQuery *query, uint32_t players, Response *response) {
    const Line board = page_board_link(&(BoardChoice){.query = *query}, request->now);
    response_add(response, "<p class=\"lesson\"><a href=\"/leaderboard.csv%s\" download>Download CSV</a>",
                 strchr(board.text, '?'));
    if (players > MOST_ROWS) {
        response_add(response, " of the first %s", page_count(MOST_ROWS, "player").text);
    }
    response_add(response, "</p>\n");
}
