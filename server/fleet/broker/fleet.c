#include "server/fleet/broker/fleet.h"

#include <assert.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "server/fleet/broker/membership.h"
#include "server/fleet/broker/replay_protection.h"

#define UPDATE_INTERVAL MILLISECONDS(10)
#define HEARTBEAT_INTERVAL MILLISECONDS(250)

enum {
    MESSAGES_PER_UPDATE = 1024, /* so that a flood does not keep the parts from their updates */
};

struct Fleet {
    Broker *broker;
    CipherKey key;
    NodeId id;
    FleetPart parts[PART_COUNT];
    Thread *thread;
    atomic_bool stopping;

    /* Only fleet_update() has these. */
    bool started;
    ReplayProtection replays;
    Micros next_heartbeat;

    Monitor *monitor; /* guards the rest, and keeps messages in the order of their sequence */
    Membership membership;
    Envelope envelope; /* the latest that was sent */
    uint8_t *sealed;
};

NodeId fleet_id_of(const char *name) {
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)name, strlen(name), NULL, 0);
    return name[0] == '\0' ? FLEET_SERVICE : bytes_get(hash, sizeof(NodeId)) | UINT64_C(1) << 63U;
}

Subject fleet_subject(NodeId id) {
    Subject subject;
    if (id == FLEET_SERVICE || id == FLEET_ALL_NODES) {
        text_format(subject.text, sizeof subject.text, "flaprace.%s", id == FLEET_SERVICE ? "records" : "nodes");
    } else {
        text_format(subject.text, sizeof subject.text, "flaprace.node.%016llx", (unsigned long long)id);
    }
    return subject;
}

Fleet *fleet_create(const FleetDef *def) {
    Fleet *fleet = memory_new(1, sizeof *fleet);
    fleet->broker = def->broker;
    fleet->key = envelope_key(&def->keys);
    fleet->id = fleet_id_of(def->name);
    fleet->monitor = monitor_create();
    fleet->envelope = (Envelope){.version = FLEET_VERSION, .instance = def->instance};
    text_copy(fleet->envelope.name, sizeof fleet->envelope.name, def->name);
    fleet->membership = (Membership){.name = fleet->envelope.name, .instance = def->instance, .log = def->log};
    fleet->sealed = memory_reserve(BROKER_MAX_MESSAGE);
    fleet->broker->subscribe(fleet->broker, fleet_subject(fleet->id).text);
    if (fleet->id != FLEET_SERVICE) {
        fleet->broker->subscribe(fleet->broker, fleet_subject(FLEET_ALL_NODES).text);
    }
    return fleet;
}

void fleet_destroy(Fleet *fleet) {
    replay_protection_free(&fleet->replays);
    monitor_destroy(fleet->monitor);
    free(fleet->sealed);
    free(fleet);
}

void fleet_add_part(Fleet *fleet, PartId id, FleetPart part) {
    fleet->parts[id] = part;
}

void fleet_keep_only(Fleet *fleet, PartId id) {
    for (PartId other = 0; other < PART_COUNT; other++) {
        fleet->parts[other] = other == id ? fleet->parts[id] : (FleetPart){0};
    }
}

/* With the lock held. */
static void publish(Fleet *fleet, NodeId to, PartId part, uint8_t kind, Bytes body) {
    fleet->envelope.sequence++;
    fleet->envelope.to = to;
    fleet->envelope.part = (uint8_t)part;
    fleet->envelope.kind = kind;
    const size_t size = envelope_seal(&fleet->key, fleet->envelope, body, fleet->sealed);
    fleet->broker->publish(fleet->broker, fleet_subject(to).text, (Bytes){fleet->sealed, size});
}

static void publish_number(Fleet *fleet, NodeId to, MembershipKind kind, uint64_t number) {
    uint8_t body[sizeof number];
    bytes_put(body, number, sizeof body);
    publish(fleet, to, PART_MEMBERSHIP, (uint8_t)kind, (Bytes){body, sizeof body});
}

void fleet_send(Fleet *fleet, NodeId to, PartId part, uint8_t kind, Bytes body) {
    assert(body.size <= FLEET_MAX_BODY);
    monitor_lock(fleet->monitor);
    if (fleet->membership.status.joined) {
        publish(fleet, to, part, kind, body);
    }
    monitor_unlock(fleet->monitor);
}

static void keep_membership(Fleet *fleet, Micros now, int64_t unix_seconds) {
    Membership *membership = &fleet->membership;
    const bool had_joined = membership->status.joined;
    fleet->envelope.sent_at = unix_seconds;
    membership_update(membership, fleet->broker->is_connected(fleet->broker), now);
    const bool due = now >= fleet->next_heartbeat || membership->status.joined != had_joined;
    if (!due || membership->refusal.text[0] != '\0') {
        return;
    }
    fleet->next_heartbeat = now + HEARTBEAT_INTERVAL;
    const uint64_t seniority = membership_seniority(membership, now);
    publish_number(fleet, fleet->id, MEMBERSHIP_HEARTBEAT, seniority);
    if (fleet->id == FLEET_SERVICE && membership->status.joined) {
        publish_number(fleet, FLEET_ALL_NODES, MEMBERSHIP_HEARTBEAT, seniority);
    } else if (fleet->id != FLEET_SERVICE && membership->status.service == 0) {
        publish_number(fleet, FLEET_SERVICE, MEMBERSHIP_HEARTBEAT, seniority); /* so its log names a refused node */
    }
}

