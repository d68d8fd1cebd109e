#include "client/load/clients/client_group.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

#define PASS_TIME (SECONDS(1) / PASSES_PER_SECOND)

enum {
    /* At least. Then no press of an autopilot's is due before the turn that plans it. */
    BEATS_PER_SECOND = 6,
    /* A spoiled link holds datagrams until its client's next turn, which would add up to a beat each way. */
    IMPAIRED_BEATS_PER_SECOND = 60,
    /* A client that waits glances again after this part of its wait so far, which bounds both the error and the cost.
     */
    GLANCE_DIVISOR = 16,
};

/* Passes are numbered from the start of the run. These are apart from the clients so that a pass reads little. */
typedef struct {
    int64_t turn;
    int64_t beat;
} Due;

/* The clients that are in the same slices share a tally. */
typedef struct {
    Role role; /* of one of them */
    Tally tally;
} Cohort;

struct ClientGroup {
    ClientGroupDef def;
    GroupContext context;
    Cohort *cohorts[MODE_COUNT * TRANSPORT_COUNT * 2]; /* NULL where there is nobody */
    uint32_t count;
    LoadClient *clients;
    Due *dues;
    Party *parties;
};

static Micros time_of(const ClientGroup *group, int64_t pass) {
    return group->def.began + (SECONDS(pass) + PASSES_PER_SECOND - 1) / PASSES_PER_SECOND;
}

static int64_t pass_at(const ClientGroup *group, Micros time) {
    return (time - group->def.began) * PASSES_PER_SECOND / SECONDS(1);
}

static int64_t first_pass_from(const ClientGroup *group, Micros time) {
    if (time == NEVER) {
        return NEVER;
    }
    return time > group->def.began ? pass_at(group, time - 1) + 1 : 0;
}

static Micros read_clock(const ClientGroup *group) {
    return group->def.read_clock(group->def.clock_context);
}

static Tally *tally_for(ClientGroup *group, const Role *role) {
    Cohort **cohort = &group->cohorts[(role->settings.mode * TRANSPORT_COUNT + role->transport) * 2 + role->impaired];
    if (*cohort == NULL) {
        *cohort = memory_new(1, sizeof **cohort);
        (*cohort)->role = *role;
    }
    return &(*cohort)->tally;
}

ClientGroup *client_group_create(const ClientGroupDef *def) {
    ClientGroup *group = memory_new(1, sizeof *group);
    group->def = *def;
    group->context.plan = def->plan;
    group->context.stages = plan_stages(def->plan);
    group->context.began = def->began;
    group->context.races = def->races;
    group->context.log = def->log;
    const uint32_t clients = def->plan->clients;
    group->clients = memory_new(clients, sizeof *group->clients);
    group->dues = memory_new(clients, sizeof *group->dues);
    group->parties = memory_new(clients, sizeof *group->parties);
    for (uint32_t i = 0; i < clients; i++) {
        const Role *role = &def->roles[i];
        if (role->party % def->shares == def->share) {
            LoadClient *client = &group->clients[group->count];
            load_client_init(client, &group->context, i, role, &group->parties[role->party],
                             &def->routes[role->transport][role->server], tally_for(group, role));
            group->dues[group->count++].turn = first_pass_from(group, client->changes_at);
        }
    }
    return group;
}

void client_group_destroy(ClientGroup *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        load_client_free(&group->clients[i]);
    }
    for (size_t i = 0; i < COUNT_OF(group->cohorts); i++) {
        free(group->cohorts[i]);
    }
    free(group->clients);
    free(group->dues);
    free(group->parties);
    free(group);
}

static int64_t passes_per_beat(const ClientGroup *group, const LoadClient *client) {
    const Faults *faults = &group->def.plan->faults;
    const bool only_stalls = faults->stall > 0 && faults->ways[WAY_UP].delay + faults->ways[WAY_UP].jitter == 0;
    return PASSES_PER_SECOND / (client->role.impaired && !only_stalls ? IMPAIRED_BEATS_PER_SECOND : BEATS_PER_SECOND);
}

/* Returns how long it took. */
static Micros arrive(ClientGroup *group, uint32_t index) {
    LoadClient *client = &group->clients[index];
    const Micros now = read_clock(group);
    load_client_arrive(client, &group->context, now);
    const int64_t period = passes_per_beat(group, client);
    const int64_t pass = pass_at(group, now);
    group->dues[index] = (Due){.turn = pass + 1, .beat = (pass / period + 1) * period + index % period};
    return read_clock(group) - now;
}

static int64_t next_turn(const ClientGroup *group, const LoadClient *client, int64_t beat, Micros now) {
    if (client->play == NULL) {
        return first_pass_from(group, client->changes_at);
    }
    const Micros waited = client->probe != NULL ? 0 : observer_waited(&client->observer, now);
    const int64_t glance = pass_at(group, now) + 1 + waited / GLANCE_DIVISOR / PASS_TIME;
    return glance < beat ? glance : beat;
}

static void take_turn(ClientGroup *group, uint32_t index) {
    LoadClient *client = &group->clients[index];
    Due *due = &group->dues[index];
    const Micros now = read_clock(group);
    if (client->observer.join.open && now > time_of(group, due->turn)) {
        client->observer.held_up += now - time_of(group, due->turn);
    }
    /* Beats that were missed altogether count too, or a long stall would look like one late turn. */
    for (; time_of(group, due->beat) <= now; due->beat += passes_per_beat(group, client)) {
        if (play_state(client->play)->has_race) {
            latency_add(&client->tally->delays[DELAY_LATENESS], now - time_of(group, due->beat));
        }
    }
    load_client_turn(client, &group->context, now);
    if (client->play != NULL) {
        const int64_t input = first_pass_from(group, play_next_input_at(client->play));
        const int64_t latest = pass_at(group, now) + passes_per_beat(group, client);
        due->beat = input < latest ? input : latest;
    }
    due->turn = next_turn(group, client, due->beat, now);
}

Micros client_group_pass(ClientGroup *group) {
    const int64_t pass = pass_at(group, read_clock(group));
    /* A crowd arrives as fast as its keys can be made, but those already in get their turns meanwhile. */
    Micros spent_on_arrivals = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        if (group->dues[i].turn > pass) {
            continue;
        }
        if (group->clients[i].play == NULL && spent_on_arrivals < PASS_TIME) {
            spent_on_arrivals += arrive(group, i);
        }
        if (group->clients[i].play != NULL) {
            take_turn(group, i);
        }
    }
    return time_of(group, pass + 1);
}

bool client_group_take_tally(ClientGroup *group, Breakdown *breakdown) {
    const Micros now = read_clock(group);
    bool any_left = false;
    for (uint32_t i = 0; i < group->count; i++) {
        load_client_count_head(&group->clients[i], now);
        any_left = any_left || !load_client_is_lost(&group->clients[i]);
    }
    for (size_t i = 0; i < COUNT_OF(group->cohorts); i++) {
        Cohort *cohort = group->cohorts[i];
        if (cohort != NULL) {
            breakdown_add(breakdown, &cohort->role, &cohort->tally);
            memset(&cohort->tally, 0, sizeof cohort->tally);
        }
    }
    return any_left;
}
