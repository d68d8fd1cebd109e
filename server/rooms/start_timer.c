#include "server/rooms/start_timer.h"

#include "server/rooms/absence.h"
#include "server/rooms/formats/format.h"

/* With the countdown and a slow link's handshake, a lone player is flying within five seconds. */
#define PUBLIC_GATHERING MILLISECONDS(1000)
/* A public room waits this long after its results for those who are still reading them. */
#define PUBLIC_RESULTS_TIME SECONDS(6)
#define PRIVATE_PATIENCE SECONDS(20)

typedef struct {
    uint32_t present;
    uint32_t ready;
    uint32_t playing; /* not sitting out */
    bool host_ready;
    bool rivals_unready; /* someone from the last race has not asked for another yet */
} Readiness;

static Readiness count_ready(const Room *room) {
    Readiness seats = {0};
    for (uint32_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = &room->seats[i];
        if (absence_awaits(room, seat)) {
            seats.present++;
            seats.ready += seat->info.ready ? 1 : 0;
            seats.playing += seat->info.sitting_out ? 0 : 1;
            seats.host_ready = seats.host_ready || (seat->info.ready && i == room->host_seat);
            seats.rivals_unready = seats.rivals_unready || (!seat->info.ready && seat->entrant != NULL);
        }
    }
    return seats;
}

static Micros public_start(const Room *room, const Readiness *seats, Micros first_ready_at) {
    const Micros gathered = first_ready_at + PUBLIC_GATHERING;
    const Micros results_read = room->race_ended_at + PUBLIC_RESULTS_TIME;
    return seats->rivals_unready && results_read > gathered ? results_read : gathered;
}

bool start_timer_is_due(Room *room) {
    const Readiness seats = count_ready(room);
    const bool held = room->settings.paused && !seats.host_ready;
    const bool enough =
        !held && seats.ready > 0 && (room->is_public || seats.host_ready || 2 * seats.ready >= seats.present);
    Micros starts_at = 0;
    if (enough && seats.ready == (room->is_public ? room_capacity(room) : seats.present)) {
        return true;
    }
    if (series_is_live(&room->series)) {
        /* The interval starts over after a pause, and after everyone has sat out. */
        const bool runs = !held && seats.playing > 0;
        room->interval_from = runs ? room->interval_from : room->context->time->now;
        starts_at = runs ? room->interval_from + SECONDS(format_get(room->settings.format)->interval_seconds) : 0;
    } else if (!enough) {
        room->first_ready_at = 0;
    } else {
        room->first_ready_at = room->first_ready_at != 0 ? room->first_ready_at : room->context->time->now;
        starts_at = room->is_public ? public_start(room, &seats, room->first_ready_at)
                                    : room->first_ready_at + PRIVATE_PATIENCE;
    }
    room->changed = room->changed || starts_at != room->starts_at;
    room->starts_at = starts_at;
    return starts_at != 0 && room->context->time->now >= starts_at;
}

void start_timer_skip_gathering(Room *room) {
    room->first_ready_at = room->context->time->now - PUBLIC_GATHERING;
}
