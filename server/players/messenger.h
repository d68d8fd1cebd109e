/* Encodes messages and sends them on a shard's connections. */
#pragma once

#include "common/base/os/log.h"
#include "common/net/connect/listener.h"
#include "common/wire/message.h"
#include "server/players/counters.h"

typedef struct {
    Listener *listener;
    Counters *counters;
    Log *log;
} Messenger;

/* These do nothing if `connection` is NULL. A refusal is counted all the same. */
void messenger_send(const Messenger *messenger, Connection *connection, Message *message);
void messenger_send_packet(const Messenger *messenger, Connection *connection, const Packet *packet);
void messenger_refuse(const Messenger *messenger, Connection *connection, const Refusal *refusal);

/* Says why, and ends the connection. */
void messenger_dismiss(const Messenger *messenger, Connection *connection, RefusalReason reason, const char *words);
