/* The front page: one board, with its top three on pipes. */
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/web/download.h"
#include "server/web/page.h"
#include "server/web/page_parts.h"

enum {
    PODIUM_PLACES = 3,
};

static const char *const PERIOD_TITLES[PERIOD_COUNT] = {
    [PERIOD_ALL] = "All time", [PERIOD_WEEK] = "This week", [PERIOD_TODAY] = "Today", [PERIOD_SEASON] = "Season"};

static void add_podium(Response *response, ModeId mode, const Standings *top) {
    for (const BoardRow *row = top->rows; row < top->rows + top->count && row < top->rows + PODIUM_PLACES; row++) {
        response_add(response, "<a class=\"perch place-%u\" href=\"/player/%s\">", row->rank,
                     player_word(row->player).text);
        page_add_name(response, row->player, row->name);
        page_add_bird(response, row->look);
        response_add(response, "<span class=\"pipe\">");
        page_add_rank(response, row->rank);
        response_add(response, "<b class=\"%s\">", record_hundredths(row->record) != 0 ? "time" : "score");
        page_add_result(response, mode, row->record);
        response_add(response, "</b></span></a>\n");
    }
    if (top->count == 0) {
        page_add_lone_bird(response, (Look){0});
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
            const uint32_t season = mode->daily ? 0 : shown->season;
            begin_tab(request, (BoardQuery){.mode = id, .rules = shown->rules, .period = period, .season = season},
                      id == shown->mode, response);
            response_add(response, "<img src=\"/assets/%s.svg\" alt=\"\">%s</a>", mode->name, mode->title);
        }
    }
    response_add(response, "</nav>\n");
}

static void add_rules_tabs(const Request *request, const BoardQuery *shown, Response *response) {
    response_add(response, "<nav aria-label=\"Rules\">");
    BoardQuery query = *shown;
    for (query.rules = 0; query.rules < RULES_COUNT; query.rules++) {
        begin_tab(request, query, query.rules == shown->rules, response);
        response_add(response, "%s</a>", rules_latest(query.rules)->title);
    }
    response_add(response, "</nav>\n");
}

