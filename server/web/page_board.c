/* The front page: one board, with its top three on pipes. */
#include "common/sim/mode.h"
#include "server/web/page.h"
#include "server/web/page_parts.h"

enum {
    PODIUM_PLACES = 3,
};

static const char *const PERIOD_TITLES[PERIOD_COUNT] = {
    [PERIOD_ALL] = "All time", [PERIOD_WEEK] = "This week", [PERIOD_TODAY] = "Today", [PERIOD_SEASON] = "Season"};

static void add_podium(Response *response, const Standings *top) {
    for (const BoardRow *row = top->rows; row < top->rows + top->count && row < top->rows + PODIUM_PLACES; row++) {
        response_add(response, "<a class=\"perch place-%u\" href=\"/player/%s\">", row->rank,
                     player_word(row->player).text);
        page_add_name(response, row->player, row->name);
        page_add_bird(response, row->look);
        response_add(response, "<span class=\"pipe\">");
        page_add_rank(response, row->rank);
        response_add(response, "<b class=\"%s\">%s</b></span></a>\n",
                     record_hundredths(row->record) != 0 ? "time" : "score", record_format(row->record).text);
    }
    if (top->count == 0) {
        response_add(response, "<div class=\"perch alone\">");
        page_add_bird(response, (Look){0});
        response_add(response, "<span class=\"pipe\"></span></div>\n");
    }
}

static void begin_tab(const Request *request, BoardQuery query, bool current, Response *response) {
    response_add(response, "<a href=\"%s\"%s>", page_board_link(&(BoardChoice){.query = query}, request->now).text,
                 current ? " aria-current=\"page\"" : "");
}

static void add_mode_tabs(const Request *request, const BoardQuery *shown, Response *response) {
    response_add(response, "<nav class=\"modes\" aria-label=\"Mode\">");
    for (ModeId id = 0; id < MODE_COUNT; id++) {
        const Mode *mode = mode_get(id);
        if (!mode->solo) {
            const Period period = mode_get(shown->mode)->daily ? PERIOD_ALL : shown->period;
            begin_tab(request, (BoardQuery){.mode = id, .rules = shown->rules, .period = period}, id == shown->mode,
                      response);
            response_add(response, "<img src=\"/assets/%s.svg\" alt=\"\">%s</a>", mode->name, mode->title);
        }
    }
    response_add(response, "</nav>\n");
}

static void add_rules_tabs(const Request *request, const BoardQuery *shown, Response *response) {
    response_add(response, "<nav aria-label=\"Rules\">");
    for (BoardQuery query = {.mode = shown->mode, .period = shown->period, .days_ago = shown->days_ago};
         query.rules < RULES_COUNT; query.rules++) {
        begin_tab(request, query, query.rules == shown->rules, response);
        response_add(response, "%s</a>", rules_latest(query.rules)->title);
    }
    response_add(response, "</nav>\n");
}

static void add_period_tabs(const Request *request, const BoardQuery *shown, Response *response) {
    response_add(response, "<nav aria-label=\"Period\">");
    for (uint32_t i = PERIOD_SEASON; i > 0; i--) {
        const BoardQuery query = {.mode = shown->mode, .rules = shown->rules, .period = (Period)(i - 1)};
        begin_tab(request, query, query.period == shown->period && shown->days_ago == 0, response);
        response_add(response, "%s</a>", PERIOD_TITLES[query.period]);
    }
    response_add(response, "</nav>\n");
}

/* The day that is shown, between its neighbours. */
static void add_day_tabs(const Request *request, const BoardQuery *shown, Response *response) {
    static const char *const NEAR_DAYS[] = {"Today", "Yesterday"};
    const uint32_t middle = (uint32_t)clamp_i32((int32_t)shown->days_ago, 1, BOARD_MAX_DAYS_AGO - 1);
    response_add(response, "<nav aria-label=\"Day\">");
    BoardQuery query = *shown;
    for (uint32_t i = 0; i < 3; i++) {
        query.days_ago = middle - 1 + i;
        const Word day = day_word(request->now, query.days_ago);
        begin_tab(request, query, query.days_ago == shown->days_ago, response);
        response_add(response, "%s</a>", query.days_ago < 2 ? NEAR_DAYS[query.days_ago] : day.text);
    }
    response_add(response, "</nav>\n");
}

