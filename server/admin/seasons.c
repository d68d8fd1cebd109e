#include "server/admin/seasons.h"

#include "common/base/memory.h"
#include "server/admin/node_calls.h"
#include "server/admin/season_calendar.h"

enum {
    RETRY_SECONDS = 60,
};

bool seasons_command_list(AdminCall *call, Error *error) {
    StoreReply reply;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_SEASONS}, &reply, error)) {
        return false;
    }
    static const Column COLUMNS[] = {{.heading = "season", .width = 6},
                                     {.heading = "started", .width = 20},
                                     {.heading = "ended", .width = 20, .absent = "current"},
                                     {.heading = "name"}};
    answer_table(&call->answer, "seasons", COLUMNS, COUNT_OF(COLUMNS));
    for (size_t i = 0; i < reply.seasons.count; i++) {
        const Season *season = &reply.seasons.items[i].season;
        answer_row(&call->answer, (cJSON *[]){value_number(season->number), value_time(season->started_at),
                                              value_time(season->ended_at), value_text(season->name)});
    }
    store_reply_free(&reply);
    const uint32_t schedule = call->def.config->settings.seasons;
    if (schedule != SEASONS_MANUAL) {
        const SeasonStart present = season_calendar_at((SeasonSchedule)schedule, clock_unix_seconds());
        answer_field(&call->answer, (Column){.heading = "next starts"}, value_time(present.due_until));
    }
    return true;
}

typedef struct {
    char text[WIRE_TEXT_CAPACITY];
} Announcement;

static Announcement announce(AdminCall *call, uint32_t number, const char *name) {
    Announcement words;
    text_format(words.text, sizeof words.text, "Season %u has begun: %s", number, name);
    nodes_announce(call, words.text);
    return words;
}

static bool read_name(const AdminCall *call, char name[SEASON_NAME_CAPACITY], Error *error) {
    char words[WIRE_TEXT_CAPACITY];
    if (!admin_join_words(call, 0, words, sizeof words, error) || !text_trim(name, SEASON_NAME_CAPACITY, words)) {
        return FAIL(error, "A season's name can be %d bytes long at most.", SEASON_NAME_CAPACITY - 1);
    }
    return name[0] != '\0' || FAIL(error, "A season needs a name.");
}

bool seasons_command_start(AdminCall *call, Error *error) {
    StoreRequest request = {.kind = REQUEST_START_SEASON, .season.now = clock_unix_seconds()};
    StoreReply reply;
    if (!read_name(call, request.season.name, error) || !admin_ask_store(call, request, &reply, error)) {
        return false;
    }
    if (reply.season.outcome == SEASON_NAME_TAKEN) {
        return FAIL(error, "Nothing was started. Season %u has that name.", reply.season.number);
    }
    if (reply.season.outcome != SEASON_STARTED) {
        return FAIL(error, "Nothing was started. There can be %d seasons at most.", MAX_SEASONS);
    }
    admin_say(call, "%s\n", announce(call, reply.season.number, request.season.name).text);
    answer_put(&call->answer, "season", value_number(reply.season.number));
    return true;
}

void seasons_follow_schedule(AdminCall *call, SeasonWatch *watch, int64_t now) {
    const uint32_t schedule = call->def.config->settings.seasons;
    if (schedule == SEASONS_MANUAL || admin_role(call) == ROLE_GAME || (now >= watch->from && now < watch->until)) {
        return;
    }
    const SeasonStart start = season_calendar_at((SeasonSchedule)schedule, now);
    *watch = (SeasonWatch){start.due_from, start.due_until};
    StoreReply reply;
    Error error;
    if (!admin_ask_store(call, (StoreRequest){.kind = REQUEST_START_SEASON, .season = start}, &reply, &error)) {
        *watch = (SeasonWatch){now, now + RETRY_SECONDS};
        log_warning(call->def.log, "Cannot start the season %s yet, and will try again. %s", start.name, error.text);
    } else if (reply.season.outcome == SEASON_STARTED) {
        log_info(call->def.log, "%s", announce(call, reply.season.number, start.name).text);
    } else if (reply.season.outcome == SEASON_TOO_MANY) {
        log_warning(call->def.log, "Cannot start the season %s: there can be %d at most.", start.name, MAX_SEASONS);
    }
}
