/* The layouts of the unreliable messages: input, snapshots and input logs. These go twenty times a second, so every
 * bit is counted. */
#include <string.h>

#include "common/wire/fields.h"

enum {
    HEIGHT_BITS = 11,
    LOWEST_HEIGHT = -(1 << (HEIGHT_BITS - 1)) * HEIGHT_STEP,
    LEAD_STEP =
        120, /* divides both rule sets' forward speeds, so a bird that stopped at that speed is placed exactly */
    MAX_LEAD = 4000 * WORLD_UNIT,
    MAX_CLOCK_TICKS = 2 * MAX_RUN_TICKS,
    MAX_SCORE = 999999,
    OWN_PART_MAX_SIZE = 40,
};

void stream_setup(Stream *stream, Setup *setup) {
    STREAM_ENUM(stream, setup->mode, MODE_COUNT);
    STREAM_ENUM(stream, setup->rules, RULES_COUNT);
    STREAM_NUMBER(stream, setup->rules_version, 0, UINT16_MAX);
    STREAM_BITS(stream, setup->seed, 64);
}

static void stream_echo(Stream *stream, Echo *echo) {
    if (STREAM_FLAG(stream, echo->valid)) {
        STREAM_BITS(stream, echo->stamp, 16);
        STREAM_NUMBER(stream, echo->held_ms, 5, UINT16_MAX);
    }
}

void stream_input(Stream *stream, Message *message) {
    InputMessage *input = &message->input;
    STREAM_BITS(stream, input->stamp, 16);
    if (!STREAM_FLAG(stream, input->has_race)) {
        return;
    }
    STREAM_BITS(stream, input->race, 32);
    if (!STREAM_FLAG(stream, input->has_flight)) {
        return;
    }
    STREAM_TICK(stream, input->through);
    STREAM_NUMBER(stream, input->flap_count, 0, MAX_INPUT_FLAPS);
    Tick later = input->through;
    for (uint32_t i = 0; i < input->flap_count && !stream->failed; i++) {
        stream->failed = later == 0;
        later -= 1 + (Tick)stream_number(stream, (uint32_t)(later - 1 - input->flaps[i]), 4, (uint32_t)(later - 1));
        input->flaps[i] = later;
    }
}

void stream_log_request(Stream *stream, Message *message) {
    STREAM_BITS(stream, message->log_request.race, 32);
    STREAM_SEAT(stream, message->log_request.seat);
    STREAM_TICK(stream, message->log_request.from);
}

void stream_log(Stream *stream, Message *message) {
    LogPage *page = &message->log;
    STREAM_BITS(stream, page->race, 32);
    STREAM_SEAT(stream, page->seat);
    STREAM_TICK(stream, page->from);
    const Tick most = min_i32(LOG_PAGE_TICKS, MAX_RUN_TICKS - page->from);
    const Tick span = (Tick)stream_number(stream, (uint32_t)(page->through - page->from), 10, (uint32_t)most);
    page->through = page->from + span;
    for (Tick i = 0; i < span; i++) {
        STREAM_FLAG(stream, page->flapped[i]);
    }
}

void stream_heartbeat(Stream *stream, Message *message) {
    stream_echo(stream, &message->heartbeat);
}

