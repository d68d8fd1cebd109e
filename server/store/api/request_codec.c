#include "server/store/api/request_codec.h"

#include "common/base/memory.h"
#include "common/sim/replay.h"

#define FURTHEST_TIME (INT64_C(1) << 40)

enum {
    MAX_PLACINGS = 1024,
    MAX_ENCODED_SIZE = (int)sizeof(StoreRequest) + REPLAY_MAX_SIZE + MAX_PLACINGS * (int)sizeof(Placing),
};

/* Unix seconds, within bounds that the store can add days to. */
static void stream_time(Stream *stream, int64_t *seconds) {
    STREAM_BITS(stream, *seconds, 64);
    stream->failed = stream->failed || *seconds < -FURTHEST_TIME || *seconds > FURTHEST_TIME;
}

/* It comes last, and an outbox from before looks were kept ends without it. */
static void stream_optional_look(Stream *stream, OptionalLook *optional) {
    if (stream->position < stream->size_bits && STREAM_FLAG(stream, optional->known)) {
        STREAM_BITS(stream, optional->look.colour, 8);
        STREAM_BITS(stream, optional->look.hat, 8);
        STREAM_BITS(stream, optional->look.trail, 8);
    }
}

static void stream_run(Stream *stream, RunRecord *run) {
    STREAM_BITS(stream, run->race, 64);
    stream_time(stream, &run->started_at);
    STREAM_TEXT(stream, run->name);
    STREAM_FLAG(stream, run->automatic);
    STREAM_FLAG(stream, run->ranked);
    STREAM_NUMBER(stream, run->setup.mode, 3, MODE_COUNT - 1);
    STREAM_NUMBER(stream, run->setup.rules, 3, RULES_COUNT - 1);
    STREAM_BITS(stream, run->setup.rules_version, 16);
    STREAM_BITS(stream, run->setup.seed, 64);
    STREAM_NUMBER(stream, run->outcome.end, 3, END_COUNT - 1);
    STREAM_NUMBER(stream, run->outcome.ticks, 11, INT32_MAX);
    STREAM_NUMBER(stream, run->outcome.score, 7, INT32_MAX);
    STREAM_NUMBER(stream, run->outcome.hundredths, 7, INT32_MAX);
    STREAM_BITS(stream, run->outcome.merit, 64);
    STREAM_NUMBER(stream, run->replay_size, 7, REPLAY_MAX_SIZE);
    run->replay = stream->out != NULL ? run->replay : memory_new(run->replay_size, 1);
    stream_bytes(stream, run->replay, run->replay_size);
    /* An outbox from before there were challenges ends without this. */
    if (stream->position < stream->size_bits && stream_flag(stream, run->challenge != 0)) {
        STREAM_BITS(stream, run->challenge, 64);
    }
    stream_optional_look(stream, &run->look);
}

static void stream_race(Stream *stream, RaceRecord *race) {
    STREAM_BITS(stream, race->race, 64);
    stream_time(stream, &race->started_at);
    STREAM_FLAG(stream, race->is_private);
    STREAM_FLAG(stream, race->ranked);
    STREAM_FLAG(stream, race->rank_automatic);
    STREAM_NUMBER(stream, race->birds, 3, MAX_PLACINGS);
    STREAM_NUMBER(stream, race->people_count, 3, MAX_PLACINGS);
    race->people = stream->out != NULL ? race->people : memory_new(race->people_count, sizeof(Placing));
    for (size_t i = 0; i < race->people_count; i++) {
        stream_bytes(stream, race->people[i].key.bytes, KEY_SIZE);
        STREAM_NUMBER(stream, race->people[i].place, 3, MAX_PLACINGS);
        STREAM_FLAG(stream, race->people[i].automatic);
    }
    /* An outbox from before effort was weighed ends without these. */
    const bool has_efforts = stream->position < stream->size_bits && stream_flag(stream, true);
    for (size_t i = 0; has_efforts && i < race->people_count; i++) {
        STREAM_FLAG(stream, race->people[i].forfeited);
        STREAM_NUMBER(stream, race->people[i].shortfall, 7, WHOLE_SHORTFALL);
    }
}

