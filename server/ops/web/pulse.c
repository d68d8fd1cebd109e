#include "server/ops/web/pulse.h"

Pulse pulse_create(StoreQueues store, Micros now) {
    return (Pulse){.store = store, .monitor = monitor_create(), .published_at = now, .saves_moved_at = now};
}

void pulse_destroy(Pulse *pulse) {
    monitor_destroy(pulse->monitor);
}

void pulse_publish(Pulse *pulse, const LobbyStats *stats, Micros now) {
    monitor_lock(pulse->monitor);
    pulse->stats = *stats;
    pulse->published_at = now;
    monitor_unlock(pulse->monitor);
}

Vitals pulse_take(Pulse *pulse, Micros now) {
    const StoreHealth *health = pulse->store.health;
    /* A writer that hangs stops counting, while its queue goes on growing. */
    const uint32_t queued = (uint32_t)queue_length(pulse->store.saves);
    const uint32_t counted = health->waiting;
    Vitals vitals = {.condition = health->condition,
                     .saves_waiting = queued > counted ? queued : counted,
                     .saves_nearly_full = health->nearly_full,
                     .runs_saved = health->runs_saved,
                     .queries_waiting = (uint32_t)queue_length(pulse->store.queries)};
    if (vitals.saves_waiting == 0 || vitals.runs_saved != pulse->runs_saved) {
        pulse->runs_saved = vitals.runs_saved;
        pulse->saves_moved_at = now;
    }
    vitals.saves_still_for = now - pulse->saves_moved_at;

    monitor_lock(pulse->monitor);
    vitals.lobby = pulse->stats;
    vitals.since_tick = now > pulse->published_at ? now - pulse->published_at : 0;
    monitor_unlock(pulse->monitor);
    return vitals;
}
