#include "common/wire/message.h"

#include <string.h>

#include "common/wire/fields.h"

typedef enum {
    RELIABLE,
    REPEATED,
} Delivery;

typedef struct {
    void (*stream)(Stream *stream, Message *message);
    size_t size; /* of its member of Message */
    Delivery delivery;
} Layout;

static void stream_nothing(Stream *stream, Message *message) {
    (void)stream;
    (void)message;
}

static const Layout LAYOUTS[MESSAGE_TYPE_LIMIT] = {
    [MESSAGE_HELLO] = {stream_hello, sizeof(Hello), RELIABLE},
    [MESSAGE_GOODBYE] = {stream_nothing, 0, REPEATED},
    [MESSAGE_AVATAR] = {stream_avatar_change, sizeof(Avatar), RELIABLE},
    [MESSAGE_JOIN] = {stream_join, sizeof(Join), RELIABLE},
    [MESSAGE_READY] = {stream_ready, sizeof(Ready), RELIABLE},
    [MESSAGE_CHOOSE] = {stream_choose, sizeof(Choose), RELIABLE},
    [MESSAGE_SETTINGS] = {stream_settings_change, sizeof(RoomSettings), RELIABLE},
    [MESSAGE_INPUT] = {stream_input, sizeof(InputMessage), REPEATED},
    [MESSAGE_LOG_REQUEST] = {stream_log_request, sizeof(LogRequest), REPEATED},
    [MESSAGE_BOARD_REQUEST] = {stream_board_request, sizeof(BoardQuery), RELIABLE},
    [MESSAGE_KICK] = {stream_kick, sizeof(Kick), RELIABLE},
    [MESSAGE_EMOTE] = {stream_emote, sizeof(Emote), RELIABLE},
    [MESSAGE_ADD_BOT] = {stream_add_bot, sizeof(BotLevel), RELIABLE},
    [MESSAGE_REPLAY_REQUEST] = {stream_replay_request, sizeof(uint64_t), RELIABLE},
    [MESSAGE_PROFILE_REQUEST] = {stream_profile_request, sizeof(uint64_t), RELIABLE},
    [MESSAGE_CHALLENGE_REQUEST] = {stream_challenge_request, sizeof(uint64_t), RELIABLE},
    [MESSAGE_OWN_CHALLENGES_REQUEST] = {stream_nothing, 0, RELIABLE},
    [MESSAGE_SHARE] = {stream_share, sizeof(ReplayPage), RELIABLE},
    [MESSAGE_PRESENCE_REQUEST] = {stream_nothing, 0, RELIABLE},
    [MESSAGE_REPORT] = {stream_report, sizeof(Report), RELIABLE},
    [MESSAGE_EXPORT_REQUEST] = {stream_export_request, sizeof(uint64_t), RELIABLE},
    [MESSAGE_DELETE_REQUEST] = {stream_nothing, 0, RELIABLE},
    [MESSAGE_REPORTED] = {stream_nothing, 0, RELIABLE},
    [MESSAGE_EXPORT] = {stream_export, sizeof(ExportPage), RELIABLE},
    [MESSAGE_WELCOME] = {stream_welcome, sizeof(Welcome), RELIABLE},
    [MESSAGE_REFUSAL] = {stream_refusal, sizeof(Refusal), RELIABLE},
    [MESSAGE_PRESENCE] = {stream_presence, sizeof(Presence), RELIABLE},
    [MESSAGE_TICKET] = {stream_ticket, sizeof(RoomTicket), RELIABLE},
    [MESSAGE_REDIRECT] = {stream_redirect, sizeof(Redirect), RELIABLE},
    [MESSAGE_NODES] = {stream_nodes, sizeof(OtherNodes), RELIABLE},
    [MESSAGE_ROOM] = {stream_room, sizeof(RoomUpdate), RELIABLE},
    [MESSAGE_SEATS] = {stream_seats, sizeof(SeatPage), RELIABLE},
    [MESSAGE_HEARTBEAT] = {stream_heartbeat, sizeof(Echo), REPEATED},
    [MESSAGE_SNAPSHOT] = {stream_snapshot, sizeof(Snapshot), REPEATED},
    [MESSAGE_LOG] = {stream_log, sizeof(SpanList), REPEATED},
    [MESSAGE_RESULTS] = {stream_results, sizeof(ResultPage), RELIABLE},
    [MESSAGE_SAVED] = {stream_saved, sizeof(Receipt), RELIABLE},
    [MESSAGE_BOARD] = {stream_board, sizeof(Board), RELIABLE},
    [MESSAGE_EMOTED] = {stream_emoted, sizeof(Emoted), RELIABLE},
    [MESSAGE_REPLAY] = {stream_replay, sizeof(ReplayPage), RELIABLE},
    [MESSAGE_CHALLENGE] = {stream_challenge, sizeof(Challenge), RELIABLE},
    [MESSAGE_OWN_CHALLENGES] = {stream_own_challenges, sizeof(ChallengeList), RELIABLE},
    [MESSAGE_SHARED] = {stream_shared, sizeof(uint64_t), RELIABLE},
    [MESSAGE_PROFILE] = {stream_profile, sizeof(PlayerProfile), RELIABLE},
    [MESSAGE_PROGRESS] = {stream_progress, sizeof(PlayerProgress), RELIABLE},
    [MESSAGE_NOTICE] = {stream_notice, sizeof(NoticeMessage), RELIABLE},
};

void message_init(Message *message, MessageType type) {
    memset(message, 0, offsetof(Message, hello) + LAYOUTS[type].size);
    message->type = type;
}

bool message_encode(Message *message, Packet *packet) {
    Stream stream = stream_writer(packet->data, sizeof packet->data);
    stream_bits(&stream, message->type, 8);
    LAYOUTS[message->type].stream(&stream, message);
    packet->size = stream_size(&stream);
    return !stream.failed;
}

bool message_decode(const uint8_t *data, size_t size, Message *message) {
    Stream stream = stream_reader(data, size);
    const uint64_t type = stream_bits(&stream, 0, 8);
    if (size > MESSAGE_MAX_SIZE || type >= MESSAGE_TYPE_LIMIT || LAYOUTS[type].stream == NULL) {
        return false;
    }
    message_init(message, (MessageType)type);
    LAYOUTS[type].stream(&stream, message);
    return !stream.failed;
}

bool message_is_reliable(MessageType type) {
    return LAYOUTS[type].delivery == RELIABLE;
}