static void add_table(Response *response, const Standings *standings) {
    response_add(response,
                 "<table class=\"board\">\n<thead><tr><th>Rank</th><th>%s</th><th class=\"result\">Best</th>"
                 "<th class=\"replay\">Replay</th></tr></thead>\n<tbody>\n",
                 page_count(standings->players, "player").text);
    for (const BoardRow *row = standings->rows; row < standings->rows + standings->count; row++) {
        response_add(response, "<tr><td class=\"place\">");
        page_add_rank(response, row->rank);
        response_add(response, "</td><td><a class=\"player\" href=\"/player/%s\">", player_word(row->player).text);
        page_add_bird(response, row->look);
        page_add_name(response, row->player, row->name);
        response_add(response, "</a></td>");
        page_add_run_cells(response, row->record, row->run);
        response_add(response, "</tr>\n");
    }
    response_add(response, "</tbody>\n</table>\n");
}

static void add_paging(const Request *request, BoardChoice choice, const Standings *standings, Response *response) {
    response_add(response, "<p class=\"paging\">");
    if (choice.after_run != 0) {
        choice.after_run = 0;
        response_add(response, "<a class=\"button\" href=\"%s\">To the top</a>",
                     page_board_link(&choice, request->now).text);
    }
    if (standings->more) {
        choice.after_run = standings->rows[standings->count - 1].run;
        response_add(response, "<a class=\"button\" rel=\"next\" href=\"%s\">Further down</a>",
                     page_board_link(&choice, request->now).text);
    }
    response_add(response, "</p>\n");
}

static Line title_of(const BoardQuery *query, int64_t now) {
    Line title;
    text_format(title.text, sizeof title.text, "%s, %s: ", mode_get(query->mode)->title,
                rules_latest(query->rules)->title);
    if (query->days_ago == 0) {
        text_append(title.text, sizeof title.text, "%s", PERIOD_TITLES[query->period]);
    } else {
        text_append(title.text, sizeof title.text, "%s%s", query->period == PERIOD_WEEK ? "Week of " : "",
                    day_word(now, query->days_ago).text);
    }
    return title;
}

bool page_board(const Request *request, Response *response) {
    BoardChoice choice;
    Standings standings;
    Standings top;
    if (!request_board(request, &choice, response) ||
        !store_client_standings(request->store, &choice, request->now, &standings, response) ||
        !store_client_standings(request->store, &(BoardChoice){.query = choice.query, .limit = PODIUM_PLACES},
                                request->now, &top, response)) {
        return false;
    }
    const Mode *mode = mode_get(choice.query.mode);
    const Line title = title_of(&choice.query, request->now);
    page_begin(request, title.text, response);
    add_podium(response, &top);
    page_begin_sheet(response);
    response_add(response, "<h1>Leaderboards</h1>\n");
    add_mode_tabs(request, &choice.query, response);
    response_add(response, "<div class=\"filters\">\n");
    add_rules_tabs(request, &choice.query, response);
    (mode->daily ? add_day_tabs : add_period_tabs)(request, &choice.query, response);
    response_add(response, "</div>\n<p class=\"lesson\">%s</p>\n",
                 choice.query.days_ago == 0 ? mode->lesson : title.text);
    if (standings.count > 0) {
        add_table(response, &standings);
    } else {
        response_add(response, "<p class=\"empty\"><img src=\"/assets/trophy.svg\" alt=\"\">%s</p>\n",
                     top.count > 0 ? "The board ends here." : "Nobody is on this board yet.");
    }
    add_paging(request, choice, &standings, response);
    page_end(request, response);
    return true;
}
