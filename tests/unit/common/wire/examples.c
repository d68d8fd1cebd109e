#include "tests/unit/common/wire/examples.h"

#include <string.h>

enum {
    HOST_THAT_ALWAYS_FITS = 128,
    SPANS_THAT_ALWAYS_FIT = 12,
    PRESSES_THAT_ALWAYS_FIT = 16,
    EARLIEST_CLOCK = 5 * TICKS_PER_SECOND, /* before go */
};

/* From 0 to `most`: either end often, and every length of number about equally. */
static uint32_t pick(Dice *dice, uint32_t most) {
    const uint64_t choice = random_next(&dice->random);
    if (dice->largest || choice % 8 == 0) {
        return most;
    }
    const uint64_t number = random_next(&dice->random) % ((uint64_t)most + 1);
    return choice % 8 == 1 ? 0 : (uint32_t)(number >> (choice >> 8U) % (uint64_t)(64 - __builtin_clzll(most | 1U)));
}

#define PICK(field, most) ((field) = (__typeof__(field))pick(dice, (uint32_t)(most)))
#define ANY(field) ((field) = (__typeof__(field))random_next(&dice->random))

static void text(Dice *dice, char *out, size_t capacity) {
    const uint32_t length = pick(dice, (uint32_t)capacity - 1);
    for (uint32_t i = 0; i < length; i++) {
        out[i] = (char)random_between(&dice->random, 1, UINT8_MAX);
    }
}

static void look(Dice *dice, Look *out) {
    ANY(out->colour);
    ANY(out->hat);
    ANY(out->trail);
}

static void avatar(Dice *dice, Avatar *out) {
    text(dice, out->name, sizeof out->name);
    look(dice, &out->look);
}

static void race_kind(Dice *dice, RaceKind *out) {
    PICK(out->mode, MODE_COUNT - 1);
    PICK(out->rules, RULES_COUNT - 1);
}

static void settings(Dice *dice, RoomSettings *out) {
    PICK(out->mode, MODE_COUNT - 1);
    PICK(out->rules, RULES_COUNT - 1);
    PICK(out->rounds, MAX_ROUNDS);
    PICK(out->locked, 1);
    PICK(out->format, FORMAT_COUNT - 1);
    PICK(out->teams, MAX_TEAMS);
    PICK(out->paused, 1);
    PICK(out->playlist_length, MAX_PLAYLIST);
    for (uint32_t i = 0; i < out->playlist_length; i++) {
        race_kind(dice, &out->playlist[i]);
    }
}

static void series(Dice *dice, SeriesInfo *out) {
    PICK(out->rounds, MAX_SERIES_ROUNDS);
    PICK(out->flown, MAX_SERIES_ROUNDS);
    race_kind(dice, &out->next);
    PICK(out->ballot_size, MAX_BALLOT);
    for (uint32_t i = 0; i < out->ballot_size; i++) {
        race_kind(dice, &out->ballot[i]);
    }
    for (uint32_t i = 0; i < MAX_TEAMS; i++) {
        PICK(out->team_points[i], INT32_MAX);
    }
}

static void choose(Dice *dice, Choose *out) {
    ANY(out->race);
    PICK(out->choice, SEAT_CHOICE_COUNT - 1);
    PICK(out->value, UINT8_MAX);
}

static void setup(Dice *dice, Setup *out) {
    PICK(out->mode, MODE_COUNT - 1);
    PICK(out->rules, RULES_COUNT - 1);
    PICK(out->rules_version, UINT16_MAX);
    ANY(out->seed);
}

static void query(Dice *dice, BoardQuery *out) {
    PICK(out->mode, MODE_COUNT - 1);
    PICK(out->rules, RULES_COUNT - 1);
    PICK(out->period, PERIOD_COUNT - 1);
    PICK(out->scope, SCOPE_COUNT - 1);
    PICK(out->days_ago, BOARD_MAX_DAYS_AGO);
    PICK(out->season, MAX_SEASONS);
}

static void echo(Dice *dice, Echo *out) {
    if (PICK(out->valid, 1)) {
        ANY(out->stamp);
        PICK(out->held_ms, UINT16_MAX);
        PICK(out->loses_input, 1);
    }
}

