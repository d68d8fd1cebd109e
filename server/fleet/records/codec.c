#include "server/fleet/records/codec.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/wire/message.h"
#include "server/fleet/broker/envelope.h"
#include "server/store/api/request_codec.h"

enum {
    UNIX_SECONDS_BITS = 40,
    MAX_EXPORT_SIZE = 200 << 10, /* a part is 48 KiB and one more run */
    MAX_REPLY_SIZE = MAX_EXPORT_SIZE + 1024,
};

_Static_assert(PROTOCOL_VERSION == 2 && FLEET_VERSION == 1,
               "replies hold players' messages, so raise FLEET_VERSION too");

static bool is_reading(const Stream *stream) {
    return stream->out == NULL;
}

static Stream open_writer(size_t capacity) {
    return stream_writer(memory_reserve(capacity), capacity);
}

/* NULL if it has failed. */
static uint8_t *close_writer(Stream *stream, size_t *size) {
    *size = stream_size(stream);
    if (stream->failed) {
        free(stream->out);
        return NULL;
    }
    return stream->out;
}

/* A count of items that take a byte or more each, so that a short message cannot ask for much memory. */
static size_t stream_count(Stream *stream, size_t count, uint32_t most) {
    const size_t carried = stream_number(stream, (uint32_t)count, 3, most);
    stream->failed = stream->failed || carried > (stream->size_bits - stream->position) / 8;
    return stream->failed ? 0 : carried;
}

static void *stream_blob(Stream *stream, void *blob, size_t *size, uint32_t most) {
    *size = stream_count(stream, *size, most);
    uint8_t *bytes = is_reading(stream) ? memory_new(*size + 1, 1) : blob;
    stream_bytes(stream, bytes, *size);
    return bytes;
}

/* What is only passed on to a player crosses as the message that will take it there. */
static void stream_as_message(Stream *stream, MessageType type, void *value, size_t size) {
    Message message;
    Packet packet = {0};
    message_init(&message, type);
    if (!is_reading(stream)) {
        memcpy(&message.hello, value, size);
        stream->failed = !message_encode(&message, &packet) || stream->failed;
    }
    STREAM_NUMBER(stream, packet.size, 5, sizeof packet.data);
    stream_bytes(stream, packet.data, packet.size);
    if (is_reading(stream) && message_decode(packet.data, packet.size, &message) && message.type == type) {
        memcpy(value, &message.hello, size);
    } else if (is_reading(stream)) {
        stream->failed = true;
    }
}

#define STREAM_AS_MESSAGE(stream, type, field) stream_as_message(stream, type, &(field), sizeof(field))

static void stream_query(Stream *stream, StoreRequest *query) {
    STREAM_BITS(stream, query->kind, 8);
    STREAM_BYTES(stream, query->player.bytes);
    switch (query->kind) {
    case REQUEST_BOARD:
        STREAM_AS_MESSAGE(stream, MESSAGE_BOARD_REQUEST, query->board.query);
        STREAM_BITS(stream, query->board.now, UNIX_SECONDS_BITS);
        stream->failed = stream->failed || query->board.start.kind != PAGE_OF_SCOPE;
        break;
    case REQUEST_PROFILE:
        STREAM_BITS(stream, query->profile.player, 64);
        STREAM_BITS(stream, query->profile.now, UNIX_SECONDS_BITS);
        break;
    case REQUEST_REPLAY:
    case REQUEST_CHALLENGE:
    case REQUEST_EXPORT:
        STREAM_BITS(stream, query->run_id, 64);
        break;
    case REQUEST_NOTE_ADDRESS:
        STREAM_BYTES(stream, query->address.ip.bytes);
        STREAM_BITS(stream, query->address.seen_at, UNIX_SECONDS_BITS);
        break;
    case REQUEST_OWN_CHALLENGES:
    case REQUEST_CHALLENGERS:
        break;
    default:
        stream->failed = true;
    }
}

uint8_t *query_encode(const StoreRequest *query, size_t *size) {
    Stream stream = open_writer(sizeof *query);
    StoreRequest copy = *query;
    stream_query(&stream, &copy);
    return close_writer(&stream, size);
}

