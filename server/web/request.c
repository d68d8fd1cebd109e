#include "server/web/request.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    PLAYER_DIGITS = 16,
};

Word day_word(int64_t now, uint32_t days_ago) {
    Word word;
    text_format(word.text, sizeof word.text, "%.10s", clock_format_utc(now - (int64_t)days_ago * SECONDS_PER_DAY).text);
    return word;
}

Word player_word(PlayerId player) {
    Word word;
    text_format(word.text, sizeof word.text, "%016" PRIx64, player);
    return word;
}

Word place_word(const PageStart *place, uint32_t season) {
    Word word;
    text_format(word.text, sizeof word.text, "%" PRIu64 "_%" PRIu32 "_%" PRIu64 "_%u", place->run,
                (uint32_t)place->record, (uint64_t)place->started_at, season);
    return word;
}

Word replay_path(uint64_t run) {
    Word word;
    text_format(word.text, sizeof word.text, "/replay/%" PRIu64 ".flap", run);
    return word;
}

/* False if it is missing or blank. */
static bool read_parameter(const Request *request, const char *name, Word *word) {
    const char *value = request->parameter(request->connection, name);
    if (!text_trim(word->text, sizeof word->text, value != NULL ? value : "")) {
        text_copy(word->text, sizeof word->text, "(too long)");
    }
    return word->text[0] != '\0';
}

/* Leaves `chosen` alone if the parameter was not given. A NULL among `words` cannot be chosen. */
static bool choose(const char *name, const Word *given, const char *const *words, uint32_t count, uint32_t *chosen,
                   Response *response) {
    char offered[128] = "";
    for (uint32_t i = 0; i < count; i++) {
        if (words[i] == NULL) {
            continue;
        }
        if (text_same(given->text, words[i])) {
            *chosen = i;
            return true;
        }
        text_append(offered, sizeof offered, "%s%s", offered[0] != '\0' ? ", " : "", words[i]);
    }
    return given->text[0] == '\0' ||
           REFUSE(response, HTTP_BAD_REQUEST, "%s cannot be \"%s\". Choose from: %s.", name, given->text, offered);
}

static bool read_mode_and_rules(const Request *request, BoardQuery *query, Response *response) {
    const char *modes[MODE_COUNT];
    for (ModeId id = 0; id < MODE_COUNT; id++) {
        modes[id] = mode_get(id)->solo ? NULL : mode_get(id)->name;
    }
    const char *rule_sets[RULES_COUNT];
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        rule_sets[id] = rules_latest(id)->name;
    }
    Word mode_given;
    Word rules_given;
    read_parameter(request, "mode", &mode_given);
    read_parameter(request, "rules", &rules_given);
    uint32_t mode = MODE_SURVIVAL;
    uint32_t rules = RULES_CLASSIC;
    const bool known = choose("mode", &mode_given, modes, MODE_COUNT, &mode, response) &&
                       choose("rules", &rules_given, rule_sets, RULES_COUNT, &rules, response);
    query->mode = (ModeId)mode;
    query->rules = (RulesId)rules;
    return known;
}

/* The store keeps few enough days to try each, which leaves the calendar to the C library. */
static bool find_day(const Word *day, int64_t now, uint32_t *days_ago, Response *response) {
    for (*days_ago = 0; *days_ago <= BOARD_MAX_DAYS_AGO; ++*days_ago) {
        if (strcmp(day->text, day_word(now, *days_ago).text) == 0) {
            return true;
        }
    }
    return REFUSE(response, HTTP_BAD_REQUEST, "day cannot be \"%s\". Write it as YYYY-MM-DD, from %s to %s.", day->text,
                  day_word(now, BOARD_MAX_DAYS_AGO).text, day_word(now, 0).text);
}

static bool read_period(const Request *request, BoardQuery *query, Response *response) {
    static const char *const OTHER_WORDS[][2] = {{"all-time", "all"}, {"all_time", "all"},   {"all time", "all"},
                                                 {"alltime", "all"},  {"this-week", "week"}, {"day", "today"}};
    Word given;
    read_parameter(request, "period", &given);
    for (size_t i = 0; i < COUNT_OF(OTHER_WORDS); i++) {
        if (text_same(given.text, OTHER_WORDS[i][0])) {
            text_copy(given.text, sizeof given.text, OTHER_WORDS[i][1]);
        }
    }
    const char *periods[PERIOD_COUNT];
    for (Period period = 0; period < PERIOD_COUNT; period++) {
        periods[period] = period_word(period);
    }
    Word day;
    const bool dated = read_parameter(request, "day", &day);
    uint32_t period = query->season != 0 ? PERIOD_SEASON : PERIOD_ALL;
    period = dated ? PERIOD_TODAY : period;
    if (!choose("period", &given, periods, PERIOD_COUNT, &period, response)) {
        return false;
    }
    query->period = mode_get(query->mode)->daily ? PERIOD_TODAY : (Period)period;
    if (dated && !period_has_days(query->period)) {
        return REFUSE(response, HTTP_BAD_REQUEST, "day goes with period=today or period=week, not with period=%s.",
                      period_word(query->period));
    }
    if (query->season != 0 && query->period != PERIOD_SEASON) {
        return REFUSE(response, HTTP_BAD_REQUEST, "season goes with period=season, which a daily mode does not have.");
    }
    return !dated || find_day(&day, request->now, &query->days_ago, response);
}

