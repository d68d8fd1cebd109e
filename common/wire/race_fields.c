/* The layouts of the unreliable messages: input, snapshots and input logs. These go many times a second, so every
 * bit is counted. */
#include <string.h>

#include "common/wire/fields.h"

enum {
    MAX_CLOCK_TICKS = 2 * MAX_RUN_TICKS,
    OWN_PART_MAX_SIZE = 32,
    SPAN_LIMIT_BITS = (MESSAGE_MAX_SIZE - OWN_PART_MAX_SIZE) * 8,
};

void stream_setup(Stream *stream, Setup *setup) {
    STREAM_ENUM(stream, setup->mode, MODE_COUNT);
    STREAM_ENUM(stream, setup->rules, RULES_COUNT);
    STREAM_NUMBER(stream, setup->rules_version, 0, UINT16_MAX);
    STREAM_BITS(stream, setup->seed, 64);
}

void stream_echo(Stream *stream, Echo *echo) {
    if (STREAM_FLAG(stream, echo->valid)) {
        STREAM_BITS(stream, echo->stamp, 16);
        STREAM_NUMBER(stream, echo->held_ms, 6, UINT16_MAX);
        STREAM_FLAG(stream, echo->loses_input);
    }
}

/* A tick, told by how far it is before `latest`. */
static Tick stream_tick_before(Stream *stream, Tick tick, Tick latest, uint32_t order) {
    stream->failed = stream->failed || latest < 0;
    return latest - (Tick)stream_number(stream, (uint32_t)(latest - tick), order, (uint32_t)latest);
}

/* Newest first, each told by its gap to the next. Returns the oldest's tick, or `through` if there is none. */
static Tick stream_presses(Stream *stream, TimedPress *presses, uint32_t count, Tick through) {
    for (uint32_t i = count; i-- > 0 && !stream->failed;) {
        through = stream_tick_before(stream, presses[i].tick, through - 1, 3);
        const uint32_t kind = stream_number(stream, presses[i].press - 1U, 0, PRESS_COUNT - 2);
        presses[i] = (TimedPress){(uint16_t)through, (uint8_t)(kind + 1)};
    }
    return through;
}

void stream_input(Stream *stream, InputMessage *input) {
    STREAM_BITS(stream, input->stamp, 16);
    STREAM_FLAG(stream, input->wants_echo);
    STREAM_FLAG(stream, input->loses_snapshots);
    if (!STREAM_FLAG(stream, input->has_race)) {
        return;
    }
    STREAM_BITS(stream, input->race, 32);
    if (STREAM_FLAG(stream, input->has_flight)) {
        STREAM_TICK(stream, input->through);
        STREAM_NUMBER(stream, input->count, 0, MAX_SPAN_PRESSES);
        stream_presses(stream, input->presses, input->count, input->through);
    }
}

void stream_log_request(Stream *stream, LogRequest *request) {
    STREAM_BITS(stream, request->race, 32);
    STREAM_NUMBER(stream, request->count, 0, MAX_LOG_REQUESTS);
    for (uint32_t i = 0; i < request->count; i++) {
        STREAM_SEAT(stream, request->birds[i].seat);
        STREAM_TICK(stream, request->birds[i].from);
    }
}

static Tick last_tick(Tick clock) {
    return clamp_i32(clock, 0, MAX_RUN_TICKS);
}

/* Each seat is told as a step from the one before, wrapping, so a list can start anywhere in the room. */
static void stream_span(Stream *stream, SpanList *list, uint32_t index) {
    InputSpan *span = &list->spans[index];
    const uint32_t next_seat = index > 0 ? span[-1].seat + 1 : 0;
    const uint32_t step = stream_number(stream, (span->seat + MAX_SEATS - next_seat) % MAX_SEATS, 0, MAX_SEATS - 1);
    span->seat = (next_seat + step) % MAX_SEATS;
    span->first = index > 0 ? span[-1].first + span[-1].count : 0;
    if (STREAM_FLAG(stream, span->long_ended)) {
        return;
    }
    span->through = stream_tick_before(stream, span->through, last_tick(list->tick), 4);
    STREAM_ENUM(stream, span->end, END_COUNT);
    STREAM_NUMBER(stream, span->count, 0, min_i32(MAX_SPAN_PRESSES, MAX_MESSAGE_PRESSES - (int32_t)span->first));
    const Tick oldest = stream_presses(stream, list->presses + span->first, span->count, span->through);
    span->from = stream_tick_before(stream, span->from, oldest, 4);
}

