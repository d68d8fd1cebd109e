/* A player's page: their standing, their awards, their bests and their latest races. */
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/web/page.h"
#include "server/web/page_awards.h"
#include "server/web/page_parts.h"

static Word time_ago(int64_t seconds) {
    static const struct {
        int64_t seconds;
        const char *noun;
    } UNITS[] = {{86400, "day"}, {3600, "hour"}, {60, "min"}};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (seconds >= UNITS[i].seconds) {
            Word word = page_count((uint64_t)(seconds / UNITS[i].seconds), UNITS[i].noun);
            text_append(word.text, sizeof word.text, " ago");
            return word;
        }
    }
    return (Word){"just now"};
}

static void add_standing(Response *response, const PlayerProfile *profile) {
    response_add(response, "<dl class=\"standing\"><div><dt>Rating</dt>");
    page_add_tier(response, profile);
    response_add(response, "</div><div><dt>Wins</dt><dd>%s</dd></div><div><dt>Races</dt><dd>%s</dd></div></dl>\n",
                 page_count(profile->wins, NULL).text, page_count(profile->races, NULL).text);
}

/* Leaves the cell open, for a note under the mode's name. */
static void begin_game_cell(const Request *request, ModeId id, RulesId rules, Response *response) {
    const Mode *mode = mode_get(id);
    response_add(response,
                 "<td><a class=\"game\" href=\"%s\"><img src=\"/assets/%s.svg\" alt=\"\"><span class=\"who\">"
                 "<span class=\"name\">%s</span> <span class=\"note\">%s",
                 page_board_link(&(BoardChoice){.query = {.mode = id, .rules = rules}}, request->now).text, mode->name,
                 mode->title, rules_latest(rules)->title);
}

static void end_game_cell(Response *response) {
    response_add(response, "</span></span></a></td>");
}

static void begin_table(Response *response, const char *place, const char *caption) {
    response_add(response,
                 "<table>\n<thead><tr><th>%s</th><th>%s</th><th class=\"result\">Result</th>"
                 "<th class=\"replay\">Replay</th></tr></thead>\n<tbody>\n",
                 place, caption);
}

static void add_bests(const Request *request, const PlayerProfile *profile, Response *response) {
    response_add(response, "<h2>Bests</h2>\n");
    uint32_t count = 0;
    for (uint32_t i = 0; i < MODE_COUNT * RULES_COUNT; i++) {
        const ModeId mode = (ModeId)(i / RULES_COUNT);
        const RulesId rules = (RulesId)(i % RULES_COUNT);
        const ProfileBest *best = &profile->bests[mode][rules];
        if (best->rank == 0) {
            continue;
        }
        if (count++ == 0) {
            begin_table(response, "Rank", "Board");
        }
        response_add(response, "<tr><td class=\"place\">");
        page_add_rank(response, best->rank);
        response_add(response, "</td>");
        begin_game_cell(request, mode, rules, response);
        response_add(response, "%s", mode_get(mode)->daily ? " · today" : "");
        end_game_cell(response);
        page_add_run_cells(response, best->record, best->run);
        response_add(response, "</tr>\n");
    }
    response_add(response, "%s", count > 0 ? "</tbody>\n</table>\n" : "<p class=\"lesson\">No ranked runs yet.</p>\n");
}

static void add_recent(const Request *request, const PlayerProfile *profile, Response *response) {
    response_add(response, "<h2>Recent races</h2>\n");
    begin_table(response, "Place", "Race");
    for (const ProfileRace *race = profile->recent; race < profile->recent + profile->recent_count; race++) {
        response_add(response, "<tr><td class=\"place\">");
        if (race->place != 0 && (race->record > 0 || race->birds > 1)) { /* a lone zero is no first place */
            page_add_rank(response, race->place);
        }
        response_add(response, "</td>");
        begin_game_cell(request, race->mode, race->rules, response);
        if (race->place != 0) {
            response_add(response, " · %s", page_count(race->birds, "bird").text);
        }
        response_add(response, " · <time datetime=\"%s\">%s</time>%s", clock_format_utc(race->started_at).text,
                     time_ago(request->now - race->started_at).text, race->run == 0 ? " · unranked" : "");
        end_game_cell(response);
        page_add_run_cells(response, race->record, race->run);
        response_add(response, "</tr>\n");
    }
    response_add(response, "</tbody>\n</table>\n");
}

bool page_player(const Request *request, Response *response) {
    PlayerId player = 0;
    PlayerProfile profile;
    if (!request_player(request, &player, response) ||
        !store_client_profile(request->store, player, request->now, &profile, response)) {
        return false;
    }
    page_begin(request, profile.name, response);
    response_add(response, "<div class=\"perch alone\">");
    page_add_bird(response, profile.look);
    response_add(response, "<span class=\"pipe\"></span></div>\n");
    page_begin_sheet(response);
    response_add(response, "<h1>");
    page_add_name(response, player, profile.name);
    response_add(response, "</h1>\n");
    add_standing(response, &profile);
    page_add_medals(response, &profile.awards, request->now);
    add_bests(request, &profile, response);
    if (profile.recent_count > 0) {
        add_recent(request, &profile, response);
    }
    page_add_achievements(response, &profile);
    response_add(response, "<p class=\"paging\"><a class=\"button\" href=\"/\">To the leaderboards</a></p>\n");
    page_end(request, response);
    return true;
}
