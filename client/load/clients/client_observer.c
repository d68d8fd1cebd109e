#include "client/load/clients/client_observer.h"

#include <stdatomic.h>
#include <string.h>

#include "common/base/memory.h"

static void end_wait(Wait *wait, Micros now, LatencyHistogram *delays) {
    if (wait->open) {
        wait->open = false;
        latency_add(delays, now - wait->since);
    }
}

static void see_join(Observer *observer, Micros now, Tally *tally) {
    if (observer->join.open) {
        latency_add(&tally->delays[DELAY_JOIN_LATENESS], observer->held_up);
    }
    end_wait(&observer->join, now, &tally->delays[DELAY_JOIN]);
}

static void stop_awaiting(Observer *observer, uint32_t index) {
    memmove(&observer->awaited[index], &observer->awaited[index + 1],
            (--observer->awaited_count - index) * sizeof observer->awaited[0]);
}

static void see_end(Observer *observer, const PlayState *state, Micros now, Tally *tally) {
    /* Only the first end counts: a correction replaces the prediction with the server's own word. */
    if (observer->has_prediction || !state->entered || state->run.end == END_NONE || state->run.end == END_NO_START) {
        return;
    }
    observer->has_prediction = true;
    observer->prediction = run_outcome(&state->run, &state->course);
    tally->totals[TOTAL_RUNS_ENDED]++;
    if (observer->awaited_count == MAX_AWAITED_RECEIPTS) {
        stop_awaiting(observer, 0);
        tally->totals[TOTAL_RUNS_UNSAVED]++;
    }
    if (!state->has_receipt) {
        observer->awaited[observer->awaited_count].race = state->race;
        observer->awaited[observer->awaited_count++].since = now;
    }
}

static void see_receipt(Observer *observer, const Receipt *receipt, Micros now, Tally *tally) {
    tally->totals[TOTAL_RUNS_SAVED] += receipt->run != observer->saved_run ? 1 : 0;
    observer->saved_run = receipt->run;
    for (uint32_t i = observer->awaited_count; i-- > 0;) {
        if (observer->awaited[i].race == receipt->race) {
            latency_add(&tally->delays[DELAY_SAVE], now - observer->awaited[i].since);
            stop_awaiting(observer, i);
        }
    }
}

static bool is_as_predicted(const Observer *observer, const Standing *standing) {
    const Outcome *predicted = &observer->prediction;
    return observer->has_prediction && standing->end == predicted->end && standing->ticks == predicted->ticks &&
           standing->score == predicted->score && standing->hundredths == predicted->hundredths;
}

static bool is_uncounted(RaceMemory *memory, const Results *results) {
    const uint64_t name = hash_mix(results->setup.seed, results->race);
    return atomic_exchange(&memory->races[name % RACE_MEMORY_SIZE], name) != name;
}

static void see_results(Observer *observer, const PlayState *state, Tally *tally) {
    for (uint32_t i = 0; i < state->results.count && state->has_results && state->entered; i++) {
        const Standing *standing = &state->results.standings[i];
        if (!standing->bot && standing->player == state->player && standing->seat == state->room.own_seat &&
            standing->end != END_NO_START) {
            /* One who comes back just as a race ends has flown none of it. */
            const bool has_flown = observer->has_prediction || state->run.tick > 0;
            tally->totals[TOTAL_RESULTS_CHECKED] += has_flown ? 1 : 0;
            tally->totals[TOTAL_MISMATCHES] += has_flown && !is_as_predicted(observer, standing) ? 1 : 0;
            tally->totals[TOTAL_RACES] += is_uncounted(observer->memory, &state->results) ? 1 : 0;
        }
    }
}

static void see_board(Observer *observer, const PlayState *state, Micros now, Tally *tally) {
    end_wait(&observer->board, now, &tally->delays[DELAY_BOARD]);
    if (state->board.query.scope != SCOPE_FRIENDS) {
        tally->totals[TOTAL_BOARDS]++;
        tally->totals[TOTAL_BOARD_ENTRIES] += state->board.players;
    }
}

static void see_failure(Observer *observer, const PlayState *state, Tally *tally) {
    observer->join.open = false;
    if (state->dismissal != REFUSAL_OTHER) {
        tally_refusal(tally, state->dismissal);
    } else {
        tally->totals[TOTAL_GAVE_UP]++;
    }
}

void observer_event(Observer *observer, const PlayState *state, const PlayEvent *event, Micros now, Tally *tally) {
    switch (event->kind) {
    case PLAY_EVENT_STATUS:
        if (state->status == PLAY_FAILED) {
            see_failure(observer, state, tally);
        }
        break;
    case PLAY_EVENT_REFUSED:
        tally_refusal(tally, event->reason);
        observer->refused_room = !state->in_room && !state->joining;
        observer->board.open = observer->board.open && event->reason != REFUSAL_STORE_BUSY;
        break;
    case PLAY_EVENT_JOINED:
        observer->refused_room = false;
        see_join(observer, now, tally);
        break;
    case PLAY_EVENT_RACE:
        observer->has_prediction = false;
        break;
    case PLAY_EVENT_RUN:
        see_end(observer, state, now, tally);
        break;
    case PLAY_EVENT_SAVED:
        see_receipt(observer, &event->receipt, now, tally);
        break;
    case PLAY_EVENT_RESULTS:
        see_results(observer, state, tally);
        break;
    case PLAY_EVENT_BOARD:
        see_board(observer, state, now, tally);
        break;
    default:
        break;
    }
}

void observer_turn(Observer *observer, const PlayState *state, Tally *tally) {
    const PlayStats *stats = &state->stats;
    const PlayStats *counted = &observer->counted;
    uint64_t *totals = tally->totals;
    totals[TOTAL_FLAPS] += stats->flaps - counted->flaps;
    totals[TOTAL_CORRECTIONS] += stats->corrections - counted->corrections;
    totals[TOTAL_MISMATCHES] += stats->rival_mismatches - counted->rival_mismatches;
    totals[TOTAL_DISCONNECTS] += stats->disconnects - counted->disconnects;

    totals[TOTAL_RACING_MICROS] += (uint64_t)(stats->racing_time - counted->racing_time);
    totals[TOTAL_RACING_SNAPSHOTS] += stats->racing_snapshots - counted->racing_snapshots;
    totals[TOTAL_RACING_INPUTS] += stats->racing_inputs - counted->racing_inputs;
    totals[TOTAL_RACING_BYTES_DOWN] += stats->racing_bytes_down - counted->racing_bytes_down;
    totals[TOTAL_RACING_BYTES_UP] += stats->racing_bytes_up - counted->racing_bytes_up;
    observer->counted = *stats;
}

Micros observer_waited(const Observer *observer, Micros now) {
    const Wait *waits[] = {&observer->join, &observer->board};
    Micros least = observer->awaited_count > 0 ? now - observer->awaited[observer->awaited_count - 1].since : INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        if (waits[i]->open && now - waits[i]->since < least) {
            least = now - waits[i]->since;
        }
    }
    return least;
}

uint32_t observer_count_unsaved(const Observer *observer, Micros ended_by) {
    uint32_t count = 0;
    while (count < observer->awaited_count && observer->awaited[count].since <= ended_by) {
        count++;
    }
    return count;
}