static bool read_number(const Request *request, const char *name, uint64_t max, uint64_t *number, Response *response) {
    Word given;
    return !read_parameter(request, name, &given) || (text_to_number(given.text, max, number) && *number > 0) ||
           REFUSE(response, HTTP_BAD_REQUEST, "%s cannot be \"%s\". It is a whole number from 1 to %" PRIu64 ".", name,
                  given.text, max);
}

static bool parse_player(const char *text, PlayerId *player) {
    *player = strtoull(text, NULL, 16);
    return strlen(text) == PLAYER_DIGITS && strspn(text, "0123456789abcdefABCDEF") == PLAYER_DIGITS;
}

/* Reads a place_word(). */
static bool parse_place(const char *text, PageStart *place, uint32_t *season) {
    static const uint64_t MOST[] = {INT64_MAX, UINT32_MAX, UINT64_MAX, MAX_SEASONS};
    uint64_t parts[COUNT_OF(MOST)];
    for (size_t i = 0; i < COUNT_OF(MOST); i++) {
        Word part;
        const size_t size = strcspn(text, "_");
        text_format(part.text, sizeof part.text, "%.*s", (int)size, text);
        if (text[size] != (i + 1 < COUNT_OF(MOST) ? '_' : '\0') || !text_to_number(part.text, MOST[i], &parts[i])) {
            return false;
        }
        text += size + 1;
    }
    place->run = parts[0];
    place->record = (Record)parts[1];
    place->started_at = (int64_t)parts[2];
    *season = (uint32_t)parts[3];
    return true;
}

/* Keeps to the board that a place is on, though its day, week or season has ended since the page before. */
static void keep_to_board(BoardQuery *query, const PageStart *place, uint32_t season, int64_t now) {
    if (query->period == PERIOD_SEASON && query->season == 0) {
        query->season = season;
    }
    const int64_t today = now / SECONDS_PER_DAY;
    const int64_t day = place->started_at / SECONDS_PER_DAY;
    const int64_t first_day = period_span(query->period, now).start / SECONDS_PER_DAY;
    if (period_has_days(query->period) && query->days_ago == 0 && day < first_day &&
        today - day <= BOARD_MAX_DAYS_AGO) {
        query->days_ago = (uint32_t)(today - day);
    }
}

static bool read_start(const Request *request, BoardChoice *choice, Response *response) {
    Word after;
    Word before;
    Word player;
    const bool is_after = read_parameter(request, "after", &after);
    const bool is_before = read_parameter(request, "before", &before);
    const bool is_at_player = read_parameter(request, "player", &player);
    PageStart *start = &choice->start;
    if ((int)is_after + (int)is_before + (int)is_at_player > 1) {
        return REFUSE(response, HTTP_BAD_REQUEST, "Give only one of after, before and player.");
    }
    if (is_at_player) {
        start->kind = PAGE_AT_PLAYER;
        return parse_player(player.text, &start->player) ||
               REFUSE(response, HTTP_BAD_REQUEST, "player cannot be \"%s\". An id is %d hexadecimal digits.",
                      player.text, PLAYER_DIGITS);
    }
    uint32_t season = 0;
    if (parse_place(is_after ? after.text : before.text, start, &season)) {
        start->kind = is_after ? PAGE_AFTER : PAGE_BEFORE;
        keep_to_board(&choice->query, start, season, request->now);
        return true;
    }
    if (is_before) {
        return REFUSE(response, HTTP_BAD_REQUEST, "before cannot be \"%s\". It is the \"previous\" of a page.",
                      before.text);
    }
    start->kind = is_after ? PAGE_AFTER_RUN : PAGE_OF_SCOPE;
    return !is_after || (text_to_number(after.text, INT64_MAX, &start->run) && start->run > 0) ||
           REFUSE(response, HTTP_BAD_REQUEST,
                  "after cannot be \"%s\". It is the \"next\" of a page, or a run's id, which is a whole number.",
                  after.text);
}

bool request_board(const Request *request, BoardChoice *choice, Response *response) {
    uint64_t limit = USUAL_ROWS;
    uint64_t season = 0;
    if (!read_number(request, "limit", STANDINGS_MAX_ROWS, &limit, response) ||
        !read_number(request, "season", MAX_SEASONS, &season, response)) {
        return false;
    }
    *choice = (BoardChoice){.query.season = (uint32_t)season, .limit = (uint32_t)limit};
    return read_mode_and_rules(request, &choice->query, response) && read_period(request, &choice->query, response) &&
           read_start(request, choice, response);
}

bool request_player(const Request *request, PlayerId *player, Response *response) {
    return parse_player(request->rest, player) ||
           REFUSE(response, HTTP_NOT_FOUND, "There is no such player: an id is %d hexadecimal digits.", PLAYER_DIGITS);
}

bool request_search(const Request *request, SearchQuery *query, Response *response) {
    *query = (SearchQuery){0};
    const char *typed = request->parameter(request->connection, "q");
    if (!text_trim(query->text, sizeof query->text, typed != NULL ? typed : "")) {
        return REFUSE(response, HTTP_BAD_REQUEST, "That is too long to search for. A name has %d characters at most.",
                      NAME_MAX_CHARACTERS);
    }
    text_make_printable(query->text);
    return true;
}

bool request_run(const Request *request, uint64_t *run, Response *response) {
    Word number;
    const size_t digits = strspn(request->rest, "0123456789");
    return (text_format(number.text, sizeof number.text, "%.*s", (int)digits, request->rest) &&
            text_same(request->rest + digits, ".flap") && text_to_number(number.text, INT64_MAX, run)) ||
           REFUSE(response, HTTP_NOT_FOUND, "There is no such replay: one is named like /replay/12.flap.");
}