static void hello(Dice *dice, Hello *out) {
    avatar(dice, &out->avatar);
    PICK(out->automatic, 1);
    PICK(out->background, 1);
    text(dice, out->password, sizeof out->password);
    PICK(out->referral, REFERRAL_COUNT - 1);
    out->lost_node = pick(dice, 1) != 0 ? random_next(&dice->random) : 0;
}

static void ticket(Dice *dice, RoomTicket *out) {
    text(dice, out->code.text, sizeof out->code.text);
    if (!room_ticket_exists(out)) {
        return;
    }
    ANY(out->serial);
    PICK(out->issued, UINT32_MAX);
    ANY(out->host);
    settings(dice, &out->settings);
    PICK(out->kicked_count, MAX_TICKET_KICKS);
    for (uint32_t i = 0; i < out->kicked_count; i++) {
        ANY(out->kicked[i]);
    }
    if (PICK(out->series.flown, MAX_SERIES_ROUNDS) > 0) {
        PICK(out->series.rounds, MAX_SERIES_ROUNDS);
        PICK(out->series.team_points[MAX_TEAMS - 1], INT32_MAX);
        PICK(out->series.points, MAX_ROUNDS * (MAX_BIRDS + 1));
        PICK(out->series.team, MAX_TEAMS);
        PICK(out->series.knocked_out, 1);
    }
    ANY(out->signature);
}

static void presence(Dice *dice, Presence *out) {
    PICK(out->others, INT32_MAX);
    PICK(out->count, MAX_PRESENCE_NAMES);
    for (PublicRacer *racer = out->racers; racer < out->racers + out->count; racer++) {
        text(dice, racer->name, sizeof racer->name);
        PICK(racer->mode, MODE_COUNT - 1);
        PICK(racer->rules, RULES_COUNT - 1);
    }
}

static void join(Dice *dice, Join *out) {
    ANY(out->visit);
    PICK(out->kind, JOIN_KIND_COUNT - 1);
    PICK(out->at_once, 1);
    ticket(dice, &out->ticket);
    out->challenge = out->kind == JOIN_CHALLENGE ? random_next(&dice->random) : 0;
    settings(dice, &out->settings);
    text(dice, out->code.text, sizeof out->code.text);
}

static void ready(Dice *dice, Ready *out) {
    ANY(out->race);
    PICK(out->ready, 1);
}

/* Returns the oldest's tick. */
static Tick presses(Dice *dice, TimedPress *out, uint32_t count, Tick later) {
    for (uint32_t i = count; i > 0; i--) {
        later -= 1 + (Tick)pick(dice, (uint32_t)later / i - 1);
        out[i - 1] = (TimedPress){(uint16_t)later, (uint8_t)(1 + pick(dice, PRESS_COUNT - 2))};
    }
    return later;
}

static void input(Dice *dice, InputMessage *out) {
    ANY(out->stamp);
    PICK(out->wants_echo, 1);
    PICK(out->loses_snapshots, 1);
    if (!PICK(out->has_race, 1)) {
        return;
    }
    ANY(out->race);
    if (!PICK(out->has_flight, 1)) {
        return;
    }
    PICK(out->through, MAX_RUN_TICKS);
    PICK(out->count, min_i32(MAX_SPAN_PRESSES, out->through));
    presses(dice, out->presses, out->count, out->through);
}

static void log_request(Dice *dice, LogRequest *out) {
    ANY(out->race);
    PICK(out->count, MAX_LOG_REQUESTS);
    for (uint32_t i = 0; i < out->count; i++) {
        PICK(out->birds[i].seat, MAX_SEATS - 1);
        PICK(out->birds[i].from, MAX_RUN_TICKS);
    }
}

static void kick(Dice *dice, Kick *out) {
    PICK(out->seat, MAX_SEATS - 1);
    ANY(out->player);
}

static void emote(Dice *dice, Emote *out) {
    PICK(*out, EMOTE_COUNT - 1);
}

static void emoted(Dice *dice, Emoted *out) {
    PICK(out->seat, MAX_SEATS - 1);
    emote(dice, &out->emote);
}

static void add_bot(Dice *dice, BotLevel *out) {
    PICK(*out, BOT_LEVEL_COUNT - 1);
}

