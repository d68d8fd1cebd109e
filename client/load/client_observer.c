#include "client/load/client_observer.h"

#include <stdatomic.h>
#include <string.h>

#include "common/base/memory.h"

static void end_wait(Wait *wait, Micros now, Spread *delays) {
    if (wait->open) {
        wait->open = false;
        spread_add(delays, now - wait->since);
    }
}

static void see_join(Witness *witness, Micros now, Tally *tally) {
    if (witness->join.open) {
        spread_add(&tally->delays[DELAY_JOIN_LATENESS], witness->held_up);
    }
    end_wait(&witness->join, now, &tally->delays[DELAY_JOIN]);
}

static void stop_awaiting(Witness *witness, uint32_t index) {
    memmove(&witness->awaited[index], &witness->awaited[index + 1],
            (--witness->awaited_count - index) * sizeof witness->awaited[0]);
}

static void see_end(Witness *witness, const PlayState *state, Micros now, Tally *tally) {
    /* Only the first end counts: a correction replaces the prediction with the server's own word. */
    if (witness->has_prediction || !state->entered || state->run.end == END_NONE || state->run.end == END_NO_START) {
        return;
    }
    witness->has_prediction = true;
    witness->prediction = run_outcome(&state->run, &state->course);
    tally->totals[TOTAL_RUNS_ENDED]++;
    if (witness->awaited_count == MAX_AWAITED_RECEIPTS) {
        stop_awaiting(witness, 0);
        tally->totals[TOTAL_RUNS_UNSAVED]++;
    }
    if (!state->has_receipt) {
        witness->awaited[witness->awaited_count].race = state->race;
        witness->awaited[witness->awaited_count++].since = now;
    }
}

static void see_receipt(Witness *witness, const Receipt *receipt, Micros now, Tally *tally) {
    tally->totals[TOTAL_RUNS_SAVED] += receipt->run != witness->saved_run ? 1 : 0;
    witness->saved_run = receipt->run;
    for (uint32_t i = witness->awaited_count; i-- > 0;) {
        if (witness->awaited[i].race == receipt->race) {
            spread_add(&tally->delays[DELAY_SAVE], now - witness->awaited[i].since);
            stop_awaiting(witness, i);
        }
    }
}

static bool is_as_predicted(const Witness *witness, const Standing *standing) {
    const Outcome *predicted = &witness->prediction;
    return witness->has_prediction && standing->end == predicted->end && standing->ticks == predicted->ticks &&
           standing->score == predicted->score && standing->hundredths == predicted->hundredths;
}

static bool is_uncounted(RaceMemory *memory, const Results *results) {
    const uint64_t name = hash_mix(results->setup.seed, results->race);
    return atomic_exchange(&memory->races[name % RACE_MEMORY_SIZE], name) != name;
}

static void see_results(Witness *witness, const PlayState *state, Tally *tally) {
    for (uint32_t i = 0; i < state->results.count && state->has_results && state->entered; i++) {
        const Standing *standing = &state->results.standings[i];
        if (!standing->bot && standing->player == state->player && standing->seat == state->room.own_seat &&
            standing->end != END_NO_START) {
            /* One who comes back just as a race ends has flown none of it. */
            const bool has_flown = witness->has_prediction || state->run.tick > 0;
            tally->totals[TOTAL_RESULTS_CHECKED] += has_flown ? 1 : 0;
            tally->totals[TOTAL_MISMATCHES] += has_flown && !is_as_predicted(witness, standing) ? 1 : 0;
            tally->totals[TOTAL_RACES] += is_uncounted(witness->memory, &state->results) ? 1 : 0;
        }
    }
}

static void see_board(Witness *witness, const PlayState *state, Micros now, Tally *tally) {
    end_wait(&witness->board, now, &tally->delays[DELAY_BOARD]);
    if (state->board.query.scope != SCOPE_FRIENDS) {
        tally->totals[TOTAL_BOARDS]++;
        tally->totals[TOTAL_BOARD_ENTRIES] += state->board.players;
    }
}

static void see_failure(Witness *witness, const PlayState *state, Tally *tally) {
    witness->join.open = false;
    if (state->dismissal != REFUSAL_OTHER) {
        tally_refusal(tally, state->dismissal);
    } else {
        tally->totals[TOTAL_GAVE_UP]++;
    }
}

void witness_event(Witness *witness, const PlayState *state, const PlayEvent *event, Micros now, Tally *tally) {
    switch (event->kind) {
    case PLAY_EVENT_STATUS:
        if (state->status == PLAY_FAILED) {
            see_failure(witness, state, tally);
        }
        break;
    case PLAY_EVENT_REFUSED:
        tally_refusal(tally, event->reason);
        witness->refused_room = !state->in_room && !state->joining;
        witness->board.open = witness->board.open && event->reason != REFUSAL_STORE_BUSY;
        break;
    case PLAY_EVENT_JOINED:
        witness->refused_room = false;
        see_join(witness, now, tally);
        break;
    case PLAY_EVENT_RACE:
        witness->has_prediction = false;
        break;
    case PLAY_EVENT_RUN:
        see_end(witness, state, now, tally);
        break;
    case PLAY_EVENT_SAVED:
        see_receipt(witness, &event->receipt, now, tally);
        break;
    case PLAY_EVENT_RESULTS:
        see_results(witness, state, tally);
        break;
    case PLAY_EVENT_BOARD:
        see_board(witness, state, now, tally);
        break;
    default:
        break;
    }
}

void witness_turn(Witness *witness, const PlayState *state, Tally *tally) {
    const PlayStats *stats = &state->stats;
    const PlayStats *counted = &witness->counted;
    uint64_t *totals = tally->totals;
    totals[TOTAL_FLAPS] += stats->flaps - counted->flaps;
    totals[TOTAL_CORRECTIONS] += stats->corrections - counted->corrections;
    totals[TOTAL_DISCONNECTS] += stats->disconnects - counted->disconnects;

    totals[TOTAL_RACING_MICROS] += (uint64_t)(stats->racing_time - counted->racing_time);
    totals[TOTAL_RACING_SNAPSHOTS] += stats->racing_snapshots - counted->racing_snapshots;
    totals[TOTAL_RACING_INPUTS] += stats->racing_inputs - counted->racing_inputs;
    totals[TOTAL_RACING_BYTES_DOWN] += stats->racing_bytes_down - counted->racing_bytes_down;
    totals[TOTAL_RACING_BYTES_UP] += stats->racing_bytes_up - counted->racing_bytes_up;
    witness->counted = *stats;
}

Micros witness_waited(const Witness *witness, Micros now) {
    const Wait *waits[] = {&witness->join, &witness->board};
    Micros least = witness->awaited_count > 0 ? now - witness->awaited[witness->awaited_count - 1].since : INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        if (waits[i]->open && now - waits[i]->since < least) {
            least = now - waits[i]->since;
        }
    }
    return least;
}

uint32_t witness_count_unsaved(const Witness *witness, Micros ended_by) {
    uint32_t count = 0;
    while (count < witness->awaited_count && witness->awaited[count].since <= ended_by) {
        count++;
    }
    return count;
}
