/* The layouts of the reliable messages: joining, rooms and results. */
#include <string.h>

#include "common/wire/fields.h"

void stream_avatar(Stream *stream, Avatar *avatar) {
    STREAM_TEXT(stream, avatar->name);
    stream_look(stream, &avatar->look);
}

static void stream_kind(Stream *stream, RaceKind *kind) {
    STREAM_ENUM(stream, kind->mode, MODE_COUNT);
    STREAM_ENUM(stream, kind->rules, RULES_COUNT);
}

void stream_settings(Stream *stream, RoomSettings *settings) {
    STREAM_ENUM(stream, settings->mode, MODE_COUNT);
    STREAM_ENUM(stream, settings->rules, RULES_COUNT);
    STREAM_NUMBER(stream, settings->rounds, 0, MAX_ROUNDS);
    STREAM_FLAG(stream, settings->locked);
    STREAM_ENUM(stream, settings->format, FORMAT_COUNT);
    STREAM_NUMBER(stream, settings->teams, 0, MAX_TEAMS);
    STREAM_FLAG(stream, settings->paused);
    STREAM_NUMBER(stream, settings->playlist_length, 0, MAX_PLAYLIST);
    for (uint32_t i = 0; i < settings->playlist_length; i++) {
        stream_kind(stream, &settings->playlist[i]);
    }
}

static void stream_series(Stream *stream, SeriesInfo *series) {
    STREAM_NUMBER(stream, series->rounds, 0, MAX_SERIES_ROUNDS);
    STREAM_NUMBER(stream, series->flown, 0, MAX_SERIES_ROUNDS);
    stream_kind(stream, &series->next);
    STREAM_NUMBER(stream, series->ballot_size, 0, MAX_BALLOT);
    for (uint32_t i = 0; i < series->ballot_size; i++) {
        stream_kind(stream, &series->ballot[i]);
    }
    for (uint32_t i = 0; i < MAX_TEAMS; i++) {
        STREAM_NUMBER(stream, series->team_points[i], 0, INT32_MAX);
    }
}

void stream_hello(Stream *stream, Hello *hello) {
    stream_avatar(stream, &hello->avatar);
    STREAM_FLAG(stream, hello->automatic);
    STREAM_FLAG(stream, hello->background);
    STREAM_TEXT(stream, hello->password);
    STREAM_ENUM(stream, hello->referral, REFERRAL_COUNT);
    if (stream_flag(stream, hello->lost_node != 0)) {
        STREAM_BITS(stream, hello->lost_node, 64);
    }
}

static void stream_ticket_series(Stream *stream, TicketSeries *series) {
    if (STREAM_NUMBER(stream, series->flown, 0, MAX_SERIES_ROUNDS) > 0) {
        STREAM_NUMBER(stream, series->rounds, 0, MAX_SERIES_ROUNDS);
        for (uint32_t i = 0; i < MAX_TEAMS; i++) {
            STREAM_NUMBER(stream, series->team_points[i], 0, INT32_MAX);
        }
        STREAM_NUMBER(stream, series->points, 4, MAX_ROUNDS * (MAX_BIRDS + 1));
        STREAM_NUMBER(stream, series->team, 0, MAX_TEAMS);
        STREAM_FLAG(stream, series->knocked_out);
    }
}

void stream_ticket(Stream *stream, RoomTicket *ticket) {
    STREAM_TEXT(stream, ticket->code.text);
    if (room_ticket_exists(ticket)) {
        STREAM_BITS(stream, ticket->serial, 16);
        STREAM_BITS(stream, ticket->issued, 40);
        STREAM_BITS(stream, ticket->host, 64);
        stream_settings(stream, &ticket->settings);
        STREAM_NUMBER(stream, ticket->kicked_count, 0, MAX_TICKET_KICKS);
        for (uint32_t i = 0; i < ticket->kicked_count; i++) {
            STREAM_BITS(stream, ticket->kicked[i], 64);
        }
        STREAM_BITS(stream, ticket->signature, 64);
        stream_ticket_series(stream, &ticket->series);
    }
}

