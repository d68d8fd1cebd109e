#include "server/fleet/records/moderation_sync.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"

#define OFFER_INTERVAL MILLISECONDS(500)
#define PIECE_PATIENCE MILLISECONDS(900)

/* Each message is a version and a number: the list's size in an offer, and else an offset. A piece's bytes follow. */
enum {
    VERSION_SIZE = 8,
    NUMBER_SIZE = 4,
    HEADER_SIZE = VERSION_SIZE + NUMBER_SIZE,
    PIECE_SIZE = 128 << 10,
};

static void say(const ModerationSync *sync, NodeId to, RecordsKind kind, uint64_t version, size_t number, Bytes piece) {
    uint8_t *body = memory_reserve(HEADER_SIZE + piece.size);
    bytes_put(body, version, VERSION_SIZE);
    bytes_put(body + VERSION_SIZE, number, NUMBER_SIZE);
    if (piece.size > 0) {
        memcpy(body + HEADER_SIZE, piece.data, piece.size);
    }
    fleet_send(sync->fleet, to, PART_RECORDS, (uint8_t)kind, (Bytes){body, HEADER_SIZE + piece.size});
    free(body);
}

void moderation_sync_free(ModerationSync *sync) {
    free(sync->held.data);
    free(sync->coming.data);
}

void moderation_sync_hold(ModerationSync *sync, ListCopy copy) {
    free(sync->held.data);
    sync->held = copy;
    sync->next_offer = 0;
}

void moderation_sync_update(ModerationSync *sync, Micros now) {
    if (sync->held.version == 0 || now < sync->next_offer) {
        return;
    }
    const FleetStatus status = fleet_status(sync->fleet);
    if (status.joined && status.service == 0) { /* as it always is for the service itself */
        sync->next_offer = now + OFFER_INTERVAL;
        say(sync, FLEET_ALL_NODES, RECORDS_LIST_OFFER, sync->held.version, sync->held.size, (Bytes){0});
    }
}

static void ask(ModerationSync *sync, NodeId from, Micros now) {
    sync->asked_at = now;
    say(sync, from, RECORDS_LIST_REQUEST, sync->coming.version, sync->received, (Bytes){0});
}

static void hear_offer(ModerationSync *sync, NodeId from, ListCopy offer, Micros now) {
    const bool busy = sync->coming.version != 0 && now - sync->asked_at < PIECE_PATIENCE;
    const bool wanted = from == FLEET_SERVICE
                            ? offer.version != sync->held.version && !(busy && offer.version == sync->coming.version)
                            : offer.version > sync->held.version && !busy && fleet_status(sync->fleet).service == 0;
    if (!wanted || offer.version == 0 || offer.size > MAX_LIST_SIZE || fleet_id(sync->fleet) == FLEET_SERVICE) {
        return;
    }
    if (offer.version != sync->coming.version) {
        free(sync->coming.data);
        sync->coming = (ListCopy){offer.version, memory_reserve(offer.size + 1), offer.size};
        sync->received = 0;
    }
    ask(sync, from, now);
}

static bool take_whole(ModerationSync *sync, ModerationList *list) {
    ListCopy whole = sync->coming;
    sync->coming = (ListCopy){0};
    if (!list_decode((Bytes){whole.data, whole.size}, list, &whole.version)) {
        free(whole.data);
        return false;
    }
    moderation_sync_hold(sync, whole);
    return true;
}

bool moderation_sync_hear(ModerationSync *sync, const FleetMessage *message, Micros now, ModerationList *list) {
    const Bytes body = message->body;
    if (body.size < HEADER_SIZE) {
        return false;
    }
    const uint64_t version = bytes_get(body.data, VERSION_SIZE);
    const size_t number = (size_t)bytes_get(body.data + VERSION_SIZE, NUMBER_SIZE);
    const size_t piece_size = body.size - HEADER_SIZE;
    if (message->kind == RECORDS_LIST_OFFER) {
        hear_offer(sync, message->from, (ListCopy){.version = version, .size = number}, now);
    } else if (message->kind == RECORDS_LIST_REQUEST && version == sync->held.version && number < sync->held.size) {
        const size_t left = sync->held.size - number;
        say(sync, message->from, RECORDS_LIST_PIECE, version, number,
            (Bytes){sync->held.data + number, left < PIECE_SIZE ? left : PIECE_SIZE});
    } else if (message->kind == RECORDS_LIST_PIECE && version != 0 && version == sync->coming.version &&
               number == sync->received && piece_size <= sync->coming.size - number) {
        memcpy(sync->coming.data + number, body.data + HEADER_SIZE, piece_size);
        sync->received += piece_size;
        if (sync->received == sync->coming.size) {
            return take_whole(sync, list);
        }
        ask(sync, message->from, now);
    }
    return false;
}
