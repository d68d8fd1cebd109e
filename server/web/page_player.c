/* A player's page: their standing, their awards, their bests and their latest races. */
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/web/page.h"
#include "server/web/page_awards.h"
#include "server/web/page_parts.h"
#include "server/web/page_seasons.h"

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

/* Only a race against other birds can be won, so one who has only flown alone is shown no wins. */
static void add_standing(Response *response, const PlayerProfile *profile, const Activity *activity) {
    response_add(response, "<dl class=\"standing\"><div><dt>Rating</dt>");
    page_add_tier(response, profile);
    if (profile->races > 0) {
        response_add(response, "</div><div><dt>Wins</dt><dd>%s<small>of %s</small></dd>",
                     page_count(profile->wins, NULL).text, page_count(profile->races, "race").text);
    }
    response_add(response, "</div><div><dt>Runs</dt><dd>%s%s</dd></div></dl>\n", page_count(activity->runs, NULL).text,
                 activity->runs == ACTIVITY_MAX_RUNS ? "+" : "");
}

/* The player's row on the longest board that a run of that day is on. If that is too old to ask for, today's top. */
static Line row_link(const Request *request, PlayerId player, ModeId mode, RulesId rules, int64_t day) {
    BoardChoice choice = {.query = {.mode = mode, .rules = rules}, .start = {.kind = PAGE_AT_PLAYER, .player = player}};
    if (mode_get(mode)->daily) {
        const int64_t days_ago = request->now / SECONDS_PER_DAY - day;
        choice.query.period = PERIOD_TODAY;
        if (days_ago >= 0 && days_ago <= BOARD_MAX_DAYS_AGO) {
            choice.query.days_ago = (uint32_t)days_ago;
        } else {
            choice.start = (PageStart){0};
        }
    }
    return page_board_link(&choice, request->now);
}

/* Leaves the cell open, for a note under the mode's name. */
static void begin_game_cell(Response *response, const Line *link, ModeId id, RulesId rules) {
    const Mode *mode = mode_get(id);
    response_add(response,
                 "<td><a class=\"game\" href=\"%s\"><img src=\"/assets/%s.svg\" alt=\"\"><span class=\"who\">"
                 "<span class=\"name\">%s</span> <span class=\"note\">%s",
                 link->text, mode->name, mode->title, rules_latest(rules)->title);
}

static void end_game_cell(Response *response) {
    response_add(response, "</span></span></a></td>");
}

/* The day is looked at only in a daily mode. */
static void add_best(const Request *request, PlayerId player, const DailyPlace *place, Response *response) {
    const Line link = row_link(request, player, place->mode, place->rules, place->day);
    response_add(response, "<tr><td class=\"place\"><a href=\"%s\" title=\"See it on the board\">", link.text);
    page_add_rank(response, place->best.rank);
    response_add(response, "</a></td>");
    begin_game_cell(response, &link, place->mode, place->rules);
    if (mode_get(place->mode)->daily) {
        static const char *const NEAR_DAYS[] = {"today", "yesterday"};
        const int64_t days_ago = request->now / SECONDS_PER_DAY - place->day;
        const Word day = day_word(place->day * SECONDS_PER_DAY, 0);
        response_add(response, " · <time datetime=\"%s\">%s</time>", day.text,
                     days_ago == 0 || days_ago == 1 ? NEAR_DAYS[days_ago] : day.text);
    }
    end_game_cell(response);
    page_end_row(request, place->mode, place->best.record, place->best.run, response);
}

static void add_bests(const Request *request, const PlayerProfile *profile, const Activity *activity,
                      Response *response) {
    DailyPlace places[MODE_COUNT * RULES_COUNT + ACTIVITY_DAYS];
    uint32_t count = 0;
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            if (profile->bests[mode][rules].rank != 0 && !mode_get(mode)->daily) {
                places[count++] = (DailyPlace){.mode = mode, .rules = rules, .best = profile->bests[mode][rules]};
            }
        }
    }
    for (uint32_t i = 0; i < activity->day_count; i++) {
        places[count++] = activity->days[i];
    }
    response_add(response, "<h2>Bests</h2>\n");
    if (count == 0) {
        response_add(response, "<p class=\"lesson\">Not on any board.</p>\n");
        return;
    }
    page_begin_table(response, "Rank", "Board", "Result");
    for (uint32_t i = 0; i < count; i++) {
        add_best(request, profile->player, &places[i], response);
    }
    page_end_table(response);
}

static void add_recent(const Request *request, const PlayerProfile *profile, Response *response) {
    response_add(response, "<h2>Recent races</h2>\n");
    page_begin_table(response, "Place", "Race", "Result");
    for (const ProfileRace *race = profile->recent; race < profile->recent + profile->recent_count; race++) {
        response_add(response, "<tr><td class=\"place\">");
        if (race->place != 0 && (race->record > 0 || race->birds > 1)) { /* a lone zero is no first place */
            page_add_rank(response, race->place);
        }
        response_add(response, "</td>");
        const Line link =
            row_link(request, profile->player, race->mode, race->rules, race->started_at / SECONDS_PER_DAY);
        begin_game_cell(response, &link, race->mode, race->rules);
        if (race->place != 0) {
            response_add(response, " · %s", page_count(race->birds, "bird").text);
        }
        response_add(response, " · <time datetime=\"%s\">%s</time>%s", clock_format_utc(race->started_at).text,
                     time_ago(request->now - race->started_at).text, race->run == 0 ? " · unranked" : "");
        end_game_cell(response);
        page_end_row(request, race->mode, race->record, race->run, response);
    }
    page_end_table(response);
}

bool page_player(const Request *request, Response *response) {
    PlayerId player = 0;
    PlayerSummary summary;
    if (!request_player(request, &player, response) ||
        !store_client_player(request->store, player, request->now, &summary, response)) {
        return false;
    }
    const PlayerProfile *profile = &summary.profile;
    page_begin(request, &(PageHead){.title = profile->name}, response);
    page_add_lone_bird(response, profile->look);
    page_begin_sheet(response);
    response_add(response, "<h1>");
    page_add_name(response, player, profile->name);
    response_add(response, "</h1>\n");
    add_standing(response, profile, &summary.activity);
    add_bests(request, profile, &summary.activity, response);
    page_add_seasons(request, player, &summary.seasons, response);
    free(summary.seasons.items);
    if (profile->recent_count > 0) {
        add_recent(request, profile, response);
    }
    page_add_medals(response, &profile->awards, request->now);
    page_add_achievements(response, profile);
    page_add_way_home(response);
    page_end(request, response);
    return true;
}