bool query_decode(Bytes bytes, StoreRequest *query) {
    memset(query, 0, sizeof *query);
    Stream stream = stream_reader(bytes.data, bytes.size);
    stream_query(&stream, query);
    return !stream.failed;
}

static void stream_awards(Stream *stream, Awards *awards) {
    PlayerProgress progress = {.awards = *awards};
    STREAM_AS_MESSAGE(stream, MESSAGE_PROGRESS, progress);
    *awards = progress.awards;
}

static void stream_run_receipt(Stream *stream, RunReceipt *receipt) {
    STREAM_FLAG(stream, receipt->ranked);
    STREAM_FLAG(stream, receipt->copied);
    STREAM_FLAG(stream, receipt->personal_best);
    STREAM_NUMBER(stream, receipt->best, 7, INT32_MAX);
    STREAM_NUMBER(stream, receipt->rank, 7, INT32_MAX);
    STREAM_BITS(stream, receipt->run, 64);
    stream_awards(stream, &receipt->awards);
}

static void stream_race_receipt(Stream *stream, RaceReceipt *race) {
    race->count = stream_count(stream, race->count, MAX_BIRDS);
    race->people = is_reading(stream) ? memory_new(race->count, sizeof(RaceEffect)) : race->people;
    for (size_t j = 0; j < race->count; j++) {
        RaceEffect *effect = &race->people[j];
        PlayerProgress progress = {effect->awards, {0, effect->before, effect->after}};
        STREAM_BYTES(stream, effect->key.bytes);
        STREAM_AS_MESSAGE(stream, MESSAGE_PROGRESS, progress);
        *effect = (RaceEffect){effect->key, progress.awards, progress.change.before, progress.change.after};
    }
}

static void stream_stored_replay(Stream *stream, StoredReplay *replay) {
    STREAM_BITS(stream, replay->run, 64);
    STREAM_BITS(stream, replay->player, 64);
    STREAM_TEXT(stream, replay->name);
    replay->bytes = stream_blob(stream, replay->bytes, &replay->size, REPLAY_MAX_SIZE);
}

static void stream_challengers(Stream *stream, Challengers *challengers) {
    STREAM_NUMBER(stream, challengers->count, 3, COUNT_OF(challengers->keys));
    for (PublicKey *key = challengers->keys; key < challengers->keys + challengers->count; key++) {
        STREAM_BYTES(stream, key->bytes);
    }
}

static void stream_export_part(Stream *stream, ExportPart *part) {
    STREAM_BITS(stream, part->after_run, 64);
    STREAM_BITS(stream, part->next, 64);
    part->text = stream_blob(stream, part->text, &part->size, MAX_EXPORT_SIZE);
}

static void stream_contents(Stream *stream, StoreReply *reply) {
    switch (reply->kind) {
    case REQUEST_SAVE_RUN:
    case REQUEST_SHARE:
        stream_run_receipt(stream, &reply->receipt);
        break;
    case REQUEST_SAVE_RACE:
        stream_race_receipt(stream, &reply->race);
        break;
    case REQUEST_RENAME:
        stream_awards(stream, &reply->awards);
        break;
    case REQUEST_REPORT:
        STREAM_NUMBER(stream, reply->report, 2, REPORT_OUTCOME_COUNT - 1);
        break;
    case REQUEST_BOARD:
        STREAM_AS_MESSAGE(stream, MESSAGE_BOARD, reply->board);
        break;
    case REQUEST_PROFILE:
        STREAM_AS_MESSAGE(stream, MESSAGE_PROFILE, reply->profile);
        break;
    case REQUEST_CHALLENGE:
        STREAM_AS_MESSAGE(stream, MESSAGE_CHALLENGE, reply->challenge);
        break;
    case REQUEST_OWN_CHALLENGES:
        STREAM_AS_MESSAGE(stream, MESSAGE_OWN_CHALLENGES, reply->own_challenges.list);
        STREAM_BITS(stream, reply->own_challenges.latest_try, 64);
        break;
    case REQUEST_CHALLENGERS:
        stream_challengers(stream, &reply->challengers);
        break;
    case REQUEST_REPLAY:
        stream_stored_replay(stream, &reply->replay);
        break;
    case REQUEST_EXPORT:
        stream_export_part(stream, &reply->export);
        break;
    default:
        break;
    }
}

