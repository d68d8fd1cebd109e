#include "server/fleet/records/save_sender.h"

#include <string.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"
#include "server/store/api/request_codec.h"
#include "server/store/outbox.h"
#include "server/store/replier.h"
#include "server/store/store.h"

#define RESEND_INTERVAL SECONDS(1)
#define TIDY_INTERVAL SECONDS(1)
#define RECEIPT_PATIENCE SECONDS(3)

enum {
    WINDOW = 512, /* saves, from the oldest that is unconfirmed */
};

typedef struct {
    Micros due;      /* to be sent */
    Micros taken_at; /* 0 until the end of the step that took it */
    bool confirmed;  /* or deferred */
} Delivery;

struct SaveSender {
    SaveSenderDef def;
    Outbox outbox; /* it has the first of `saves`, at the same places; all of them, unless the disk is failing */
    bool disk_failing;
    /* Saves that failed, most likely because the service is of another release. They wait here for the next one. */
    Outbox deferred;
    Map deferred_races; /* a set: those that have a run there */
    Micros deferred_at; /* when there were last none, or the process started */
    Replier *replier;   /* NULL once it has stopped replying */

    StoreRequest *saves; /* oldest first. Each one's id is its place, plus def.first_id */
    Delivery *deliveries;
    size_t count;
    size_t capacity;
    size_t settled; /* this many, at the front, are confirmed */
    size_t unconfirmed;

    uint64_t service; /* the instance that they were sent to */
    Micros moved_at;  /* when a receipt last came, or none was awaited */
    Micros next_tidy;
};

static void make_room(SaveSender *sender, size_t count) {
    if (count > sender->capacity) {
        sender->saves = memory_grow(sender->saves, sender->capacity, 2 * count, sizeof *sender->saves);
        sender->deliveries = memory_grow(sender->deliveries, sender->capacity, 2 * count, sizeof *sender->deliveries);
        sender->capacity = 2 * count;
    }
}

/* Copies all that it holds to the end of the line. */
static bool take_from_disk(SaveSender *sender, Outbox *outbox, Error *error) {
    if (outbox->count == 0) {
        return true;
    }
    make_room(sender, sender->count + outbox->count);
    if (!outbox_read(outbox, sender->saves + sender->count, outbox->count, error)) {
        return false;
    }
    memset(sender->deliveries + sender->count, 0, outbox->count * sizeof *sender->deliveries);
    sender->count += outbox->count;
    sender->unconfirmed += outbox->count;
    log_info(sender->def.log, "Sending the %zu saves that were left in %s.", outbox->count, outbox->path.text);
    return true;
}

static bool open_outboxes(SaveSender *sender, Error *error) {
    Path deferred;
    text_format(deferred.text, sizeof deferred.text, "%s.deferred", sender->def.database_path);
    if (!outbox_open(&sender->outbox, sender->def.database_path, error) ||
        !outbox_open(&sender->deferred, deferred.text, error)) {
        return false;
    }
    outbox_keep_open(&sender->outbox);
    return take_from_disk(sender, &sender->outbox, error);
}

static void release(SaveSender *sender) {
    for (size_t i = 0; i < sender->count; i++) {
        store_request_free(&sender->saves[i]);
    }
    save_sender_stop_replying(sender);
    outbox_close(&sender->outbox);
    map_free(&sender->deferred_races);
    free(sender->saves);
    free(sender->deliveries);
    free(sender);
}

SaveSender *save_sender_create(const SaveSenderDef *def, Error *error) {
    SaveSender *sender = memory_new(1, sizeof *sender);
    sender->def = *def;
    sender->replier = replier_create(def->log);
    make_room(sender, WINDOW);
    if (def->database_path != NULL && !open_outboxes(sender, error)) {
        release(sender);
        return NULL;
    }
    return sender;
}

void save_sender_stop_replying(SaveSender *sender) {
    if (sender->replier != NULL) {
        replier_destroy(sender->replier);
        sender->replier = NULL;
    }
}

static void reply_to(const SaveSender *sender, const StoreRequest *save, StoreReply reply) {
    if (sender->replier != NULL) {
        replier_send(sender->replier, save, reply);
    } else {
        store_reply_free(&reply);
    }
}

/* The operator's changes are made on the service, where their replies can be had in full. */
static bool is_from_rooms(RequestKind kind) {
    return kind == REQUEST_SAVE_RUN || kind == REQUEST_SAVE_RACE || kind == REQUEST_RENAME || kind == REQUEST_SHARE ||
           kind == REQUEST_MARK_TOLD || kind == REQUEST_REPORT || kind == REQUEST_REMOVE_PLAYER;
}

