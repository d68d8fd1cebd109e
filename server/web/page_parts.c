#include "server/web/page_parts.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/os/process.h"
#include "common/model/page_address.h"
#include "common/sim/mode.h"
#include "server/web/page.h"

Word page_count(uint64_t count, const char *noun) {
    Word digits;
    Word out = {""};
    text_format(digits.text, sizeof digits.text, "%" PRIu64, count);
    for (const char *digit = digits.text; *digit != '\0'; digit++) {
        text_append(out.text, sizeof out.text, "%s%c", digit > digits.text && strlen(digit) % 3 == 0 ? "," : "",
                    *digit);
    }
    if (noun != NULL) {
        text_append(out.text, sizeof out.text, " %s%s", noun, count == 1 ? "" : "s");
    }
    return out;
}

static bool has_game(const Request *request) {
    return request->game.text[0] != '\0';
}

/* Leaves the address open, for its path. */
static void begin_game_link(const Request *request, const char *class, Response *response) {
    response_add(response, "<a class=\"%s\" href=\"", class);
    response_escaped(response, request->game.text);
}

/* A refused request must cost the store nothing, so its page goes without the count of races. */
static void add_live_counts(const Request *request, Response *response) {
    const ShardStats *shards = &request->report.shards;
    response_add(response, "<ul class=\"live%s\"><li>%s online</li><li>%s</li>", shards->players > 0 ? " busy" : "",
                 page_count(shards->players, "player").text, page_count(shards->rooms, "room").text);
    Activity activity;
    if (response->status == HTTP_OK && store_client_activity(request->store, 0, &activity, &(Response){0}) &&
        activity.races > 0) {
        response_add(response, "<li>%s flown</li>", page_count(activity.races, "race").text);
    }
    response_add(response, "</ul>\n");
}

void page_begin(const Request *request, const PageHead *head, Response *response) {
    response->type = "text/html; charset=utf-8";
    response_add(response, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                           "<meta name=\"theme-color\" content=\"#141a3d\" media=\"(prefers-color-scheme: dark)\">\n"
                           "<meta name=\"theme-color\" content=\"#3aa5ec\">\n<title>");
    response_escaped(response, head->title);
    response_add(response, " · ");
    response_escaped(response, request->server_name);
    response_add(response,
                 "</title>\n<link rel=\"icon\" href=\"/assets/icon.svg\">\n"
                 "<link rel=\"stylesheet\" href=\"/assets/site.css\">\n</head>\n<body>\n"
                 "<header class=\"scene%s\">\n%s<div class=\"masthead\">"
                 "<a class=\"logo\" href=\"/\"><img src=\"/assets/logo.svg\" alt=\"Flaprace\" width=\"800\" "
                 "height=\"230\"></a>\n",
                 head->brief ? " brief" : "",
                 head->has_board ? "<a class=\"skip button\" href=\"#board\">Skip to the board</a>\n" : "");
    if (has_game(request)) {
        begin_game_link(request, "button play", response);
        response_add(response, "/\"><img src=\"/assets/play.svg\" alt=\"\">Play</a>\n");
    }
    response_add(response,
                 "<form role=\"search\" action=\"/search\"><input type=\"search\" name=\"q\" maxlength=\"80\" "
                 "dir=\"auto\" placeholder=\"Name or #tag\" aria-label=\"A player's name or tag\" value=\"");
    response_escaped(response, head->searched != NULL ? head->searched : "");
    response_add(response, "\"><button class=\"button\">Search</button></form></div>\n");
    add_live_counts(request, response);
    response_add(response, "<div class=\"perches\">\n");
}

void page_begin_sheet(Response *response) {
    response_add(response, "</div>\n</header>\n<main>\n");
}

void page_add_way_home(Response *response) {
    response_add(response, "<p class=\"paging\"><a class=\"button\" href=\"/\">To the leaderboards</a></p>\n");
}

void page_end(const Request *request, Response *response) {
    response_add(response,
                 "<footer><p>To see a downloaded replay, run <code>flaprace watch FILE</code>.</p>\n<p><bdi>");
    response_escaped(response, request->server_name);
    response_add(response, "</bdi> · version %s · days and weeks are in UTC</p></footer>\n</main>\n</body>\n</html>\n",
                 process_version());
}

/* With no hat it shows its crest, which has its colour. */
void page_add_bird(Response *response, Look look) {
    const unsigned colour = look.colour % BIRD_COLOURS;
    const unsigned hat = look.hat % BIRD_HATS;
    response_add(response, "<span class=\"bird\">");
    if (look.trail % BIRD_TRAILS != TRAIL_NONE) {
        response_add(response, "<img class=\"trail\" src=\"/assets/trail-%d.svg\" alt=\"\">", look.trail % BIRD_TRAILS);
    }
    response_add(response, "<img src=\"/assets/bird-%u.svg\" alt=\"\"><img src=\"/assets/%s-%u.svg\" alt=\"\"></span>",
                 colour, hat == HAT_NONE ? "crest" : "hat", hat == HAT_NONE ? colour : hat);
}

