#include "server/players/player.h"

_Static_assert((int)MESSAGE_MAX_SIZE == (int)SEALED_MAX_PAYLOAD, "a message fills one datagram at most");
_Static_assert((int)WIRE_NAME_CAPACITY == (int)NAME_CAPACITY, "every name fits the wire");

static void send_packet(Venue *venue, Connection *connection, const Packet *packet) {
    const Channel channel = message_is_reliable((MessageType)packet->data[0]) ? CHANNEL_RELIABLE : CHANNEL_LOSSY;
    listener_send(venue->listener, connection, channel, (Bytes){packet->data, packet->size});
}

static void send_message(Venue *venue, Connection *connection, Message *message) {
    Packet packet;
    if (message_encode(message, &packet)) {
        send_packet(venue, connection, &packet);
    } else {
        log_error(venue->log, "a message of type %d has a field out of range, and was not sent", (int)message->type);
    }
}

void player_send_packet(Venue *venue, const Player *player, const Packet *packet) {
    if (player->connection != NULL) {
        send_packet(venue, player->connection, packet);
    }
}

void player_send(Venue *venue, const Player *player, Message *message) {
    if (player->connection != NULL) {
        send_message(venue, player->connection, message);
    }
}

void player_refuse(Venue *venue, const Player *player, MessageType request, RefusalReason reason, const char *format,
                   ...) {
    Message message;
    message_init(&message, MESSAGE_REFUSAL);
    message.refusal = (Refusal){.reason = reason, .request = request, .visit = player->visit};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message.refusal.text, sizeof message.refusal.text, format, arguments);
    va_end(arguments);
    venue->counters.refusals[reason]++;
    player_send(venue, player, &message);
}

void player_notify(Venue *venue, const Player *player, const char *format, ...) {
    Message message;
    message_init(&message, MESSAGE_NOTICE);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    player_send(venue, player, &message);
}

void connection_dismiss(Venue *venue, Connection *connection, RefusalReason reason, const char *words) {
    player_refuse(venue, &(Player){.connection = connection}, MESSAGE_HELLO, reason, "%s", words);
    listener_close(venue->listener, connection);
}

void player_hear_stamp(Player *player, uint16_t stamp, Micros now) {
    const bool newer = (uint16_t)(stamp - player->stamp) <= INT16_MAX;
    if (!player->has_stamp || newer) {
        player->has_stamp = true;
        player->stamp = stamp;
        player->stamp_heard_at = now;
    }
}

Echo player_echo(const Player *player, Micros now) {
    const Micros held_ms = (now - player->stamp_heard_at) / MILLISECONDS(1);
    return (Echo){
        .valid = player->has_stamp && held_ms <= INT16_MAX, .stamp = player->stamp, .held_ms = (uint32_t)held_ms};
}