static void add_period_tabs(const Request *request, const BoardQuery *shown, bool has_seasons, Response *response) {
    static const Period ORDER[] = {PERIOD_TODAY, PERIOD_WEEK, PERIOD_SEASON, PERIOD_ALL};
    response_add(response, "<nav aria-label=\"Period\">");
    for (size_t i = 0; i < COUNT_OF(ORDER); i++) {
        const BoardQuery query = {.mode = shown->mode, .rules = shown->rules, .period = ORDER[i]};
        if (query.period == PERIOD_SEASON && !has_seasons) {
            continue;
        }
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

static void add_season_tabs(const Request *request, BoardQuery query, const Standings *standings, Response *response) {
    const uint32_t shown = standings->season.number;
    response_add(response, "<nav aria-label=\"Season\">");
    for (query.season = shown > 1 ? shown - 1 : 1; query.season <= shown + 1 && query.season <= standings->season_count;
         query.season++) {
        begin_tab(request, query, query.season == shown, response);
        response_add(response, "Season %u</a>", query.season);
    }
    response_add(response, "<a href=\"/seasons?mode=%s&amp;rules=%s\">All seasons</a>", mode_get(query.mode)->name,
                 rules_latest(query.rules)->name);
    response_add(response, "</nav>\n");
}

static void add_tabs(const Request *request, const BoardQuery *shown, const Standings *standings, Response *response) {
    add_mode_tabs(request, shown, response);
    response_add(response, "<div class=\"filters\">\n");
    add_rules_tabs(request, shown, response);
    if (mode_get(shown->mode)->daily) {
        add_day_tabs(request, shown, response);
    } else {
        add_period_tabs(request, shown, standings->season_count > 0, response);
    }
    if (shown->period == PERIOD_SEASON && standings->season_count > 1) {
        add_season_tabs(request, *shown, standings, response);
    }
    response_add(response, "</div>\n");
}

/* The row that the address asks for by its player, or NULL. */
static const BoardRow *find_chosen(const BoardChoice *choice, const Standings *standings) {
    for (const BoardRow *row = standings->rows; row < standings->rows + standings->count; row++) {
        if (choice->start.kind == PAGE_AT_PLAYER && row->player == choice->start.player) {
            return row;
        }
    }
    return NULL;
}

static void add_table(const Request *request, const BoardChoice *choice, const Standings *standings,
                      Response *response) {
    const BoardRow *chosen = find_chosen(choice, standings);
    if (chosen == NULL && choice->start.kind == PAGE_AT_PLAYER) {
        response_add(response, "<p class=\"lesson\" id=\"row\">That player is not on this board.</p>\n");
    }
    page_begin_table(response, "Rank", page_count(standings->players, "player").text, "Best");
    for (const BoardRow *row = standings->rows; row < standings->rows + standings->count; row++) {
        response_add(response, "<tr%s><td class=\"place\">", row == chosen ? " id=\"row\" aria-current=\"true\"" : "");
        page_add_rank(response, row->rank);
        response_add(response, "</td><td>");
        page_add_player(response, row->player, row->name, row->look);
        response_add(response, "</td>");
        page_end_row(request, choice->query.mode, row->record, row->run, response);
    }
    page_end_table(response);
}

/* A button that leads nowhere keeps its place, so that the others do not move from page to page. */
static void add_turn(Response *response, bool possible, const char *relation, const char *link, const char *label) {
    if (possible) {
        response_add(response, "<a class=\"button\" rel=\"%s\" href=\"%s\">%s</a>", relation, link, label);
    } else {
        response_add(response, "<span class=\"button\" aria-hidden=\"true\">%s</span>", label);
    }
}

static void add_paging(const Request *request, BoardChoice choice, const Standings *standings, Response *response) {
    if (!standings->earlier && !standings->more) {
        return;
    }
    choice.query.season = standings->season.number;
    choice.start = (PageStart){0};
    response_add(response, "<nav class=\"paging\" aria-label=\"Pages\">");
    add_turn(response, standings->earlier, "first", page_board_link(&choice, request->now).text, "Top");
    choice.start = page_start_at(PAGE_BEFORE, &standings->rows[0]);
    add_turn(response, standings->earlier, "prev", page_board_link(&choice, request->now).text, "Previous");
    choice.start = page_start_at(PAGE_AFTER, &standings->rows[standings->count - 1]);
    add_turn(response, standings->more, "next", page_board_link(&choice, request->now).text, "Next");
    response_add(response, "</nav>\n");
}

static Line title_of(const BoardQuery *query, const Season *season, int64_t now) {
    Line title;
    text_format(title.text, sizeof title.text, "%s, %s: ", mode_get(query->mode)->title,
                rules_latest(query->rules)->title);
    if (query->days_ago == 0) {
        text_append(title.text, sizeof title.text, "%s",
                    season->number != 0 ? season->name : PERIOD_TITLES[query->period]);
    } else {
        text_append(title.text, sizeof title.text, "%s%s", query->period == PERIOD_WEEK ? "Week of " : "",
                    day_word(now, query->days_ago).text);
    }
    return title;
}

/* If nothing is left below a place, it gives the last page. A run that is gone has no place, and gives the first. */
static bool read_standings(const Request *request, BoardChoice choice, Standings *standings, Response *response) {
    if (!store_client_standings(request->store, &choice, request->now, standings, response)) {
        return false;
    }
    if (standings->count > 0 || standings->players == 0) {
        return true;
    }
    choice.start = choice.start.kind == PAGE_AFTER ? (PageStart){.kind = PAGE_BEFORE, .record = INT32_MIN}
                                                   : (PageStart){.kind = PAGE_OF_SCOPE};
    return store_client_standings(request->store, &choice, request->now, standings, response);
}

static void add_board(const Request *request, const BoardChoice *choice, const Standings *standings, const Line *title,
                      Response *response) {
    response_add(response, "<section id=\"board\">\n");
    if (choice->query.days_ago != 0 || standings->season.number != 0) {
        response_add(response, "<p class=\"summary\">");
        response_escaped(response, title->text);
        response_add(response, "</p>\n");
    }
    if (standings->count > 0) {
        add_paging(request, *choice, standings, response);
        add_table(request, choice, standings, response);
        add_paging(request, *choice, standings, response);
        download_add_link(request, &choice->query, standings->players, response);
    } else {
        response_add(response,
                     "<p class=\"empty\"><img src=\"/assets/trophy.svg\" alt=\"\">Nobody is on this board yet.</p>\n");
    }
    response_add(response, "</section>\n<p class=\"lesson\">%s</p>\n", mode_get(choice->query.mode)->lesson);
}

bool page_board(const Request *request, Response *response) {
    BoardChoice choice;
    Standings standings;
    Standings top;
    if (!request_board(request, &choice, response) || !read_standings(request, choice, &standings, response) ||
        !store_client_standings(request->store, &(BoardChoice){.query = choice.query, .limit = PODIUM_PLACES},
                                request->now, &top, response)) {
        return false;
    }
    const Line title = title_of(&choice.query, &standings.season, request->now);
    page_begin(request, &(PageHead){.title = title.text, .has_board = true, .brief = standings.earlier}, response);
    add_podium(response, choice.query.mode, &top);
    page_begin_sheet(response);
    response_add(response, "<h1>Leaderboards</h1>\n");
    add_tabs(request, &choice.query, &standings, response);
    add_board(request, &choice, &standings, &title, response);
    page_end(request, response);
    return true;
}
