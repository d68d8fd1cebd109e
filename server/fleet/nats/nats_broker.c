#include "server/fleet/nats/nats_broker.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "server/fleet/broker/backlog.h"
#include "server/fleet/nats/credentials.h"

#define POLL_INTERVAL MILLISECONDS(50)

enum {
    PING_INTERVAL_MS = 1000, /* with the default of two minutes, a frozen broker is not noticed for four */
    MAX_PINGS_OUT = 2,
    CONNECT_TIMEOUT_MS = 1000,
    WRITE_DEADLINE_MS = 2000,
    RETRY_PAUSE_MS = 250,
    LAST_FLUSH_MS = 500,
};

typedef struct {
    Broker broker;
    Log *log;
    natsOptions *options;
    Thread *thread;
    atomic_bool stopping;
    atomic_bool connected;
    Backlog incoming;
    Backlog outgoing; /* each starts with its subject, and a NUL */
    char subjects[BROKER_MAX_SUBJECTS][SUBJECT_CAPACITY];
    atomic_size_t subject_count;
    atomic_int callers; /* connections and subscriptions that the library may yet call back for */

    /* The thread alone has these. */
    natsConnection *connection;
    natsSubscription *subscriptions[BROKER_MAX_SUBJECTS];
    size_t subscribed;
    natsStatus failure; /* the one that was last logged */
} NatsBroker;

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message, void *context) {
    (void)connection;
    (void)subscription;
    backlog_put(&((NatsBroker *)context)->incoming,
                (Bytes){(const uint8_t *)natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)});
    natsMsg_Destroy(message);
}

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status, void *context) {
    (void)connection;
    (void)subscription;
    log_warning(((NatsBroker *)context)->log, "NATS reports: %s.%s", natsStatus_GetText(status),
                status == NATS_NOT_PERMITTED ? " The user must be allowed the subjects flaprace.>" : "");
}

static void on_unsubscribed(void *context) {
    ((NatsBroker *)context)->callers--;
}

static void on_closed(natsConnection *connection, void *context) {
    (void)connection;
    ((NatsBroker *)context)->callers--;
}

/* Mostly in words of our own, since the library's may repeat a URL. */
static const char *explain(natsStatus status) {
    switch (status) {
    case NATS_CONNECTION_AUTH_FAILED:
    case NATS_NOT_PERMITTED:
        return "It refuses the credentials. Check the user and password or token in --nats, or --nats-credentials";
    case NATS_SSL_ERROR:
        return "TLS failed. Check --nats-ca, --nats-cert and --nats-key, and that its certificate names its host";
    case NATS_SECURE_CONNECTION_WANTED:
        return "It does not offer TLS, which these settings ask for";
    case NATS_PROTOCOL_ERROR:
        return "It broke off. Check that it is a NATS server, and whether it wants --nats-cert";
    case NATS_ERR: /* what the broker said, or what is wrong with the credentials */
        return nats_GetLastError(NULL) != NULL ? nats_GetLastError(NULL) : natsStatus_GetText(status);
    default:
        return natsStatus_GetText(status);
    }
}

static void connect_or_pause(NatsBroker *nats) {
    const natsStatus status = natsConnection_Connect(&nats->connection, nats->options);
    if (status == NATS_OK) {
        nats->callers++;
    } else {
        nats->connection = NULL;
        if (status != nats->failure) {
            log_warning(nats->log, "Cannot connect to NATS, and will keep trying. %s.", explain(status));
        }
        clock_sleep_until(clock_now() + MILLISECONDS(RETRY_PAUSE_MS));
    }
    nats->failure = status;
}

static void disconnect(NatsBroker *nats) {
    natsConnection_Close(nats->connection);
    for (; nats->subscribed > 0; nats->subscribed--) {
        natsSubscription_Destroy(nats->subscriptions[nats->subscribed - 1]);
    }
    natsConnection_Destroy(nats->connection);
    nats->connection = NULL;
}

static void subscribe_to_new(NatsBroker *nats) {
    for (; nats->subscribed < nats->subject_count; nats->subscribed++) {
        natsSubscription **subscription = &nats->subscriptions[nats->subscribed];
        if (natsConnection_Subscribe(subscription, nats->connection, nats->subjects[nats->subscribed], on_message,
                                     nats) != NATS_OK) {
            return;
        }
        nats->callers += natsSubscription_SetOnCompleteCB(*subscription, on_unsubscribed, nats) == NATS_OK ? 1 : 0;
    }
}

/* The library reconnects by itself, unless it is refused: then it closes the connection, and we start again. */
static void follow_status(NatsBroker *nats) {
    const natsConnStatus status = natsConnection_Status(nats->connection);
    const bool connected = status == NATS_CONN_STATUS_CONNECTED;
    if (connected) {
        subscribe_to_new(nats);
    }
    if (connected && !nats->connected) {
        log_info(nats->log, "connected to NATS");
    } else if (!connected && nats->connected) {
        log_warning(nats->log, "Lost the connection to NATS, and will keep trying.");
    }
    nats->connected = connected;
    if (status == NATS_CONN_STATUS_CLOSED) {
        disconnect(nats);
    }
}

static void send_waiting(NatsBroker *nats) {
    BrokerMessage message;
    for (size_t left = queue_length(nats->outgoing.messages); left > 0 && backlog_take(&nats->outgoing, &message);
         left--) {
        const char *subject = (const char *)message.data;
        const size_t skip = strlen(subject) + 1;
        if (nats->connected && natsConnection_Status(nats->connection) == NATS_CONN_STATUS_CONNECTED) {
            natsConnection_Publish(nats->connection, subject, message.data + skip, (int)(message.size - skip));
        }
        free(message.data);
    }
}