/* Each bird's seat is told as a step from the one before, wrapping, so a snapshot can start anywhere in the room. */
static void stream_sighting(Stream *stream, Sighting *bird, uint32_t next_seat, Tick clock) {
    const uint32_t step = stream_number(stream, (bird->seat + MAX_SEATS - next_seat) % MAX_SEATS, 0, MAX_SEATS - 1);
    bird->seat = (next_seat + step) % MAX_SEATS;

    const Tick now = clamp_i32(clock, 0, MAX_RUN_TICKS);
    bird->tick = now - (Tick)stream_number(stream, (uint32_t)(now - bird->tick), 3, (uint32_t)now);
    STREAM_ENUM(stream, bird->end, END_COUNT);
    STREAM_BITS(stream, bird->arc, 2);
    bird->arc_age = (Tick)stream_number(stream, (uint32_t)min_i32(bird->arc_age, MAX_ARC_AGE), 5, MAX_ARC_AGE);

    const Length height = (bird->arc_y - LOWEST_HEIGHT + HEIGHT_STEP / 2) / HEIGHT_STEP;
    const uint64_t carried = stream_bits(stream, (uint64_t)clamp_i32(height, 0, (1 << HEIGHT_BITS) - 1), HEIGHT_BITS);
    bird->arc_y = LOWEST_HEIGHT + (Length)carried * HEIGHT_STEP;

    /* In Survival a flying bird has none of the rest. */
    bird->lead = bird->lead / LEAD_STEP * LEAD_STEP;
    if (!stream_flag(stream, bird->lead != 0 || bird->boost != 0 || bird->has_score || bird->hundredths != 0)) {
        return;
    }
    bird->lead = stream_signed(stream, bird->lead / LEAD_STEP, 13, MAX_LEAD / LEAD_STEP) * LEAD_STEP;
    if (stream_flag(stream, bird->boost != 0)) {
        STREAM_NUMBER(stream, bird->boost, 6, PACE_STEPS);
    }
    if (STREAM_FLAG(stream, bird->has_score)) {
        STREAM_NUMBER(stream, bird->score, 10, MAX_SCORE);
    }
    if (bird->end == END_FINISHED) {
        STREAM_HUNDREDTHS(stream, bird->hundredths);
    }
}

/* Writing, it leaves out the birds that would take the stream past `limit_bits`. */
static void stream_room_part(Stream *stream, RoomSnapshot *room, size_t limit_bits) {
    STREAM_BITS(stream, room->race, 32);
    room->tick = stream_signed(stream, room->tick, 11, MAX_CLOCK_TICKS);
    if (stream_flag(stream, room->closes_at != 0)) {
        STREAM_TICK(stream, room->closes_at);
    }
    uint32_t count = 0;
    for (uint32_t next_seat = 0;; next_seat = (room->birds[count++].seat + 1) % MAX_SEATS) {
        const size_t start = stream->position;
        if (!stream_flag(stream, count < room->count)) {
            break;
        }
        if (count == MAX_BIRDS) {
            stream->failed = true;
            break;
        }
        stream_sighting(stream, &room->birds[count], next_seat, room->tick);
        if (stream->position >= limit_bits) {
            stream->position = start;
            stream_flag(stream, false);
            break;
        }
    }
    room->count = count;
    stream_align(stream);
}

static void stream_own_part(Stream *stream, OwnSnapshot *own) {
    stream_echo(stream, &own->echo);
    if (STREAM_FLAG(stream, own->has_setup)) {
        stream_setup(stream, &own->setup);
    }
    if (STREAM_FLAG(stream, own->has_bird)) {
        STREAM_TICK(stream, own->tick);
        STREAM_ENUM(stream, own->end, END_COUNT);
        STREAM_BITS(stream, own->hash, STATE_HASH_BITS);
        STREAM_NUMBER(stream, own->flaps, 4, MAX_RUN_TICKS);
    }
}

void stream_snapshot(Stream *stream, Message *message) {
    stream_room_part(stream, &message->snapshot.room, SIZE_MAX);
    stream_own_part(stream, &message->snapshot.own);
}

void snapshot_encode_room(RoomSnapshot *room, Packet *shared) {
    Stream stream = stream_writer(shared->data, sizeof shared->data);
    stream_bits(&stream, MESSAGE_SNAPSHOT, 8);
    stream_room_part(&stream, room, (size_t)(MESSAGE_MAX_SIZE - OWN_PART_MAX_SIZE) * 8);
    shared->size = stream_size(&stream);
}

void snapshot_encode_own(const Packet *shared, OwnSnapshot *own, Packet *packet) {
    memcpy(packet->data, shared->data, shared->size);
    Stream stream = stream_writer(packet->data + shared->size, sizeof packet->data - shared->size);
    stream_own_part(&stream, own);
    packet->size = shared->size + stream_size(&stream);
}

uint32_t snapshot_hash(const Run *run) {
    return (uint32_t)run_hash(run) & ((1U << STATE_HASH_BITS) - 1);
}
