#include "server/web/api.h"

#include <cjson/cJSON.h>
#include <inttypes.h>

#include "common/base/os/process.h"
#include "common/sim/mode.h"

/* Takes `json`. cJSON passes over whatever it has no memory for, so only this last step needs checking. */
static bool finish(Response *response, cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    if (text == NULL) {
        return REFUSE(response, HTTP_UNAVAILABLE, "The server is out of memory.");
    }
    response->type = "application/json; charset=utf-8";
    response_add(response, "%s\n", text);
    cJSON_free(text);
    return true;
}

static cJSON *add_entry(cJSON *array) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddItemToArray(array, entry);
    return entry;
}

static void add_number_if(cJSON *json, const char *name, bool known, double number) {
    cJSON_AddItemToObject(json, name, known ? cJSON_CreateNumber(number) : cJSON_CreateNull());
}

static void add_text_if(cJSON *json, const char *name, bool known, const char *text) {
    cJSON_AddItemToObject(json, name, known ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void add_place_if(cJSON *json, const char *name, bool known, const Standings *standings, uint32_t row) {
    const PageStart place = page_start_at(PAGE_AFTER, &standings->rows[known ? row : 0]);
    add_text_if(json, name, known, place_word(&place, standings->season.number).text);
}

static void add_player(cJSON *json, PlayerId player, const char *name) {
    cJSON_AddStringToObject(json, "player", player_word(player).text);
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "tag", player_tag(player).text);
}

static void add_look(cJSON *json, Look look) {
    cJSON *entry = cJSON_AddObjectToObject(json, "look");
    cJSON_AddNumberToObject(entry, "colour", look.colour % BIRD_COLOURS);
    cJSON_AddNumberToObject(entry, "hat", look.hat % BIRD_HATS);
    cJSON_AddNumberToObject(entry, "trail", look.trail % BIRD_TRAILS);
}

static void add_game(cJSON *json, ModeId mode, RulesId rules) {
    cJSON_AddStringToObject(json, "mode", mode_get(mode)->name);
    cJSON_AddStringToObject(json, "rules", rules_latest(rules)->name);
}

static void add_run(cJSON *json, Record record, uint64_t run) {
    const int32_t hundredths = record_hundredths(record);
    add_number_if(json, "score", hundredths == 0, record);
    add_number_if(json, "seconds", hundredths != 0, hundredths / 100.0);
    Word id;
    text_format(id.text, sizeof id.text, "%" PRIu64, run);
    add_text_if(json, "run", run != 0, id.text);
    add_text_if(json, "replay", run != 0, replay_path(run).text);
}

bool api_leaderboard(const Request *request, Response *response) {
    BoardChoice choice;
    Standings standings;
    if (!request_board(request, &choice, response) ||
        !store_client_standings(request->store, &choice, request->now, &standings, response)) {
        return false;
    }
    cJSON *json = cJSON_CreateObject();
    add_game(json, choice.query.mode, choice.query.rules);
    cJSON_AddStringToObject(json, "period", period_word(choice.query.period));
    add_text_if(json, "day", period_has_days(choice.query.period), day_word(request->now, choice.query.days_ago).text);
    add_number_if(json, "season", standings.season.number != 0, standings.season.number);
    add_text_if(json, "season_name", standings.season.number != 0, standings.season.name);
    cJSON_AddNumberToObject(json, "limit", choice.limit);
    cJSON_AddNumberToObject(json, "players", standings.players);
    cJSON *entries = cJSON_AddArrayToObject(json, "entries");
    for (const BoardRow *row = standings.rows; row < standings.rows + standings.count; row++) {
        cJSON *entry = add_entry(entries);
        cJSON_AddNumberToObject(entry, "rank", row->rank);
        add_player(entry, row->player, row->name);
        add_run(entry, row->record, row->run);
    }
    add_place_if(json, "previous", standings.earlier, &standings, 0);
    add_place_if(json, "next", standings.more, &standings, standings.count - 1);
    return finish(response, json);
}

static void add_bests(cJSON *bests, const PlayerProfile *profile) {
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            const ProfileBest *best = &profile->bests[mode][rules];
            if (best->rank != 0) {
                cJSON *entry = add_entry(bests);
                add_game(entry, mode, rules);
                cJSON_AddNumberToObject(entry, "rank", best->rank);
                add_run(entry, best->record, best->run);
            }
        }
    }
}

static void add_days(cJSON *days, const Activity *activity) {
    for (const DailyPlace *place = activity->days; place < activity->days + activity->day_count; place++) {
        cJSON *entry = add_entry(days);
        add_game(entry, place->mode, place->rules);
        cJSON_AddStringToObject(entry, "day", day_word(place->day * SECONDS_PER_DAY, 0).text);
        cJSON_AddNumberToObject(entry, "rank", place->best.rank);
        add_run(entry, place->best.record, place->best.run);
    }
}