static void run(void *context) {
    NatsBroker *nats = context;
    while (!nats->stopping) {
        if (nats->connection == NULL) {
            connect_or_pause(nats);
        } else {
            follow_status(nats);
            send_waiting(nats);
            queue_wait(nats->outgoing.messages, POLL_INTERVAL);
        }
    }
    if (nats->connected) {
        send_waiting(nats);
        natsConnection_FlushTimeout(nats->connection, LAST_FLUSH_MS);
    }
    disconnect(nats);
    nats_ReleaseThreadMemory();
}

static void subscribe(Broker *broker, const char *subject) {
    NatsBroker *nats = (NatsBroker *)broker;
    assert(nats->subject_count < BROKER_MAX_SUBJECTS);
    text_copy(nats->subjects[nats->subject_count], SUBJECT_CAPACITY, subject);
    nats->subject_count++;
    queue_wake(nats->outgoing.messages);
}

static void publish(Broker *broker, const char *subject, Bytes message) {
    NatsBroker *nats = (NatsBroker *)broker;
    if (nats->connected) {
        const size_t skip = strlen(subject) + 1;
        uint8_t *joined = memcpy(memory_reserve(skip + message.size), subject, skip);
        memcpy(joined + skip, message.data, message.size);
        backlog_put(&nats->outgoing, (Bytes){joined, skip + message.size});
        free(joined);
    }
}

static bool receive(Broker *broker, BrokerMessage *message) {
    return backlog_take(&((NatsBroker *)broker)->incoming, message);
}

static void wait_for_message(Broker *broker, Micros timeout) {
    queue_wait(((NatsBroker *)broker)->incoming.messages, timeout);
}

static bool is_connected(Broker *broker) {
    return ((NatsBroker *)broker)->connected;
}

static void close_broker(Broker *broker) {
    NatsBroker *nats = (NatsBroker *)broker;
    nats->stopping = true;
    queue_wake(nats->outgoing.messages);
    thread_join(nats->thread);
    for (const Micros until = clock_now() + SECONDS(2); nats->callers > 0 && clock_now() < until;) {
        clock_sleep_until(clock_now() + MILLISECONDS(1));
    }
    natsOptions_Destroy(nats->options);
    if (nats->callers == 0) { /* or else it is left to the library, as the process is ending */
        backlog_free(&nats->incoming);
        backlog_free(&nats->outgoing);
        free(nats);
    }
}

static bool set_behaviour(NatsBroker *nats) {
    natsOptions *options = nats->options;
    /* One thread delivers for all subscriptions, so that messages keep their order across subjects. */
    return natsOptions_UseGlobalMessageDelivery(options, true) == NATS_OK &&
           natsOptions_SetName(options, "flaprace-server") == NATS_OK &&
           natsOptions_SetSendAsap(options, true) == NATS_OK &&
           natsOptions_SetTimeout(options, CONNECT_TIMEOUT_MS) == NATS_OK &&
           natsOptions_SetPingInterval(options, PING_INTERVAL_MS) == NATS_OK &&
           natsOptions_SetMaxPingsOut(options, MAX_PINGS_OUT) == NATS_OK &&
           natsOptions_SetWriteDeadline(options, WRITE_DEADLINE_MS) == NATS_OK &&
           natsOptions_SetMaxReconnect(options, -1) == NATS_OK &&
           natsOptions_SetReconnectWait(options, RETRY_PAUSE_MS) == NATS_OK &&
           natsOptions_SetErrorHandler(options, on_error, nats) == NATS_OK &&
           natsOptions_SetClosedCB(options, on_closed, nats) == NATS_OK;
}

static bool set_servers(natsOptions *options, const NatsUrls *urls, Error *error) {
    const char *each[MAX_NATS_URLS];
    for (size_t i = 0; i < urls->count; i++) {
        each[i] = urls->each[i];
    }
    return natsOptions_SetServers(options, each, (int)urls->count) == NATS_OK ||
           FAIL(error, "libnats does not take the addresses in --nats.");
}

static bool set_tls(natsOptions *options, const NatsSettings *settings, Error *error) {
    const bool has_ca = settings->ca[0] != '\0';
    const bool has_cert = settings->cert[0] != '\0';
    return (!(settings->urls.tls || has_ca || has_cert) || natsOptions_SetSecure(options, true) == NATS_OK ||
            FAIL(error, "This libnats was built without TLS.")) &&
           (!has_ca || natsOptions_LoadCATrustedCertificates(options, settings->ca) == NATS_OK ||
            FAIL(error, "--nats-ca: Cannot read a certificate in PEM from %s.", settings->ca)) &&
           (!has_cert || natsOptions_LoadCertificatesChain(options, settings->cert, settings->key) == NATS_OK ||
            FAIL(error, "--nats-cert: Cannot read a certificate from %s and its key from %s, both in PEM.",
                 settings->cert, settings->key));
}

Broker *nats_broker_open(const NatsSettings *settings, Log *log, Error *error) {
    NatsBroker *nats = memory_new(1, sizeof *nats);
    if (!((natsOptions_Create(&nats->options) == NATS_OK && set_behaviour(nats)) ||
          FAIL(error, "Cannot start libnats.")) ||
        !set_servers(nats->options, &settings->urls, error) ||
        !(settings->credentials[0] == '\0' || credentials_use(nats->options, settings->credentials, error)) ||
        !set_tls(nats->options, settings, error)) {
        natsOptions_Destroy(nats->options);
        free(nats);
        return NULL;
    }
    nats->broker = (Broker){subscribe, publish, receive, wait_for_message, is_connected, close_broker};
    nats->log = log;
    backlog_init(&nats->incoming);
    backlog_init(&nats->outgoing);
    nats->thread = thread_start(run, nats);
    return &nats->broker;
}
