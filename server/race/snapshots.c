#include "server/race/snapshots.h"

#include <string.h>

#include "common/base/memory.h"

/* A bot that is being hurried to its end is ahead of the clock. */
static Tick shown_through(const Entrant *entrant, Tick clock) {
    return clamp_i32(clock, 0, entrant->timeline.run.tick);
}

static RunEnd shown_end(const Entrant *entrant, Tick through) {
    return through == entrant->timeline.run.tick ? entrant->timeline.run.end : END_NONE;
}

static InputSpan *add_empty_span(SpanList *list, const Entrant *entrant) {
    InputSpan *span = &list->spans[list->count];
    *span = (InputSpan){.seat = entrant->seat, .first = list->count++ > 0 ? span[-1].first + span[-1].count : 0};
    return span;
}

/* It stops short where there is no room for more presses. */
static void add_span(SpanList *list, const Entrant *entrant, Tick from) {
    const Timeline *timeline = &entrant->timeline;
    InputSpan *span = add_empty_span(list, entrant);
    span->through = shown_through(entrant, list->tick);
    span->from = min_i32(from, span->through);
    for (uint32_t i = timeline_presses_before(timeline, span->from);
         i < timeline->count && timeline->presses[i].tick < span->through; i++) {
        if (span->count == MAX_SPAN_PRESSES || span->first + span->count == MAX_MESSAGE_PRESSES) {
            span->through = timeline->presses[i].tick;
        } else {
            list->presses[span->first + span->count++] = timeline->presses[i];
        }
    }
    span->end = shown_end(entrant, span->through);
}

static void begin_list(SpanList *list, const Race *race, Tick clock) {
    list->race = race->id;
    list->tick = clock;
    list->count = 0;
}

void snapshots_begin(SnapshotBatch *batch, Race *race, ServerTick now, bool overloaded) {
    batch->race = race;
    batch->clock = race_clock(race, now);
    batch->overloaded = overloaded;
    batch->shared[0].size = batch->shared[1].size = 0;
    race->snapshots++;
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        const Tick through = shown_through(entrant, batch->clock);
        entrant->told[race->snapshots % COUNT_OF(entrant->told)] = (uint16_t)through;
        entrant->told_end += shown_end(entrant, through) != END_NONE ? 1 : 0;
    }
}

/* The birds take turns to have their state checked. */
static void add_check(RoomSnapshot *snapshot, const Race *race) {
    const uint32_t index = race->snapshots % race->count;
    const Run *run = &race->entrants[index].timeline.run;
    const InputSpan *span = snapshot->input.spans;
    snapshot->checked_seat = race->entrants[index].seat;
    snapshot->checked_hash = (uint16_t)snapshot_hash(run);
    while (span->seat != snapshot->checked_seat) {
        span++;
    }
    snapshot->has_check = !span->long_ended && span->through == run->tick;
}

/* If the birds do not all fit, the next snapshot goes on from where this one stopped. */
static void encode_shared(Race *race, Tick clock, uint32_t overlap, uint32_t *next, Packet *shared) {
    RoomSnapshot snapshot;
    snapshot.closes_at = race->closes_at < MAX_RUN_TICKS ? race->closes_at : 0;
    begin_list(&snapshot.input, race, clock);
    for (uint32_t i = 0; i < race->count; i++) {
        const Entrant *entrant = &race->entrants[(*next + i) % race->count];
        const size_t ring = COUNT_OF(entrant->told);
        if (entrant->told_end > overlap) {
            add_empty_span(&snapshot.input, entrant)->long_ended = true;
        } else {
            add_span(&snapshot.input, entrant, entrant->told[(race->snapshots + ring - overlap) % ring]);
        }
    }
    snapshot.has_check = false;
    if (race->count > 0) {
        add_check(&snapshot, race);
    }
    snapshot_encode_room(&snapshot, shared);
    *next = snapshot.input.count < race->count ? (*next + snapshot.input.count) % race->count : 0;
}

void snapshots_send(SnapshotBatch *batch, const Player *player, const Entrant *entrant, Micros now) {
    Race *race = batch->race;
    const size_t kind = player->loses_snapshots ? 1 : 0;
    Packet *shared = &batch->shared[kind];
    if (shared->size == 0) {
        encode_shared(race, batch->clock, player->loses_snapshots ? LONG_OVERLAP : SHORT_OVERLAP,
                      &race->next_in_snapshot[kind], shared);
    }
    OwnSnapshot own = {.echo = player_echo(player, now),
                       .has_setup = !player->knows_race || player->known_race != race->id,
                       .setup = course_setup(&race->course)};
    /* The loss may be this server's own, and more input would add to it. */
    own.echo.loses_input = own.echo.loses_input && !batch->overloaded;
    if (entrant != NULL) {
        const Run *run = &entrant->timeline.run;
        own.has_bird = true;
        own.tick = run->tick;
        own.end = run->end;
        own.hash = snapshot_hash(run);
    }
    Packet packet;
    snapshot_encode_own(shared, batch->clock, &own, &packet);
    player_send_packet(player, &packet);
}

void snapshots_send_log(const Race *race, Tick clock, const Player *player, const LogRequest *request) {
    SpanList list;
    begin_list(&list, race, clock);
    for (uint32_t i = 0; i < request->count; i++) {
        const Entrant *entrant = race_entrant(race, request->birds[i].seat);
        if (entrant != NULL) {
            add_span(&list, entrant, request->birds[i].from);
        }
    }
    Packet packet;
    log_encode(&list, &packet);
    player_send_packet(player, &packet);
}
