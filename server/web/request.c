#include "server/web/request.h"

#include <inttypes.h>
#include <string.h>

#include "common/sim/mode.h"

enum {
    DAY_SECONDS = 86400,
    PLAYER_DIGITS = 16,
};

const char *period_word(Period period) {
    static const char *const WORDS[PERIOD_COUNT] = {
        [PERIOD_ALL] = "all", [PERIOD_WEEK] = "week", [PERIOD_TODAY] = "today", [PERIOD_SEASON] = "season"};
    return WORDS[period];
}

Word day_word(int64_t now, uint32_t days_ago) {
    Word word;
    text_format(word.text, sizeof word.text, "%.10s", clock_format_utc(now - (int64_t)days_ago * DAY_SECONDS).text);
    return word;
}

Word player_word(PlayerId player) {
    Word word;
    text_format(word.text, sizeof word.text, "%016" PRIx64, player);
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
    for (size_t i = 0; i < sizeof OTHER_WORDS / sizeof OTHER_WORDS[0]; i++) {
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
    uint32_t period = dated ? PERIOD_TODAY : PERIOD_ALL;
    if (!choose("period", &given, periods, PERIOD_COUNT, &period, response)) {
        return false;
    }
    query->period = mode_get(query->mode)->daily ? PERIOD_TODAY : (Period)period;
    if (dated && query->period == PERIOD_ALL) {
        return REFUSE(response, HTTP_BAD_REQUEST, "day goes with period=today or period=week, not with all time.");
    }
    return !dated || find_day(&day, request->now, &query->days_ago, response);
}

static bool read_number(const Request *request, const char *name, uint64_t max, uint64_t *number, Response *response) {
    Word given;
    return !read_parameter(request, name, &given) || (text_to_number(given.text, max, number) && *number > 0) ||
           REFUSE(response, HTTP_BAD_REQUEST, "%s cannot be \"%s\". It is a whole number from 1 to %" PRIu64 ".", name,
                  given.text, max);
}

bool request_board(const Request *request, BoardChoice *choice, Response *response) {
    *choice = (BoardChoice){0};
    uint64_t limit = USUAL_ROWS;
    const bool valid = read_mode_and_rules(request, &choice->query, response) &&
                       read_period(request, &choice->query, response) &&
                       read_number(request, "limit", STANDINGS_MAX_ROWS, &limit, response) &&
                       read_number(request, "after", INT64_MAX, &choice->after_run, response);
    choice->limit = (uint32_t)limit;
    return valid;
}

bool request_player(const Request *request, PlayerId *player, Response *response) {
    const size_t digits = strspn(request->rest, "0123456789abcdefABCDEF");
    if (digits != PLAYER_DIGITS || request->rest[digits] != '\0') {
        return REFUSE(response, HTTP_NOT_FOUND, "There is no such player: an id is %d hexadecimal digits.",
                      PLAYER_DIGITS);
    }
    *player = strtoull(request->rest, NULL, 16);
    return true;
}

bool request_run(const Request *request, uint64_t *run, Response *response) {
    Word number;
    const size_t digits = strspn(request->rest, "0123456789");
    return (text_format(number.text, sizeof number.text, "%.*s", (int)digits, request->rest) &&
            text_same(request->rest + digits, ".flap") && text_to_number(number.text, INT64_MAX, run)) ||
           REFUSE(response, HTTP_NOT_FOUND, "There is no such replay: one is named like /replay/12.flap.");
}
