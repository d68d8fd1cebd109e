#include "server/players/messenger.h"

_Static_assert((int)MESSAGE_MAX_SIZE == (int)SEALED_MAX_PAYLOAD, "a message fills one datagram at most");

void messenger_send_packet(const Messenger *messenger, Connection *connection, const Packet *packet) {
    if (connection != NULL) {
        const Channel channel = message_is_reliable((MessageType)packet->data[0]) ? CHANNEL_RELIABLE : CHANNEL_LOSSY;
        listener_send(messenger->listener, connection, channel, (Bytes){packet->data, packet->size});
    }
}

void messenger_send(const Messenger *messenger, Connection *connection, Message *message) {
    Packet packet;
    if (message_encode(message, &packet)) {
        messenger_send_packet(messenger, connection, &packet);
    } else {
        log_error(messenger->log, "a message of type %d has a field out of range, and was not sent",
                  (int)message->type);
    }
}

void messenger_refuse(const Messenger *messenger, Connection *connection, const Refusal *refusal) {
    messenger->counters->refusals[refusal->reason]++;
    messenger_send(messenger, connection, &(Message){.type = MESSAGE_REFUSAL, .refusal = *refusal});
}

void messenger_dismiss(const Messenger *messenger, Connection *connection, RefusalReason reason, const char *words) {
    Refusal refusal = {.reason = reason, .request = MESSAGE_HELLO};
    text_copy(refusal.text, sizeof refusal.text, words);
    messenger_refuse(messenger, connection, &refusal);
    listener_close(messenger->listener, connection);
}