/* Writing, it leaves out the spans that would take the stream past `limit_bits`. */
static void stream_spans(Stream *stream, SpanList *list, size_t limit_bits) {
    STREAM_BITS(stream, list->race, 32);
    list->tick = stream_signed(stream, list->tick, 12, MAX_CLOCK_TICKS);
    uint32_t count = 0;
    for (Stream before = *stream; stream_flag(stream, count < list->count); before = *stream, count++) {
        if (count == MAX_BIRDS) {
            stream->failed = true;
            break;
        }
        stream_span(stream, list, count);
        if (stream->position >= limit_bits) {
            *stream = before;
            stream_flag(stream, false);
            break;
        }
    }
    list->count = count;
}

void stream_log(Stream *stream, SpanList *list) {
    stream_spans(stream, list, SIZE_MAX);
}

void log_encode(SpanList *list, Packet *packet) {
    Stream stream = stream_writer(packet->data, sizeof packet->data);
    stream_bits(&stream, MESSAGE_LOG, 8);
    stream_spans(&stream, list, SPAN_LIMIT_BITS);
    packet->size = stream_size(&stream);
}

static void stream_room_part(Stream *stream, RoomSnapshot *room, size_t limit_bits) {
    if (stream_flag(stream, room->closes_at != 0)) {
        STREAM_TICK(stream, room->closes_at);
    }
    if (STREAM_FLAG(stream, room->has_check)) {
        STREAM_SEAT(stream, room->checked_seat);
        STREAM_BITS(stream, room->checked_hash, 16);
    }
    stream_spans(stream, &room->input, limit_bits);
    stream_align(stream);
}

static void stream_own_part(Stream *stream, OwnSnapshot *own, Tick clock) {
    stream_echo(stream, &own->echo);
    if (STREAM_FLAG(stream, own->has_setup)) {
        stream_setup(stream, &own->setup);
    }
    if (STREAM_FLAG(stream, own->has_bird)) {
        own->tick = stream_tick_before(stream, own->tick, last_tick(clock), 4);
        STREAM_ENUM(stream, own->end, END_COUNT);
        STREAM_BITS(stream, own->hash, STATE_HASH_BITS);
    }
}

void stream_snapshot(Stream *stream, Snapshot *snapshot) {
    stream_room_part(stream, &snapshot->room, SIZE_MAX);
    stream_own_part(stream, &snapshot->own, snapshot->room.input.tick);
}

void snapshot_encode_room(RoomSnapshot *room, Packet *shared) {
    Stream stream = stream_writer(shared->data, sizeof shared->data);
    stream_bits(&stream, MESSAGE_SNAPSHOT, 8);
    stream_room_part(&stream, room, SPAN_LIMIT_BITS);
    shared->size = stream_size(&stream);
}

void snapshot_encode_own(const Packet *shared, Tick clock, OwnSnapshot *own, Packet *packet) {
    memcpy(packet->data, shared->data, shared->size);
    Stream stream = stream_writer(packet->data + shared->size, sizeof packet->data - shared->size);
    stream_own_part(&stream, own, clock);
    packet->size = shared->size + stream_size(&stream);
}

uint32_t snapshot_hash(const Run *run) {
    return (uint32_t)run_hash(run) & ((1U << STATE_HASH_BITS) - 1);
}

void span_copy_to_log(const SpanList *list, const InputSpan *span, InputLog *log) {
    for (Tick tick = span->from; tick < span->through; tick++) {
        input_log_set(log, tick, PRESS_NONE);
    }
    for (uint32_t i = span->first; i < span->first + span->count; i++) {
        input_log_set(log, list->presses[i].tick, (Press)list->presses[i].press);
    }
}