static void add_progress(cJSON *json, const PlayerProfile *profile, int64_t now) {
    const Awards *awards = &profile->awards;
    const Tier tier = tier_of((ShownRating){profile->rating, profile->rated_races});
    cJSON_AddStringToObject(json, "tier", tier.name);
    cJSON_AddNumberToObject(json, "tier_percent", tier.percent);
    cJSON_AddNumberToObject(json, "daily_streak", streak_days(awards->streak, now / SECONDS_PER_DAY));
    cJSON *medals = cJSON_AddObjectToObject(json, "medals");
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        if (awards->medals[mode] != MEDAL_NONE) {
            cJSON_AddStringToObject(medals, mode_get(mode)->name, MEDAL_NAMES[awards->medals[mode]]);
        }
    }
    cJSON *achievements = cJSON_AddArrayToObject(json, "achievements");
    for (const Achievement *row = ACHIEVEMENTS; row < ACHIEVEMENTS + ACHIEVEMENT_COUNT; row++) {
        if (awards_has(awards, row)) {
            cJSON_AddItemToArray(achievements, cJSON_CreateString(row->name));
        }
    }
}

/* Takes the list. A player's has only the seasons in which they were rated. */
static void add_seasons(cJSON *array, SeasonList seasons, bool of_player) {
    for (const SeasonStanding *item = seasons.items; item < seasons.items + seasons.count; item++) {
        if (of_player && item->rating.races == 0) {
            continue;
        }
        cJSON *entry = add_entry(array);
        cJSON_AddNumberToObject(entry, "season", item->season.number);
        cJSON_AddStringToObject(entry, "name", item->season.name);
        cJSON_AddStringToObject(entry, "started_at", clock_format_utc(item->season.started_at).text);
        add_text_if(entry, "ended_at", item != seasons.items, clock_format_utc(item->season.ended_at).text);
        if (of_player) {
            cJSON_AddNumberToObject(entry, "rating", item->rating.points);
            cJSON_AddNumberToObject(entry, "rated_races", item->rating.races);
        }
    }
    free(seasons.items);
}

bool api_seasons(const Request *request, Response *response) {
    SeasonList seasons;
    if (!store_client_seasons(request->store, 0, &seasons, response)) {
        return false;
    }
    cJSON *json = cJSON_CreateObject();
    add_seasons(cJSON_AddArrayToObject(json, "seasons"), seasons, false);
    return finish(response, json);
}

bool api_player(const Request *request, Response *response) {
    PlayerId player = 0;
    PlayerSummary summary;
    if (!request_player(request, &player, response) ||
        !store_client_player(request->store, player, request->now, &summary, response)) {
        return false;
    }
    const PlayerProfile *profile = &summary.profile;
    cJSON *json = cJSON_CreateObject();
    add_player(json, player, profile->name);
    cJSON_AddNumberToObject(json, "rating", profile->rating);
    cJSON_AddNumberToObject(json, "rating_doubt", profile->rating_doubt);
    cJSON_AddNumberToObject(json, "rated_races", profile->rated_races);
    cJSON_AddNumberToObject(json, "races", profile->races);
    cJSON_AddNumberToObject(json, "wins", profile->wins);
    add_look(json, profile->look);
    add_progress(json, profile, request->now);
    add_bests(cJSON_AddArrayToObject(json, "bests"), profile);
    add_days(cJSON_AddArrayToObject(json, "days"), &summary.activity);
    add_seasons(cJSON_AddArrayToObject(json, "seasons"), summary.seasons, true);
    cJSON *recent = cJSON_AddArrayToObject(json, "recent");
    for (const ProfileRace *race = profile->recent; race < profile->recent + profile->recent_count; race++) {
        cJSON *entry = add_entry(recent);
        add_game(entry, race->mode, race->rules);
        cJSON_AddStringToObject(entry, "started_at", clock_format_utc(race->started_at).text);
        add_number_if(entry, "place", race->place != 0, race->place);
        add_number_if(entry, "birds", race->place != 0, race->birds);
        add_run(entry, race->record, race->run);
    }
    return finish(response, json);
}

bool api_search(const Request *request, Response *response) {
    SearchQuery query;
    SearchResults found;
    if (!request_search(request, &query, response) || !store_client_search(request->store, &query, &found, response)) {
        return false;
    }
    cJSON *json = cJSON_CreateObject();
    cJSON *players = cJSON_AddArrayToObject(json, "players");
    for (const FoundPlayer *player = found.players; player < found.players + found.count; player++) {
        add_player(add_entry(players), key_player_id(&player->key), player->name);
    }
    cJSON_AddBoolToObject(json, "more", found.more);
    free(found.players);
    return finish(response, json);
}

bool api_status(const Request *request, Response *response) {
    const HealthReport *report = &request->report;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", request->server_name);
    cJSON_AddStringToObject(json, "version", process_version());
    cJSON_AddNumberToObject(json, "players", report->shards.players);
    cJSON_AddNumberToObject(json, "rooms", report->shards.rooms);
    cJSON_AddNumberToObject(json, "races", (double)report->shards.counters.counts[COUNT_RACES]);
    cJSON_AddNumberToObject(json, "runs_saved", (double)report->runs_saved);
    cJSON_AddNumberToObject(json, "saves_waiting", report->saves_waiting);
    return finish(response, json);
}

void api_complain(const Request *request, Response *response) {
    (void)request;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "error", response->complaint.text);
    cJSON_AddNumberToObject(json, "status", response->status);
    finish(response, json);
}