void stream_join(Stream *stream, Join *join) {
    STREAM_BITS(stream, join->visit, 8);
    STREAM_ENUM(stream, join->kind, JOIN_KIND_COUNT);
    stream_settings(stream, &join->settings);
    STREAM_TEXT(stream, join->code.text);
    STREAM_FLAG(stream, join->at_once);
    stream_ticket(stream, &join->ticket);
    if (join->kind == JOIN_CHALLENGE) {
        STREAM_BITS(stream, join->challenge, 64);
    }
}

void stream_ready(Stream *stream, Ready *ready) {
    STREAM_BITS(stream, ready->race, 32);
    STREAM_FLAG(stream, ready->ready);
}

void stream_choose(Stream *stream, Choose *choose) {
    STREAM_BITS(stream, choose->race, 32);
    STREAM_ENUM(stream, choose->choice, SEAT_CHOICE_COUNT);
    STREAM_NUMBER(stream, choose->value, 0, UINT8_MAX);
}

void stream_kick(Stream *stream, Kick *kick) {
    STREAM_SEAT(stream, kick->seat);
    STREAM_BITS(stream, kick->player, 64);
}

void stream_emote(Stream *stream, Emote *emote) {
    STREAM_ENUM(stream, *emote, EMOTE_COUNT);
}

void stream_emoted(Stream *stream, Emoted *emoted) {
    STREAM_SEAT(stream, emoted->seat);
    STREAM_ENUM(stream, emoted->emote, EMOTE_COUNT);
}

void stream_bot_level(Stream *stream, BotLevel *level) {
    STREAM_ENUM(stream, *level, BOT_LEVEL_COUNT);
}

static void stream_endpoint(Stream *stream, Endpoint *endpoint) {
    STREAM_TEXT(stream, endpoint->host);
    STREAM_BITS(stream, endpoint->port, 16);
}

static void stream_page_address(Stream *stream, PageAddress *page) {
    if (STREAM_FLAG(stream, page->served)) {
        STREAM_FLAG(stream, page->public_url.secure);
        stream_endpoint(stream, &page->public_url.endpoint);
        STREAM_BITS(stream, page->port, 16);
        stream_endpoint(stream, &page->game);
    }
}

void stream_welcome(Stream *stream, Welcome *welcome) {
    STREAM_TEXT(stream, welcome->server_name);
    STREAM_BITS(stream, welcome->instance, 64);
    STREAM_NUMBER(stream, welcome->grace, 4, MAX_GRACE_TICKS);
    STREAM_FLAG(stream, welcome->seated);
    STREAM_BITS(stream, welcome->visit, 8);
    stream_page_address(stream, &welcome->page);
}

void stream_refusal(Stream *stream, Refusal *refusal) {
    STREAM_ENUM(stream, refusal->reason, REFUSAL_COUNT);
    STREAM_BITS(stream, refusal->request, 8);
    STREAM_BITS(stream, refusal->visit, 8);
    STREAM_TEXT(stream, refusal->text);
}

void stream_notice(Stream *stream, NoticeMessage *notice) {
    STREAM_TEXT(stream, notice->text);
}

void stream_racers(Stream *stream, Presence *presence) {
    STREAM_NUMBER(stream, presence->count, 0, MAX_PRESENCE_NAMES);
    for (PublicRacer *racer = presence->racers; racer < presence->racers + presence->count; racer++) {
        STREAM_TEXT(stream, racer->name);
        STREAM_ENUM(stream, racer->mode, MODE_COUNT);
        STREAM_ENUM(stream, racer->rules, RULES_COUNT);
    }
}

void stream_presence(Stream *stream, Presence *presence) {
    STREAM_COUNT(stream, presence->others);
    stream_racers(stream, presence);
}

static bool is_plain_host(const char *host) {
    return host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-._:")] == '\0';
}

/* Its parts go into HTTP headers and URLs, so here a text that could break out of one fails the whole message. */
void stream_node_address(Stream *stream, NodeAddress *node) {
    STREAM_BITS(stream, node->instance, 64);
    stream_endpoint(stream, &node->game);
    STREAM_FLAG(stream, node->url.origin.secure);
    stream_endpoint(stream, &node->url.origin.endpoint);
    STREAM_TEXT(stream, node->url.path);
    stream->failed = stream->failed || !is_plain_host(node->game.host) ||
                     !is_plain_host(node->url.origin.endpoint.host) || !base_url_path_is_plain(node->url.path);
}

