#include "client/load/client_group.h"

#include <stdlib.h>
#include <string.h>

#include "client/load/meter.h"
#include "common/base/memory.h"

#define PASS_TIME (SECONDS(1) / PASSES_PER_SECOND)

enum {
    BEATS_PER_SECOND = 20, /* one for each input */
    /* A spoiled link holds datagrams until its client's next turn, which would add up to a beat each way. */
    IMPAIRED_BEATS_PER_SECOND = 60,
    /* A client that waits glances again after this part of its wait so far, which bounds both the error and the cost.
     */
    GLANCE_DIVISOR = 16,
};

/* Passes are numbered from the start of the run. These are apart from the members so that a pass reads little. */
typedef struct {
    int64_t turn;
    int64_t beat;
} Due;

struct Flock {
    FlockDef def;
    Commons commons;
    Meter meter;
    uint32_t count;
    Member *members;
    Due *dues;
    Party *parties;
};

static Micros time_of(const Flock *flock, int64_t pass) {
    return flock->def.began + (SECONDS(pass) + PASSES_PER_SECOND - 1) / PASSES_PER_SECOND;
}

static int64_t pass_at(const Flock *flock, Micros time) {
    return (time - flock->def.began) * PASSES_PER_SECOND / SECONDS(1);
}

static int64_t first_pass_from(const Flock *flock, Micros time) {
    return time > flock->def.began ? pass_at(flock, time - 1) + 1 : 0;
}

static Micros read_clock(const Flock *flock) {
    return flock->def.read_clock(flock->def.clock_context);
}

Flock *flock_create(const FlockDef *def) {
    Flock *flock = memory_new(1, sizeof *flock);
    flock->def = *def;
    flock->commons.plan = def->plan;
    flock->commons.server = def->server;
    flock->meter = meter_new(def->network, &flock->commons.tally);
    flock->commons.network = &flock->meter.network;
    flock->commons.races = def->races;
    flock->commons.log = def->log;
    const uint32_t clients = def->plan->clients;
    flock->members = memory_new(clients, sizeof *flock->members);
    flock->dues = memory_new(clients, sizeof *flock->dues);
    flock->parties = memory_new(clients, sizeof *flock->parties);
    for (uint32_t i = 0; i < clients; i++) {
        const Role *role = &def->roles[i];
        if (role->party % def->shares == def->share) {
            Member *member = &flock->members[flock->count];
            member_init(member, def->plan, i, role, &flock->parties[role->party], def->began);
            flock->dues[flock->count++].turn = first_pass_from(flock, member->changes_at);
        }
    }
    return flock;
}

void flock_destroy(Flock *flock) {
    for (uint32_t i = 0; i < flock->count; i++) {
        member_free(&flock->members[i]);
    }
    free(flock->members);
    free(flock->dues);
    free(flock->parties);
    free(flock);
}

static int64_t passes_per_beat(const Member *member) {
    return PASSES_PER_SECOND / (member->role.impaired ? IMPAIRED_BEATS_PER_SECOND : BEATS_PER_SECOND);
}

/* Returns how long it took. */
static Micros arrive(Flock *flock, uint32_t index) {
    Member *member = &flock->members[index];
    const Micros now = read_clock(flock);
    member_arrive(member, &flock->commons, now);
    const int64_t period = passes_per_beat(member);
    const int64_t pass = pass_at(flock, now);
    flock->dues[index] = (Due){.turn = pass + 1, .beat = (pass / period + 1) * period + index % period};
    return read_clock(flock) - now;
}

static int64_t next_turn(const Flock *flock, const Member *member, int64_t beat, Micros now) {
    if (member->play == NULL) {
        return first_pass_from(flock, member->changes_at);
    }
    const Micros waited = member->probe != NULL ? 0 : witness_waited(&member->witness, now);
    const int64_t glance = pass_at(flock, now) + 1 + waited / GLANCE_DIVISOR / PASS_TIME;
    return glance < beat ? glance : beat;
}

static void take_turn(Flock *flock, uint32_t index) {
    Member *member = &flock->members[index];
    Due *due = &flock->dues[index];
    const Micros now = read_clock(flock);
    if (member->witness.join.open && now > time_of(flock, due->turn)) {
        member->witness.held_up += now - time_of(flock, due->turn);
    }
    /* Beats that were missed altogether count too, or a long stall would look like one late turn. */
    for (; time_of(flock, due->beat) <= now; due->beat += passes_per_beat(member)) {
        if (play_state(member->play)->has_race) {
            spread_add(&flock->commons.tally.delays[DELAY_LATENESS], now - time_of(flock, due->beat));
        }
    }
    member_turn(member, &flock->commons, now);
    due->turn = next_turn(flock, member, due->beat, now);
}

Micros flock_pass(Flock *flock) {
    const int64_t pass = pass_at(flock, read_clock(flock));
    /* A crowd arrives as fast as its keys can be made, but those already in get their turns meanwhile. */
    Micros spent_on_arrivals = 0;
    for (uint32_t i = 0; i < flock->count; i++) {
        if (flock->dues[i].turn > pass) {
            continue;
        }
        if (flock->members[i].play == NULL && spent_on_arrivals < PASS_TIME) {
            spent_on_arrivals += arrive(flock, i);
        }
        if (flock->members[i].play != NULL) {
            take_turn(flock, i);
        }
    }
    return time_of(flock, pass + 1);
}

bool flock_take_tally(Flock *flock, Tally *tally) {
    *tally = flock->commons.tally;
    memset(&flock->commons.tally, 0, sizeof *tally);
    const Micros now = read_clock(flock);
    bool any_left = false;
    for (uint32_t i = 0; i < flock->count; i++) {
        member_count_head(&flock->members[i], now, tally);
        any_left = any_left || !member_is_lost(&flock->members[i]);
    }
    return any_left;
}
