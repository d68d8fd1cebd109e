#include "common/wire/message.h"

#include <string.h>

#include "common/wire/fields.h"

typedef enum {
    RELIABLE,
    REPEATED,
} Delivery;

/* Each message's type, its member of Message, the function that reads and writes that member, and its delivery. */
#define LAYOUTS(X)                                                             \
    X(MESSAGE_HELLO, hello, stream_hello, RELIABLE)                            \
    X(MESSAGE_GOODBYE, none, stream_nothing, REPEATED)                         \
    X(MESSAGE_AVATAR, avatar, stream_avatar, RELIABLE)                         \
    X(MESSAGE_JOIN, join, stream_join, RELIABLE)                               \
    X(MESSAGE_READY, ready, stream_ready, RELIABLE)                            \
    X(MESSAGE_SETTINGS, settings, stream_settings, RELIABLE)                   \
    X(MESSAGE_INPUT, input, stream_input, REPEATED)                            \
    X(MESSAGE_LOG_REQUEST, log_request, stream_log_request, REPEATED)          \
    X(MESSAGE_BOARD_REQUEST, board_request, stream_board_query, RELIABLE)      \
    X(MESSAGE_KICK, kick, stream_kick, RELIABLE)                               \
    X(MESSAGE_EMOTE, emote, stream_emote, RELIABLE)                            \
    X(MESSAGE_ADD_BOT, add_bot, stream_bot_level, RELIABLE)                    \
    X(MESSAGE_REPLAY_REQUEST, replay_request, stream_id, RELIABLE)             \
    X(MESSAGE_PROFILE_REQUEST, profile_request, stream_id, RELIABLE)           \
    X(MESSAGE_PRESENCE_REQUEST, none, stream_nothing, RELIABLE)                \
    X(MESSAGE_CHOOSE, choose, stream_choose, RELIABLE)                         \
    X(MESSAGE_CHALLENGE_REQUEST, challenge_request, stream_id, RELIABLE)       \
    X(MESSAGE_OWN_CHALLENGES_REQUEST, none, stream_nothing, RELIABLE)          \
    X(MESSAGE_SHARE, share, stream_replay_page, RELIABLE)                      \
    X(MESSAGE_REPORT, report, stream_report, RELIABLE)                         \
    X(MESSAGE_EXPORT_REQUEST, export_request, stream_id, RELIABLE)             \
    X(MESSAGE_DELETE_REQUEST, none, stream_nothing, RELIABLE)                  \
    X(MESSAGE_WELCOME, welcome, stream_welcome, RELIABLE)                      \
    X(MESSAGE_REFUSAL, refusal, stream_refusal, RELIABLE)                      \
    X(MESSAGE_REDIRECT, redirect, stream_redirect, RELIABLE)                   \
    X(MESSAGE_ROOM, room, stream_room, RELIABLE)                               \
    X(MESSAGE_SEATS, seats, stream_seats, RELIABLE)                            \
    X(MESSAGE_HEARTBEAT, heartbeat, stream_echo, REPEATED)                     \
    X(MESSAGE_SNAPSHOT, snapshot, stream_snapshot, REPEATED)                   \
    X(MESSAGE_LOG, log, stream_log, REPEATED)                                  \
    X(MESSAGE_RESULTS, results, stream_results, RELIABLE)                      \
    X(MESSAGE_SAVED, saved, stream_saved, RELIABLE)                            \
    X(MESSAGE_BOARD, board, stream_board, RELIABLE)                            \
    X(MESSAGE_EMOTED, emoted, stream_emoted, RELIABLE)                         \
    X(MESSAGE_REPLAY, replay, stream_replay_page, RELIABLE)                    \
    X(MESSAGE_PROFILE, profile, stream_profile, RELIABLE)                      \
    X(MESSAGE_NOTICE, notice, stream_notice, RELIABLE)                         \
    X(MESSAGE_PRESENCE, presence, stream_presence, RELIABLE)                   \
    X(MESSAGE_TICKET, ticket, stream_ticket, RELIABLE)                         \
    X(MESSAGE_NODES, nodes, stream_nodes, RELIABLE)                            \
    X(MESSAGE_PROGRESS, progress, stream_progress, RELIABLE)                   \
    X(MESSAGE_CHALLENGE, challenge, stream_challenge, RELIABLE)                \
    X(MESSAGE_OWN_CHALLENGES, own_challenges, stream_own_challenges, RELIABLE) \
    X(MESSAGE_SHARED, shared, stream_id, RELIABLE)                             \
    X(MESSAGE_REPORTED, none, stream_nothing, RELIABLE)                        \
    X(MESSAGE_EXPORT, export, stream_export, RELIABLE)

#define AS_ROW(type, member, function, delivery) [type] = {sizeof(((Message *)NULL)->member), delivery},
static const struct {
    size_t size; /* 0 for a number that is no type */
    Delivery delivery;
} TYPES[MESSAGE_TYPE_LIMIT] = {LAYOUTS(AS_ROW)};

static void stream_nothing(const Stream *stream, const char *none) {
    (void)stream;
    (void)none;
}

#define AS_CASE(type, member, function, delivery) \
    case type:                                    \
        function(stream, &message->member);       \
        break;

/* With no default, so that the compiler finds a type that has no layout. */
static bool stream_fields(Stream *stream, Message *message) {
    switch (message->type) {
        LAYOUTS(AS_CASE)
    case MESSAGE_TYPE_LIMIT:
        break;
    }
    return !stream->failed;
}

void message_init(Message *message, MessageType type) {
    memset(message, 0, offsetof(Message, hello) + TYPES[type].size);
    message->type = type;
}

bool message_encode(Message *message, Packet *packet) {
    Stream stream = stream_writer(packet->data, sizeof packet->data);
    stream_bits(&stream, message->type, 8);
    const bool valid = stream_fields(&stream, message);
    packet->size = stream_size(&stream);
    return valid;
}

bool message_decode(const uint8_t *data, size_t size, Message *message) {
    Stream stream = stream_reader(data, size);
    const uint64_t type = stream_bits(&stream, 0, 8);
    if (size > MESSAGE_MAX_SIZE || type >= MESSAGE_TYPE_LIMIT || TYPES[type].size == 0) {
        return false;
    }
    message_init(message, (MessageType)type);
    return stream_fields(&stream, message);
}

bool message_is_reliable(MessageType type) {
    return TYPES[type].delivery == RELIABLE;
}