static void any_id(Dice *dice, uint64_t *out) {
    ANY(*out);
}

static void replay_page(Dice *dice, ReplayPage *out) {
    ANY(out->run);
    ANY(out->player);
    text(dice, out->name, sizeof out->name);
    PICK(out->size, REPLAY_PAGE_SIZE);
    PICK(out->offset, REPLAY_MAX_SIZE - out->size);
    out->total = out->offset + out->size + pick(dice, REPLAY_MAX_SIZE - out->offset - out->size);
    for (uint32_t i = 0; i < out->size; i++) {
        ANY(out->bytes[i]);
    }
}

static void welcome(Dice *dice, Welcome *out) {
    text(dice, out->server_name, sizeof out->server_name);
    ANY(out->instance);
    PICK(out->grace, MAX_GRACE_TICKS);
    PICK(out->seated, 1);
    ANY(out->visit);
    PageAddress *page = &out->page;
    PICK(page->served, 1);
    if (page->served) {
        PICK(page->public_url.secure, 1);
        text(dice, page->public_url.endpoint.host, sizeof page->public_url.endpoint.host);
        ANY(page->public_url.endpoint.port);
        ANY(page->port);
        text(dice, page->game.host, sizeof page->game.host);
        ANY(page->game.port);
    }
}

static void refusal(Dice *dice, Refusal *out) {
    PICK(out->reason, REFUSAL_COUNT - 1);
    PICK(out->request, MESSAGE_TYPE_LIMIT - 1);
    ANY(out->visit);
    text(dice, out->text, sizeof out->text);
}

static void letters(Dice *dice, char *out, uint32_t most) {
    for (uint32_t length = pick(dice, most); length-- > 0;) {
        out[length] = (char)random_between(&dice->random, 'a', 'z');
    }
}

static void node_address(Dice *dice, NodeAddress *out, uint32_t longest_host) {
    out->instance = random_next(&dice->random) | 1U;
    letters(dice, out->game.host, longest_host);
    ANY(out->game.port);
    PICK(out->url.origin.secure, 1);
    letters(dice, out->url.origin.endpoint.host, longest_host);
    ANY(out->url.origin.endpoint.port);
    letters(dice, out->url.path + 1, sizeof out->url.path - 2);
    out->url.path[0] = out->url.path[1] != '\0' ? '/' : '\0';
}

static void redirect(Dice *dice, Redirect *out) {
    if (pick(dice, 1) != 0) {
        node_address(dice, &out->node, HOST_CAPACITY - 1);
        PICK(out->referral, REFERRAL_COUNT - 1);
    } else {
        ANY(out->step);
    }
}

static void other_nodes(Dice *dice, OtherNodes *out) {
    PICK(out->count, MAX_OTHER_NODES);
    for (uint32_t i = 0; i < out->count; i++) {
        node_address(dice, &out->nodes[i], HOST_THAT_ALWAYS_FITS);
    }
}

static void room_update_message(Dice *dice, RoomUpdate *out) {
    RoomInfo *info = &out->info;
    ANY(out->visit);
    info->serial = (uint16_t)(ANY(info->next_race) >> 16U);
    PICK(info->is_public, 1);
    text(dice, info->code.text, sizeof info->code.text);
    settings(dice, &info->settings);
    PICK(info->unkept, 1);
    info->challenge = pick(dice, 1) * random_next(&dice->random);
    PICK(info->phase, PHASE_COUNT - 1);
    PICK(info->host_seat, MAX_SEATS);
    PICK(info->own_seat, MAX_SEATS - 1);
    series(dice, &info->series);
    PICK(info->starts_in_ms, INT32_MAX);
    PICK(info->day, INT32_MAX);
}

static void seat_page(Dice *dice, SeatPage *out) {
    PICK(out->count, SEAT_PAGE_ROWS);
    for (uint32_t i = 0; i < out->count; i++) {
        SeatInfo *info = &out->rows[i].info;
        PICK(out->rows[i].seat, MAX_SEATS - 1);
        if (PICK(info->status, SEAT_STATUS_COUNT - 1) != SEAT_EMPTY) {
            if (PICK(info->bot, 1)) {
                PICK(info->level, BOT_LEVEL_COUNT - 1);
            }
            PICK(info->points, MAX_ROUNDS * (MAX_BIRDS + 1));
            PICK(info->ready, 1);
            PICK(info->sitting_out, 1);
            PICK(info->knocked_out, 1);
            PICK(info->team, MAX_TEAMS);
            PICK(info->vote, MAX_BALLOT);
            ANY(info->player);
            avatar(dice, &info->avatar);
        }
    }
}