static void stream_sharing(Stream *stream, Sharing *sharing) {
    STREAM_BITS(stream, sharing->run, 64);
    stream_time(stream, &sharing->now);
    STREAM_TEXT(stream, sharing->name);
    STREAM_FLAG(stream, sharing->automatic);
    STREAM_NUMBER(stream, sharing->replay_size, 7, REPLAY_MAX_SIZE);
    sharing->replay = stream->out != NULL ? sharing->replay : memory_new(sharing->replay_size + 1, 1);
    stream_bytes(stream, sharing->replay, sharing->replay_size);
}

void stream_moderation_entry(Stream *stream, ModerationEntry *entry) {
    STREAM_NUMBER(stream, entry->kind, 3, MODERATION_KIND_COUNT - 1);
    STREAM_BITS(stream, entry->subject, 64);
    STREAM_BYTES(stream, entry->range.ip.bytes);
    STREAM_NUMBER(stream, entry->range.bits, 7, 128);
    STREAM_BITS(stream, entry->until, 64);
    STREAM_TEXT(stream, entry->words);
}

static void stream_season_start(Stream *stream, SeasonStart *start) {
    STREAM_TEXT(stream, start->name);
    stream_time(stream, &start->now);
    stream_time(stream, &start->due_from);
    stream_time(stream, &start->due_until);
}

static void stream_request(Stream *stream, StoreRequest *request) {
    STREAM_BITS(stream, request->kind, 8);
    stream_bytes(stream, request->player.bytes, KEY_SIZE);
    switch (request->kind) {
    case REQUEST_SAVE_RUN:
        stream_run(stream, &request->run);
        break;
    case REQUEST_SAVE_RACE:
        stream_race(stream, &request->race);
        break;
    case REQUEST_RENAME:
        STREAM_TEXT(stream, request->name);
        stream_optional_look(stream, &request->look);
        break;
    case REQUEST_START_SEASON:
        stream_season_start(stream, &request->season);
        break;
    case REQUEST_SHARE:
        stream_sharing(stream, &request->share);
        break;
    case REQUEST_REMOVE_RUN:
    case REQUEST_MARK_TOLD:
    case REQUEST_MARK_REVIEWED:
        STREAM_BITS(stream, request->run_id, 64);
        break;
    case REQUEST_REMOVE_PLAYER:
        STREAM_BITS(stream, request->player_id, 64);
        /* An outbox from 0.1.0 ends without this. */
        if (stream->position < stream->size_bits) {
            stream_time(stream, &request->removed_at);
        }
        break;
    case REQUEST_HIDE:
        STREAM_BITS(stream, request->hiding.player, 64);
        STREAM_BITS(stream, request->hiding.run, 64);
        STREAM_FLAG(stream, request->hiding.hidden);
        break;
    case REQUEST_REPORT:
        STREAM_NUMBER(stream, request->report.reason, 3, REPORT_REASON_COUNT - 1);
        STREAM_BITS(stream, request->report.player, 64);
        STREAM_BITS(stream, request->report.run, 64);
        stream_time(stream, &request->reported_at);
        break;
    case REQUEST_CLOSE_REPORTS:
        STREAM_BITS(stream, request->close_reports.number, 64);
        STREAM_BITS(stream, request->close_reports.player, 64);
        break;
    case REQUEST_MODERATE:
    case REQUEST_UNMODERATE:
        stream_moderation_entry(stream, &request->moderate.entry);
        stream_time(stream, &request->moderate.now);
        break;
    default:
        stream->failed = true;
    }
}

uint8_t *request_encode(const StoreRequest *request, size_t *size) {
    uint8_t *data = memory_reserve(MAX_ENCODED_SIZE);
    Stream stream = stream_writer(data, MAX_ENCODED_SIZE);
    StoreRequest copy = *request;
    stream_request(&stream, &copy);
    *size = stream_size(&stream);
    return data;
}

bool request_decode(const uint8_t *data, size_t size, StoreRequest *request) {
    static const StoreRequest EMPTY;
    *request = EMPTY;
    Stream stream = stream_reader(data, size);
    stream_request(&stream, request);
    if (stream.failed) {
        store_request_free(request);
    }
    return !stream.failed;
}