static void hear_stranger(Fleet *fleet, const Envelope *envelope, EnvelopeStatus status, Micros now) {
    Error fault = {"has another key. Every member needs the same one, in server.key or --key-file."};
    if (status == ENVELOPE_OTHER_VERSION) {
        error_format(&fault,
                     "speaks version %u of the fleet's protocol, and this program version %d. Run the same "
                     "release on both.",
                     envelope->version, FLEET_VERSION);
    } else if (status == ENVELOPE_OPENED) {
        error_format(&fault,
                     "has a clock that is over %d s from this machine's, or its messages are that late. Set "
                     "both clocks.",
                     MAX_CLOCK_DIFFERENCE_SECONDS);
    }
    membership_hear_stranger(&fleet->membership, envelope->name, fault.text, now);
}

/* With the lock held. True if the message is for a part. */
static bool admit(Fleet *fleet, const Envelope *envelope, const FleetMessage *message, Micros now) {
    const bool addressed = envelope->to == fleet->id || (envelope->to == FLEET_ALL_NODES && fleet->id != FLEET_SERVICE);
    if (envelope->instance == fleet->envelope.instance || !addressed || envelope->part >= PART_COUNT) {
        return false;
    }
    const Freshness freshness = replay_protection_check(&fleet->replays, envelope, now, fleet->envelope.sent_at);
    /* An expulsion names this instance, so it is from after this start whatever its sender's clock says. */
    const bool current = freshness == MESSAGE_IS_FRESH || envelope->kind == MEMBERSHIP_EXPEL;
    if (freshness == MESSAGE_IS_MISTIMED) {
        hear_stranger(fleet, envelope, ENVELOPE_OPENED, now);
    } else if (current && envelope->part == PART_MEMBERSHIP && membership_hear(&fleet->membership, message, now)) {
        publish_number(fleet, fleet->id, MEMBERSHIP_EXPEL, envelope->instance);
    }
    return freshness == MESSAGE_IS_FRESH && fleet->membership.status.joined;
}

static void take(Fleet *fleet, BrokerMessage sealed, Micros now) {
    Envelope envelope;
    Bytes body = {0};
    const EnvelopeStatus status = envelope_open(&fleet->key, sealed.data, sealed.size, &envelope, &body);
    const FleetMessage message = {fleet_id_of(envelope.name), envelope.name, envelope.instance, envelope.kind, body};
    monitor_lock(fleet->monitor);
    const bool admitted = status == ENVELOPE_OPENED && admit(fleet, &envelope, &message, now);
    if (status == ENVELOPE_OTHER_KEY || status == ENVELOPE_OTHER_VERSION) {
        hear_stranger(fleet, &envelope, status, now);
    }
    monitor_unlock(fleet->monitor);
    if (admitted && fleet->parts[envelope.part].receive != NULL) {
        fleet->parts[envelope.part].receive(fleet->parts[envelope.part].context, &message, now);
    }
}

void fleet_update(Fleet *fleet, Micros now, int64_t unix_seconds) {
    if (!fleet->started) {
        fleet->started = true;
        fleet->replays = replay_protection_new(now);
    }
    monitor_lock(fleet->monitor);
    keep_membership(fleet, now, unix_seconds);
    monitor_unlock(fleet->monitor);
    BrokerMessage sealed;
    for (uint32_t i = 0; i < MESSAGES_PER_UPDATE && fleet->broker->receive(fleet->broker, &sealed); i++) {
        take(fleet, sealed, now);
        free(sealed.data);
    }
    for (const FleetPart *part = fleet->parts; part < fleet->parts + PART_COUNT; part++) {
        if (part->update != NULL) {
            part->update(part->context, now, unix_seconds);
        }
    }
}

static void run(void *context) {
    Fleet *fleet = context;
    while (!fleet->stopping) {
        fleet_update(fleet, clock_now(), clock_unix_seconds());
        fleet->broker->wait(fleet->broker, UPDATE_INTERVAL);
    }
}

void fleet_start(Fleet *fleet) {
    fleet->stopping = false;
    fleet->thread = thread_start(run, fleet);
}

void fleet_stop(Fleet *fleet) {
    if (fleet->thread != NULL) {
        fleet->stopping = true;
        thread_join(fleet->thread);
        fleet->thread = NULL;
    }
}

NodeId fleet_id(const Fleet *fleet) {
    return fleet->id;
}

const char *fleet_name(const Fleet *fleet) {
    return fleet->envelope.name;
}

FleetStatus fleet_status(Fleet *fleet) {
    monitor_lock(fleet->monitor);
    const FleetStatus status = fleet->membership.status;
    monitor_unlock(fleet->monitor);
    return status;
}

bool fleet_is_refused(Fleet *fleet, Error *reason) {
    monitor_lock(fleet->monitor);
    *reason = fleet->membership.refusal;
    monitor_unlock(fleet->monitor);
    return reason->text[0] != '\0';
}
