#include "server/web/page_parts.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/os/process.h"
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

void page_begin(const Request *request, const char *title, Response *response) {
    response->type = "text/html; charset=utf-8";
    response_add(response, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                           "<meta name=\"theme-color\" content=\"#3aa5ec\">\n<title>");
    response_escaped(response, title);
    response_add(response, " · ");
    response_escaped(response, request->server_name);
    const ShardStats *lobby = &request->report.shards;
    response_add(response,
                 "</title>\n<link rel=\"icon\" href=\"/assets/icon.svg\">\n"
                 "<link rel=\"stylesheet\" href=\"/assets/site.css\">\n</head>\n<body>\n<header class=\"scene\">\n"
                 "<a class=\"logo\" href=\"/\"><img src=\"/assets/logo.svg\" alt=\"Flaprace\" width=\"800\" "
                 "height=\"230\"></a>\n<ul class=\"live%s\"><li>%s online</li><li>%s</li>"
                 "<li title=\"Since the server started\">%s flown</li></ul>\n<div class=\"perches\">\n",
                 lobby->players > 0 ? " busy" : "", page_count(lobby->players, "player").text,
                 page_count(lobby->rooms, "room").text, page_count(lobby->counters.counts[COUNT_RACES], "race").text);
}

void page_begin_sheet(Response *response) {
    response_add(response, "</div>\n</header>\n<main>\n");
}

void page_end(const Request *request, Response *response) {
    response_add(response, "<footer><p>To see a replay, run <code>flaprace watch FILE</code>.</p>\n<p><bdi>");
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

void page_add_name(Response *response, PlayerId player, const char *name) {
    response_add(response, "<span class=\"who\"><bdi class=\"name\">");
    response_escaped(response, name);
    response_add(response, "</bdi> <span class=\"tag\">%s</span></span>", player_tag(player).text);
}

void page_add_run_cells(Response *response, Record record, uint64_t run) {
    response_add(response, "<td class=\"result\">%s</td><td class=\"replay\">", record_format(record).text);
    if (run != 0) {
        response_add(response,
                     "<a href=\"%s\" title=\"Download the replay\" download>"
                     "<img src=\"/assets/download.svg\" alt=\"Download the replay\"></a>",
                     replay_path(run).text);
    }
    response_add(response, "</td>");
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
    if (query->days_ago != 0) {
        text_append(link.text, sizeof link.text, "&amp;day=%s", day_word(now, query->days_ago).text);
    }
    if (choice->limit != 0 && choice->limit != USUAL_ROWS) {
        text_append(link.text, sizeof link.text, "&amp;limit=%u", choice->limit);
    }
    if (choice->after_run != 0) {
        text_append(link.text, sizeof link.text, "&amp;after=%" PRIu64, choice->after_run);
    }
    return link;
}

void page_complain(const Request *request, Response *response) {
    const char *title = response->status == HTTP_NOT_FOUND ? "Nothing here" : "That did not fly";
    page_begin(request, title, response);
    response_add(response,
                 "<div class=\"perch alone\"><span class=\"bird\"><img src=\"/assets/bird-crashed.svg\" alt=\"\">"
                 "</span><span class=\"pipe\"><b>%d</b></span></div>\n",
                 response->status);
    page_begin_sheet(response);
    response_add(response, "<h1>%s</h1>\n<p class=\"empty\">", title);
    response_escaped(response, response->complaint.text);
    response_add(response, "</p>\n<p class=\"paging\"><a class=\"button\" href=\"/\">To the leaderboards</a></p>\n");
    page_end(request, response);
}