static void stream_reply(Stream *stream, StoreReply *reply) {
    STREAM_NUMBER(stream, reply->kind, 4, REQUEST_KIND_COUNT - 1);
    STREAM_FLAG(stream, reply->failed);
    STREAM_FLAG(stream, reply->missing);
    if (!reply->failed && !reply->missing) {
        stream_contents(stream, reply);
    }
}

uint8_t *reply_encode(const StoreReply *reply, size_t *size) {
    Stream stream = open_writer(MAX_REPLY_SIZE);
    StoreReply copy = *reply;
    stream_reply(&stream, &copy);
    if (stream.failed) {
        stream = stream_writer(stream.out, MAX_REPLY_SIZE);
        stream_reply(&stream, &(StoreReply){.kind = reply->kind, .failed = true});
    }
    return close_writer(&stream, size);
}

bool reply_decode(Bytes bytes, StoreReply *reply) {
    memset(reply, 0, sizeof *reply);
    Stream stream = stream_reader(bytes.data, bytes.size);
    stream_reply(&stream, reply);
    if (stream.failed) {
        store_reply_free(reply);
    }
    return !stream.failed;
}

static void stream_players(Stream *stream, PlayerId **players, size_t *count, uint32_t most) {
    *count = stream_count(stream, *count, most);
    *players = is_reading(stream) ? memory_new(*count, sizeof **players) : *players;
    for (size_t i = 0; i < *count; i++) {
        STREAM_BITS(stream, (*players)[i], 64);
    }
}

static void stream_list(Stream *stream, ModerationList *list, uint64_t *version) {
    STREAM_BITS(stream, *version, 64);
    list->count = stream_count(stream, list->count, MAX_MODERATION_ENTRIES);
    list->entries = is_reading(stream) ? memory_new(list->count, sizeof *list->entries) : list->entries;
    for (size_t i = 0; i < list->count; i++) {
        stream_moderation_entry(stream, &list->entries[i]);
        text_make_printable(list->entries[i].words);
    }
    stream_players(stream, &list->known, &list->known_count, MAX_KNOWN_PLAYERS);
    stream_players(stream, &list->hidden, &list->hidden_count, MAX_MODERATION_ENTRIES);
}

uint8_t *list_encode(const ModerationList *list, uint64_t version, size_t *size) {
    ModerationList copy = *list;
    copy.known_count = list->known_count < MAX_KNOWN_PLAYERS ? list->known_count : MAX_KNOWN_PLAYERS;
    Stream stream = open_writer(sizeof copy + copy.count * sizeof *copy.entries +
                                (copy.known_count + copy.hidden_count) * sizeof(PlayerId));
    stream_list(&stream, &copy, &version);
    return close_writer(&stream, size);
}

bool list_decode(Bytes bytes, ModerationList *list, uint64_t *version) {
    *list = (ModerationList){0};
    *version = 0;
    Stream stream = stream_reader(bytes.data, bytes.size);
    stream_list(&stream, list, version);
    if (stream.failed) {
        moderation_list_free(list);
    }
    return !stream.failed;
}

static void stream_status(Stream *stream, ServiceStatus *status) {
    STREAM_FLAG(stream, status->saving);
    STREAM_BITS(stream, status->challenges_beaten, 64);
}

uint8_t *status_encode(ServiceStatus status, size_t *size) {
    Stream stream = open_writer(sizeof status);
    stream_status(&stream, &status);
    return close_writer(&stream, size);
}

bool status_decode(Bytes bytes, ServiceStatus *status) {
    *status = (ServiceStatus){0};
    Stream stream = stream_reader(bytes.data, bytes.size);
    stream_status(&stream, status);
    return !stream.failed;
}