void page_add_lone_bird(Response *response, Look look) {
    response_add(response, "<div class=\"perch alone\">");
    page_add_bird(response, look);
    response_add(response, "<span class=\"pipe\"></span></div>\n");
}

void page_add_name(Response *response, PlayerId player, const char *name) {
    response_add(response, "<span class=\"who\"><bdi class=\"name\">");
    response_escaped(response, name);
    response_add(response, "</bdi> <span class=\"tag\">%s</span></span>", player_tag(player).text);
}

void page_add_player(Response *response, PlayerId player, const char *name, Look look) {
    response_add(response, "<a class=\"player\" href=\"/player/%s\" title=\"", player_word(player).text);
    response_escaped(response, name);
    response_add(response, "\">");
    page_add_bird(response, look);
    page_add_name(response, player, name);
    response_add(response, "</a>");
}

void page_add_result(Response *response, ModeId mode, Record record) {
    const int32_t hundredths = record_hundredths(record);
    if (hundredths > 0) {
        response_add(response, "%d.%02d <small>s</small>", hundredths / 100, hundredths % 100);
    } else {
        response_add(response, "%s <small>%s%s</small>", page_count((uint64_t)max_i32(record, 0), NULL).text,
                     mode_get(mode)->pipe_points == 1 ? "pipe" : "point", record == 1 ? "" : "s");
    }
}

void page_begin_table(Response *response, const char *place, const char *subject, const char *result) {
    response_add(response,
                 "<table>\n<thead><tr><th class=\"place\">%s</th><th>%s</th><th class=\"result\">%s</th>"
                 "<th class=\"replay\">Replay</th></tr></thead>\n<tbody>\n",
                 place, subject, result);
}

void page_end_row(const Request *request, ModeId mode, Record record, uint64_t run, Response *response) {
    response_add(response, "<td class=\"result\">");
    page_add_result(response, mode, record);
    response_add(response, "</td><td class=\"replay\"><div>");
    if (run != 0 && has_game(request)) {
        begin_game_link(request, "watch", response);
        response_add(response, CHALLENGE_PATH "%" PRIu64 "?watch=1\">Watch</a>", run);
        begin_game_link(request, "race", response);
        response_add(response, CHALLENGE_PATH "%" PRIu64 "\">Race it</a>", run);
    }
    if (run != 0) {
        response_add(response,
                     "<a href=\"%s\" title=\"Download the replay\" download>"
                     "<img src=\"/assets/download.svg\" alt=\"Download the replay\"></a>",
                     replay_path(run).text);
    }
    response_add(response, "</div></td></tr>\n");
}

void page_end_table(Response *response) {
    response_add(response, "</tbody>\n</table>\n");
}

void page_add_rank(Response *response, uint32_t rank) {
    response_add(response, "<span class=\"rank rank-%u\">%s</span>", rank, page_count(rank, NULL).text);
}

Line page_board_link(const BoardChoice *choice, int64_t now) {
    const BoardQuery *query = &choice->query;
    Line link;
    text_format(link.text, sizeof link.text, "/?mode=%s&amp;rules=%s", mode_get(query->mode)->name,
                rules_latest(query->rules)->name);
    if (!mode_get(query->mode)->daily) {
        text_append(link.text, sizeof link.text, "&amp;period=%s", period_word(query->period));
    }
    const PageStart *start = &choice->start;
    if (query->season != 0) {
        text_append(link.text, sizeof link.text, "&amp;season=%u", query->season);
    }
    if (query->days_ago != 0 || (start->kind != PAGE_OF_SCOPE && period_has_days(query->period))) {
        text_append(link.text, sizeof link.text, "&amp;day=%s", day_word(now, query->days_ago).text);
    }
    if (choice->limit != 0 && choice->limit != USUAL_ROWS) {
        text_append(link.text, sizeof link.text, "&amp;limit=%u", choice->limit);
    }
    if (start->kind == PAGE_AT_PLAYER) {
        text_append(link.text, sizeof link.text, "&amp;player=%s#row", player_word(start->player).text);
    } else if (start->kind != PAGE_OF_SCOPE) {
        text_append(link.text, sizeof link.text, "&amp;%s=%s#board", start->kind == PAGE_AFTER ? "after" : "before",
                    place_word(start, query->season).text);
    }
    return link;
}

void page_complain(const Request *request, Response *response) {
    const char *title = response->status == HTTP_NOT_FOUND ? "Nothing here" : "That did not fly";
    page_begin(request, &(PageHead){.title = title}, response);
    response_add(response,
                 "<div class=\"perch alone\"><span class=\"bird\"><img src=\"/assets/bird-crashed.svg\" alt=\"\">"
                 "</span><span class=\"pipe\"><b>%d</b></span></div>\n",
                 response->status);
    page_begin_sheet(response);
    response_add(response, "<h1>%s</h1>\n<p class=\"empty\">", title);
    response_escaped(response, response->complaint.text);
    response_add(response, "</p>\n");
    page_add_way_home(response);
    page_end(request, response);
}
