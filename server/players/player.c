#include "server/players/player.h"

#include <stdlib.h>

void player_free(Player *player) {
    if (player != NULL) {
        free(player->upload);
        free(player);
    }
}

void player_send_packet(const Player *player, const Packet *packet) {
    messenger_send_packet(player->messenger, player->connection, packet);
}

void player_send(const Player *player, Message *message) {
    messenger_send(player->messenger, player->connection, message);
}

void player_refuse(const Player *player, MessageType request, RefusalReason reason, const char *format, ...) {
    Refusal refusal = {.reason = reason, .request = request, .visit = player->visit};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(refusal.text, sizeof refusal.text, format, arguments);
    va_end(arguments);
    messenger_refuse(player->messenger, player->connection, &refusal);
}

void player_notify(const Player *player, const char *format, ...) {
    Message message;
    message_init(&message, MESSAGE_NOTICE);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    player_send(player, &message);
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
    return (Echo){.valid = player->has_stamp && held_ms <= INT16_MAX,
                  .stamp = player->stamp,
                  .held_ms = (uint32_t)held_ms,
                  .loses_input = player->connection != NULL && seal_loss(&player->connection->seal) > NOTABLE_LOSS};
}