void example_spans(Dice *dice, uint32_t count, SpanList *list) {
    ANY(list->race);
    list->tick = (Tick)pick(dice, 2 * MAX_RUN_TICKS + EARLIEST_CLOCK) - EARLIEST_CLOCK;
    list->count = count;
    const Tick now = clamp_i32(list->tick, 0, MAX_RUN_TICKS);
    int32_t used = 0;
    for (InputSpan *span = list->spans; span < list->spans + count; used += (int32_t)span++->count) {
        PICK(span->seat, MAX_SEATS - 1);
        span->first = (uint32_t)used;
        span->long_ended = pick(dice, 3) == 0;
        if (!span->long_ended) {
            span->through = now - (Tick)pick(dice, (uint32_t)now / 2);
            PICK(span->end, END_COUNT - 1);
            PICK(span->count, min_i32(min_i32(PRESSES_THAT_ALWAYS_FIT, span->through), MAX_MESSAGE_PRESSES - used));
            const Tick oldest = presses(dice, list->presses + used, span->count, span->through);
            span->from = oldest - (Tick)pick(dice, (uint32_t)oldest);
        }
    }
}

static void log_page(Dice *dice, SpanList *out) {
    example_spans(dice, pick(dice, SPANS_THAT_ALWAYS_FIT), out);
}

static void snapshot(Dice *dice, Snapshot *out) {
    OwnSnapshot *own = &out->own;
    PICK(out->room.closes_at, MAX_RUN_TICKS);
    if (PICK(out->room.has_check, 1)) {
        PICK(out->room.checked_seat, MAX_SEATS - 1);
        ANY(out->room.checked_hash);
    }
    log_page(dice, &out->room.input);
    echo(dice, &own->echo);
    if (PICK(own->has_setup, 1)) {
        setup(dice, &own->setup);
    }
    if (PICK(own->has_bird, 1)) {
        const Tick now = clamp_i32(out->room.input.tick, 0, MAX_RUN_TICKS);
        own->tick = now - (Tick)pick(dice, (uint32_t)now);
        PICK(own->end, END_COUNT - 1);
        PICK(own->hash, (1U << STATE_HASH_BITS) - 1);
    }
}

static void result_page(Dice *dice, ResultPage *out) {
    ANY(out->race);
    setup(dice, &out->setup);
    PICK(out->count, SEAT_PAGE_ROWS);
    PICK(out->first, MAX_BIRDS - out->count);
    out->total = out->first + out->count + pick(dice, MAX_BIRDS - out->first - out->count);
    for (Standing *standing = out->standings; standing < out->standings + out->count; standing++) {
        PICK(standing->place, MAX_BIRDS);
        PICK(standing->seat, MAX_SEATS - 1);
        PICK(standing->bot, 1);
        ANY(standing->player);
        avatar(dice, &standing->avatar);
        PICK(standing->end, END_COUNT - 1);
        PICK(standing->ticks, MAX_RUN_TICKS);
        PICK(standing->score, INT32_MAX);
        PICK(standing->points, MAX_BIRDS + 1);
        PICK(standing->hundredths, MAX_RUN_TICKS * 100 / TICKS_PER_SECOND);
    }
}

static void receipt(Dice *dice, Receipt *out) {
    ANY(out->race);
    PICK(out->ranked, 1);
    PICK(out->personal_best, 1);
    PICK(out->copied, 1);
    ANY(out->run);
    PICK(out->best, INT32_MAX);
    PICK(out->rank, INT32_MAX);
}

static void head_to_head(Dice *dice, HeadToHead *out) {
    PICK(out->wins, MAX_HEAD_TO_HEAD);
    PICK(out->losses, MAX_HEAD_TO_HEAD);
}

