#include "server/rooms/start_timer.h"

#include "server/rooms/rounds.h"

/* With the countdown and a slow link's handshake, a lone player is flying within five seconds. */
#define PUBLIC_GATHERING MILLISECONDS(1000)
/* A public room waits this long after its results for those who are still reading them. */
#define PUBLIC_RESULTS_TIME SECONDS(6)
#define PRIVATE_PATIENCE SECONDS(20)
#define SERIES_INTERVAL SECONDS(10)

typedef struct {
    uint32_t present;
    uint32_t ready;
    uint32_t entering; /* ready, or carried into the next race anyway */
    bool host_ready;
    bool rivals_unready; /* someone from the last race has not asked for another yet */
} Roll;

static Roll call_roll(const Room *room) {
    Roll roll = {0};
    for (uint32_t i = 0; i < room->seat_count; i++) {
        const Seat *seat = &room->seats[i];
        if (seat->info.status == SEAT_PRESENT && !seat->info.bot) {
            roll.present++;
            roll.ready += seat->info.ready ? 1 : 0;
            roll.entering += round_would_enter(seat) ? 1 : 0;
            roll.host_ready = roll.host_ready || (seat->info.ready && i == room->host_seat);
            roll.rivals_unready = roll.rivals_unready || (!seat->info.ready && seat->entrant != NULL);
        }
    }
    return roll;
}

static Micros public_start(const Room *room, const Roll *roll, Micros first_ready_at) {
    const Micros gathered = first_ready_at + PUBLIC_GATHERING;
    const Micros results_read = room->race_ended_at + PUBLIC_RESULTS_TIME;
    return roll->rivals_unready && results_read > gathered ? results_read : gathered;
}

bool start_timer_is_due(const Venue *venue, Room *room) {
    const Roll roll = call_roll(room);
    const bool enough = roll.ready > 0 && (room->is_public || roll.host_ready || 2 * roll.ready >= roll.present);
    Micros starts_at = 0;
    if (enough && roll.ready == (room->is_public ? room_capacity(venue, room) : roll.present)) {
        return true;
    }
    if (round_is_mid_series(room) && roll.entering > 0) {
        starts_at = room->race_ended_at + SERIES_INTERVAL;
    } else if (!enough) {
        room->first_ready_at = 0;
    } else {
        room->first_ready_at = room->first_ready_at != 0 ? room->first_ready_at : venue->now;
        starts_at =
            room->is_public ? public_start(room, &roll, room->first_ready_at) : room->first_ready_at + PRIVATE_PATIENCE;
    }
    room->changed = room->changed || starts_at != room->starts_at;
    room->starts_at = starts_at;
    return starts_at != 0 && venue->now >= starts_at;
}

bool start_timer_is_prompt(const Venue *venue, const Room *room) {
    const Roll roll = call_roll(room);
    /* A start that is about to come would be missed: the newcomer's ready mark is a round trip away. */
    const bool about_to_start = room->starts_at != 0 && room->starts_at - venue->now < PUBLIC_GATHERING / 4;
    return room->phase == PHASE_LOBBY && !about_to_start &&
           public_start(room, &roll, venue->now) == venue->now + PUBLIC_GATHERING;
}