static void take_queued(SaveSender *sender, size_t most) {
    for (StoreRequest save; sender->unconfirmed < most && queue_pop(sender->def.saves, &save);) {
        if (!is_from_rooms(save.kind)) {
            reply_to(sender, &save, replier_refusal());
            continue;
        }
        make_room(sender, sender->count + 1);
        sender->deliveries[sender->count] = (Delivery){0};
        sender->saves[sender->count++] = save;
        sender->unconfirmed++;
    }
}

/* False if it cannot be kept aside, and so must stay in the line. */
static bool defer(SaveSender *sender, const StoreRequest *save) {
    Outbox *deferred = &sender->deferred;
    if (sender->def.database_path == NULL || deferred->count >= STORE_SAVE_CAPACITY ||
        !outbox_write(deferred, deferred->count, save, 1, &(Error){""})) {
        return false;
    }
    log_error(sender->def.log,
              "The records service did not confirm a save, which waits in %s until either restarts. Run the same "
              "release on both.",
              deferred->path.text);
    if (save->kind == REQUEST_SAVE_RUN) {
        map_put(&sender->deferred_races, save->run.race, sender);
    }
    /* The rooms would take a reply to any other kind for success. */
    if (save->kind == REQUEST_SAVE_RUN || save->kind == REQUEST_SHARE) {
        reply_to(sender, save, replier_refusal());
    }
    return true;
}

/* False unless it says that the save is committed. */
static bool pass_on_receipt(SaveSender *sender, const StoreRequest *save, Bytes receipt) {
    StoreReply reply;
    if (!reply_decode(receipt, &reply)) {
        return false;
    }
    if (reply.failed || reply.kind != save->kind) {
        store_reply_free(&reply);
        return false;
    }
    sender->def.health->runs_saved += reply.kind == REQUEST_SAVE_RUN ? 1 : 0;
    reply_to(sender, save, reply);
    return true;
}

static void settle(SaveSender *sender, size_t place, Micros now) {
    sender->deliveries[place].confirmed = true;
    sender->unconfirmed--;
    sender->moved_at = now;
    while (sender->settled < sender->count && sender->deliveries[sender->settled].confirmed) {
        sender->settled++;
    }
}

void save_sender_confirm(SaveSender *sender, Bytes receipts, Micros now) {
    uint64_t id = 0;
    for (Bytes item; batch_next(&receipts, &id, &item);) {
        const uint64_t place = id - sender->def.first_id;
        if (place < sender->count && !sender->deliveries[place].confirmed &&
            (pass_on_receipt(sender, &sender->saves[place], item) || defer(sender, &sender->saves[place]))) {
            settle(sender, place, now);
        }
    }
    sender->def.health->commits++;
}

/* A lost message reorders saves. That matters to a race, which passes over anyone whose run is not stored, and to one
 * player's changes, such as two names. */
static bool must_follow(const StoreRequest *save, const StoreRequest *earlier) {
    if (save->kind == REQUEST_SAVE_RACE) {
        return earlier->kind == REQUEST_SAVE_RUN && earlier->run.race == save->race.race;
    }
    return !(save->kind == REQUEST_SAVE_RUN && earlier->kind == REQUEST_SAVE_RUN) &&
           memcmp(save->player.bytes, earlier->player.bytes, KEY_SIZE) == 0;
}

static bool is_held_back(const SaveSender *sender, size_t place) {
    for (size_t i = place; i > sender->settled; i--) {
        if (!sender->deliveries[i - 1].confirmed && must_follow(&sender->saves[place], &sender->saves[i - 1])) {
            return true;
        }
    }
    return false;
}

/* Stored now, such a race would never give its deferred runs their places. */
static void defer_races(SaveSender *sender, Micros now) {
    for (size_t i = sender->settled; i < sender->count && i < sender->settled + WINDOW; i++) {
        const StoreRequest *save = &sender->saves[i];
        if (save->kind == REQUEST_SAVE_RACE && !sender->deliveries[i].confirmed &&
            map_get(&sender->deferred_races, save->race.race) != NULL && !is_held_back(sender, i) &&
            defer(sender, save)) {
            settle(sender, i, now);
        }
    }
}

static void send_due(SaveSender *sender, uint64_t service, Micros now) {
    const bool is_new = service != sender->service;
    sender->service = service;
    Batch batch = {.fleet = sender->def.fleet, .to = FLEET_SERVICE, .kind = RECORDS_SAVES};
    for (size_t i = sender->settled; service != 0 && i < sender->count && i < sender->settled + WINDOW; i++) {
        Delivery *delivery = &sender->deliveries[i];
        if (!delivery->confirmed && (is_new || now >= delivery->due) && !is_held_back(sender, i)) {
            delivery->due = now + RESEND_INTERVAL;
            size_t size = 0;
            uint8_t *bytes = request_encode(&sender->saves[i], &size);
            batch_add(&batch, sender->def.first_id + i, bytes, size);
        }
    }
    batch_finish(&batch);
}