static void awards(Dice *dice, Awards *out) {
    PICK(out->achievements, (1U << ACHIEVEMENT_COUNT) - 1);
    for (uint32_t mode = 0; mode < MODE_COUNT; mode++) {
        PICK(out->medals[mode], MEDAL_COUNT - 1);
    }
    PICK(out->streak.last_day, INT32_MAX);
    PICK(out->streak.days, INT32_MAX);
}

static void progress(Dice *dice, PlayerProgress *out) {
    awards(dice, &out->awards);
    ANY(out->change.race);
    PICK(out->change.before.points, INT32_MAX);
    PICK(out->change.before.races, INT32_MAX);
    PICK(out->change.after.points, INT32_MAX);
    PICK(out->change.after.races, INT32_MAX);
}

static void board(Dice *dice, Board *out) {
    query(dice, &out->query);
    PICK(out->players, INT32_MAX);
    PICK(out->own_rank, INT32_MAX);
    PICK(out->own_record, INT32_MAX);
    PICK(out->row_count, BOARD_PAGE_ROWS);
    for (BoardRow *row = out->rows; row < out->rows + out->row_count; row++) {
        PICK(row->rank, INT32_MAX);
        PICK(row->record, INT32_MAX);
        ANY(row->player);
        ANY(row->run);
        text(dice, row->name, sizeof row->name);
    }
}

static void challenge(Dice *dice, Challenge *out) {
    ANY(out->run);
    ANY(out->player);
    text(dice, out->name, sizeof out->name);
    setup(dice, &out->setup);
    PICK(out->record, INT32_MAX);
    board(dice, &out->board);
    out->board.query = (BoardQuery){0};
}

static void own_challenges(Dice *dice, ChallengeList *out) {
    PICK(out->count, CHALLENGE_LIST_ROWS);
    for (ChallengeSummary *row = out->rows; row < out->rows + out->count; row++) {
        ANY(row->run);
        PICK(row->mode, MODE_COUNT - 1);
        PICK(row->rules, RULES_COUNT - 1);
        PICK(row->record, INT32_MAX);
        PICK(row->players, INT32_MAX);
        PICK(row->beaten_by, INT32_MAX);
        text(dice, row->rival, sizeof row->rival);
        PICK(row->rival_record, INT32_MAX);
        PICK(row->is_news, 1);
    }
}

static void season(Dice *dice, Season *out) {
    PICK(out->number, MAX_SEASONS);
    text(dice, out->name, sizeof out->name);
}

static void leaderboard(Dice *dice, Board *out) {
    board(dice, out);
    for (uint32_t i = 0; i < out->row_count; i++) {
        head_to_head(dice, &out->rows[i].head_to_head);
    }
    PICK(out->season_count, MAX_SEASONS);
    season(dice, &out->season);
    PICK(out->own_rating.points, INT32_MAX);
    PICK(out->own_rating.races, INT32_MAX);
}

static void notice(Dice *dice, NoticeMessage *out) {
    text(dice, out->text, sizeof out->text);
}

static void profile(Dice *dice, PlayerProfile *out) {
    season(dice, &out->season);
    ANY(out->player);
    text(dice, out->name, sizeof out->name);
    PICK(out->rating, INT32_MAX);
    PICK(out->rating_doubt, INT32_MAX);
    PICK(out->rated_races, INT32_MAX);
    PICK(out->races, INT32_MAX);
    PICK(out->wins, INT32_MAX);
    look(dice, &out->look);
    awards(dice, &out->awards);
    head_to_head(dice, &out->head_to_head);
    for (uint32_t i = 0; i < MODE_COUNT * RULES_COUNT; i++) {
        ProfileBest *best = &out->bests[i / RULES_COUNT][i % RULES_COUNT];
        PICK(best->rank, INT32_MAX);
        PICK(best->record, INT32_MAX);
        ANY(best->run);
    }
    PICK(out->recent_count, PROFILE_RECENT_RACES);
    for (ProfileRace *race = out->recent; race < out->recent + out->recent_count; race++) {
        PICK(race->mode, MODE_COUNT - 1);
        PICK(race->rules, RULES_COUNT - 1);
        PICK(race->record, INT32_MAX);
        PICK(race->place, MAX_BIRDS);
        PICK(race->birds, MAX_BIRDS);
        ANY(race->run);
        ANY(race->started_at);
    }
}