void stream_redirect(Stream *stream, Redirect *redirect) {
    if (stream_flag(stream, redirect->node.instance != 0)) {
        stream_node_address(stream, &redirect->node);
        STREAM_ENUM(stream, redirect->referral, REFERRAL_COUNT);
        stream->failed = stream->failed || redirect->node.instance == 0;
    } else {
        STREAM_BITS(stream, redirect->step, 16);
    }
}

void stream_nodes(Stream *stream, OtherNodes *others) {
    STREAM_NUMBER(stream, others->count, 0, MAX_OTHER_NODES);
    for (uint32_t i = 0; i < others->count; i++) {
        stream_node_address(stream, &others->nodes[i]);
    }
}

void stream_room(Stream *stream, RoomUpdate *room) {
    RoomInfo *info = &room->info;
    STREAM_BITS(stream, room->visit, 8);
    STREAM_BITS(stream, info->next_race, 32);
    info->serial = (uint16_t)(info->next_race >> 16U);
    STREAM_FLAG(stream, info->is_public);
    STREAM_TEXT(stream, info->code.text);
    stream_settings(stream, &info->settings);
    STREAM_ENUM(stream, info->phase, PHASE_COUNT);
    STREAM_FLAG(stream, info->unkept);
    if (stream_flag(stream, info->challenge != 0)) {
        STREAM_BITS(stream, info->challenge, 64);
    }
    STREAM_NUMBER(stream, info->host_seat, 3, MAX_SEATS);
    STREAM_SEAT(stream, info->own_seat);
    stream_series(stream, &info->series);
    STREAM_COUNT(stream, info->starts_in_ms);
    STREAM_COUNT(stream, info->day);
}

void stream_seats(Stream *stream, SeatPage *page) {
    STREAM_NUMBER(stream, page->count, 0, SEAT_PAGE_ROWS);
    for (uint32_t i = 0; i < page->count; i++) {
        SeatInfo *info = &page->rows[i].info;
        STREAM_SEAT(stream, page->rows[i].seat);
        STREAM_ENUM(stream, info->status, SEAT_STATUS_COUNT);
        if (info->status != SEAT_EMPTY) {
            if (STREAM_FLAG(stream, info->bot)) {
                STREAM_ENUM(stream, info->level, BOT_LEVEL_COUNT);
            }
            STREAM_FLAG(stream, info->ready);
            STREAM_FLAG(stream, info->sitting_out);
            STREAM_FLAG(stream, info->knocked_out);
            STREAM_NUMBER(stream, info->team, 0, MAX_TEAMS);
            STREAM_NUMBER(stream, info->vote, 0, MAX_BALLOT);
            STREAM_NUMBER(stream, info->points, 4, MAX_ROUNDS * (MAX_BIRDS + 1));
            STREAM_BITS(stream, info->player, 64);
            stream_avatar(stream, &info->avatar);
        }
    }
}

void stream_results(Stream *stream, ResultPage *page) {
    STREAM_BITS(stream, page->race, 32);
    stream_setup(stream, &page->setup);
    STREAM_NUMBER(stream, page->total, 3, MAX_BIRDS);
    STREAM_NUMBER(stream, page->first, 3, page->total);
    STREAM_NUMBER(stream, page->count, 0, min_i32(SEAT_PAGE_ROWS, (int32_t)(page->total - page->first)));
    for (uint32_t i = 0; i < page->count; i++) {
        Standing *standing = &page->standings[i];
        STREAM_NUMBER(stream, standing->place, 3, MAX_BIRDS);
        STREAM_SEAT(stream, standing->seat);
        STREAM_FLAG(stream, standing->bot);
        STREAM_BITS(stream, standing->player, 64);
        stream_avatar(stream, &standing->avatar);
        STREAM_ENUM(stream, standing->end, END_COUNT);
        STREAM_TICK(stream, standing->ticks);
        STREAM_COUNT(stream, standing->score);
        STREAM_HUNDREDTHS(stream, standing->hundredths);
        STREAM_NUMBER(stream, standing->points, 3, MAX_BIRDS + 1);
    }
}