static void drop_settled(SaveSender *sender) {
    const size_t settled = sender->settled;
    if (settled == 0) {
        return;
    }
    if (sender->def.database_path != NULL) {
        outbox_drop(&sender->outbox, settled);
    }
    for (size_t i = 0; i < settled; i++) {
        store_request_free(&sender->saves[i]);
    }
    sender->count -= settled;
    memmove(sender->saves, sender->saves + settled, sender->count * sizeof *sender->saves);
    memmove(sender->deliveries, sender->deliveries + settled, sender->count * sizeof *sender->deliveries);
    sender->def.first_id += settled;
    sender->settled = 0;
}

static bool write_new(SaveSender *sender, Error *error) {
    const size_t written = sender->outbox.count;
    return sender->def.database_path == NULL || written == sender->count ||
           outbox_write(&sender->outbox, written, sender->saves + written, sender->count - written, error);
}

static void retry_deferred(SaveSender *sender) {
    Error error;
    if (take_from_disk(sender, &sender->deferred, &error) && write_new(sender, &error)) {
        outbox_drop(&sender->deferred, sender->deferred.count);
        map_free(&sender->deferred_races);
    } else {
        log_error(sender->def.log, "%s", error.text);
    }
}

static void keep_on_disk(SaveSender *sender, Micros now) {
    const bool tidies = now >= sender->next_tidy;
    if (tidies) {
        sender->next_tidy = now + TIDY_INTERVAL;
        drop_settled(sender);
    }
    if ((sender->disk_failing && !tidies) || sender->count == sender->outbox.count) {
        return;
    }
    Error error;
    const bool written = write_new(sender, &error);
    if (!written && !sender->disk_failing) {
        log_warning(sender->def.log, "%s Runs are still sent, but a crash would lose those that wait.", error.text);
    } else if (written && sender->disk_failing) {
        log_info(sender->def.log, "The outbox is being written again.");
    }
    sender->disk_failing = !written;
}

static Micros oldest_wait(const SaveSender *sender, Micros now) {
    for (size_t i = sender->count; i > 0 && sender->deliveries[i - 1].taken_at == 0; i--) {
        sender->deliveries[i - 1].taken_at = now;
    }
    if (sender->deferred.count > 0) {
        return now - sender->deferred_at;
    }
    return sender->settled < sender->count ? now - sender->deliveries[sender->settled].taken_at : 0;
}

static void publish_health(const SaveSender *sender, bool service_saves, Micros now) {
    StoreHealth *health = sender->def.health;
    const size_t waiting = sender->unconfirmed + queue_length(sender->def.saves);
    const bool well = sender->service != 0 && service_saves && now - sender->moved_at < RECEIPT_PATIENCE;
    health->waiting = (uint32_t)waiting;
    health->nearly_full = waiting >= (size_t)STORE_SAVE_CAPACITY / 4 * 3;
    health->outbox_age = oldest_wait(sender, now);
    health->outbox_failing = sender->disk_failing && sender->outbox.count < sender->count;
    health->condition = well ? STORE_WELL : STORE_AWAY;
}

void save_sender_step(SaveSender *sender, bool service_saves, Micros now) {
    if (sender->unconfirmed == 0) {
        sender->moved_at = now;
    }
    if (sender->deferred.count == 0 || sender->deferred_at == 0) {
        sender->deferred_at = now;
    }
    take_queued(sender, STORE_SAVE_CAPACITY);
    defer_races(sender, now);
    const uint64_t service = fleet_status(sender->def.fleet).service;
    if (service != 0 && service != sender->service && sender->deferred.count > 0) {
        retry_deferred(sender);
    }
    /* Sent first, so that the two disks sync at the same time. */
    send_due(sender, service, now);
    publish_health(sender, service_saves, now);
    if (sender->replier != NULL) {
        replier_flush(sender->replier);
    }
    keep_on_disk(sender, now);
}

bool save_sender_destroy(SaveSender *sender) {
    save_sender_stop_replying(sender);
    take_queued(sender, SIZE_MAX);
    drop_settled(sender);
    if (sender->outbox.count > 0 && !file_exists(sender->outbox.path.text)) {
        outbox_close(&sender->outbox); /* it was removed while open, so all is written again */
        outbox_place(&sender->outbox, sender->def.database_path);
    }
    Error error;
    const bool kept = write_new(sender, &error);
    if (!kept) {
        log_error(sender->def.log, "%s Saves that may be lost: %zu.", error.text, sender->unconfirmed);
    } else if (sender->unconfirmed > 0) {
        log_warning(sender->def.log,
                    "%zu saves that the records service has not confirmed are in %s, and the next "
                    "start sends them.",
                    sender->unconfirmed, sender->outbox.path.text);
    }
    release(sender);
    return kept;
}