static void report(Dice *dice, Report *report) {
    PICK(report->reason, REPORT_REASON_COUNT - 1);
    ANY(report->player);
    ANY(report->run);
}

static void export_page(Dice *dice, ExportPage *page) {
    ANY(page->part);
    PICK(page->ends_part, 1);
    ANY(page->next_part);
    PICK(page->size, EXPORT_PAGE_SIZE);
    for (uint32_t i = 0; i < page->size; i++) {
        ANY(page->bytes[i]);
    }
}

#define GENERATOR(type, function, member) \
    case type:                            \
        function(dice, &message->member); \
        return true

bool example_message(Dice *dice, MessageType type, Message *message) {
    memset(message, 0, sizeof *message);
    message->type = type;
    switch (type) {
        GENERATOR(MESSAGE_HELLO, hello, hello);
        GENERATOR(MESSAGE_AVATAR, avatar, avatar);
        GENERATOR(MESSAGE_JOIN, join, join);
        GENERATOR(MESSAGE_READY, ready, ready);
        GENERATOR(MESSAGE_SETTINGS, settings, settings);
        GENERATOR(MESSAGE_INPUT, input, input);
        GENERATOR(MESSAGE_LOG_REQUEST, log_request, log_request);
        GENERATOR(MESSAGE_BOARD_REQUEST, query, board_request);
        GENERATOR(MESSAGE_CHOOSE, choose, choose);
        GENERATOR(MESSAGE_KICK, kick, kick);
        GENERATOR(MESSAGE_EMOTE, emote, emote);
        GENERATOR(MESSAGE_ADD_BOT, add_bot, add_bot);
        GENERATOR(MESSAGE_REPLAY_REQUEST, any_id, replay_request);
        GENERATOR(MESSAGE_CHALLENGE_REQUEST, any_id, challenge_request);
        GENERATOR(MESSAGE_CHALLENGE, challenge, challenge);
        GENERATOR(MESSAGE_OWN_CHALLENGES, own_challenges, own_challenges);
        GENERATOR(MESSAGE_SHARE, replay_page, share);
        GENERATOR(MESSAGE_SHARED, any_id, shared);
        GENERATOR(MESSAGE_REPLAY, replay_page, replay);
        GENERATOR(MESSAGE_PROFILE_REQUEST, any_id, profile_request);
        GENERATOR(MESSAGE_PROFILE, profile, profile);
        GENERATOR(MESSAGE_PROGRESS, progress, progress);
        GENERATOR(MESSAGE_NOTICE, notice, notice);
        GENERATOR(MESSAGE_REPORT, report, report);
        GENERATOR(MESSAGE_EXPORT_REQUEST, any_id, export_request);
        GENERATOR(MESSAGE_EXPORT, export_page, export);
        GENERATOR(MESSAGE_WELCOME, welcome, welcome);
        GENERATOR(MESSAGE_REFUSAL, refusal, refusal);
        GENERATOR(MESSAGE_PRESENCE, presence, presence);
        GENERATOR(MESSAGE_TICKET, ticket, ticket);
        GENERATOR(MESSAGE_REDIRECT, redirect, redirect);
        GENERATOR(MESSAGE_NODES, other_nodes, nodes);
        GENERATOR(MESSAGE_ROOM, room_update_message, room);
        GENERATOR(MESSAGE_SEATS, seat_page, seats);
        GENERATOR(MESSAGE_HEARTBEAT, echo, heartbeat);
        GENERATOR(MESSAGE_SNAPSHOT, snapshot, snapshot);
        GENERATOR(MESSAGE_LOG, log_page, log);
        GENERATOR(MESSAGE_RESULTS, result_page, results);
        GENERATOR(MESSAGE_SAVED, receipt, saved);
        GENERATOR(MESSAGE_BOARD, leaderboard, board);
        GENERATOR(MESSAGE_EMOTED, emoted, emoted);
    default:
        return type == MESSAGE_GOODBYE || type == MESSAGE_PRESENCE_REQUEST || type == MESSAGE_OWN_CHALLENGES_REQUEST ||
               type == MESSAGE_DELETE_REQUEST || type == MESSAGE_REPORTED;
    }
}
