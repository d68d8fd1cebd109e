#include "client/load/load_threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/client_group.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"

typedef struct {
    Crew *crew;
    Flock *flock;
    Thread *thread;
    atomic_bool asked; /* for a tally. The two fields below are the asker's once this is false again */
    Tally tally;
    bool any_left;
} Hand;

struct Crew {
    Network udp;
    RaceMemory races;
    Monitor *answered;
    atomic_bool stopping;
    uint32_t count;
    Hand *hands;
};

static Micros read_machine_clock(void *context) {
    (void)context;
    return clock_now();
}

static void work(void *context) {
    Hand *hand = context;
    while (!hand->crew->stopping) {
        const Micros next_pass = flock_pass(hand->flock);
        if (hand->asked) {
            hand->any_left = flock_take_tally(hand->flock, &hand->tally);
            monitor_lock(hand->crew->answered);
            hand->asked = false;
            monitor_notify(hand->crew->answered);
            monitor_unlock(hand->crew->answered);
        }
        clock_sleep_until(next_pass);
    }
    flock_destroy(hand->flock);
}

Crew *crew_start(const Plan *plan, uint32_t threads, const Endpoint *server, Log *log, Micros began) {
    Crew *crew = memory_new(1, sizeof *crew);
    crew->udp = network_udp();
    crew->answered = monitor_create();
    crew->count = threads;
    crew->hands = memory_new(threads, sizeof *crew->hands);
    Role *roles = plan_roles(plan);
    for (uint32_t i = 0; i < threads; i++) {
        Hand *hand = &crew->hands[i];
        hand->crew = crew;
        hand->flock = flock_create(&(FlockDef){.plan = plan,
                                               .roles = roles,
                                               .share = i,
                                               .shares = threads,
                                               .server = *server,
                                               .network = &crew->udp,
                                               .races = &crew->races,
                                               .log = log,
                                               .read_clock = read_machine_clock,
                                               .began = began});
        hand->thread = thread_start(work, hand);
    }
    free(roles);
    return crew;
}

bool crew_take_tally(Crew *crew, Tally *tally) {
    for (uint32_t i = 0; i < crew->count; i++) {
        crew->hands[i].asked = true;
    }
    memset(tally, 0, sizeof *tally);
    bool any_left = false;
    for (const Hand *hand = crew->hands; hand < crew->hands + crew->count; hand++) {
        monitor_lock(crew->answered);
        while (hand->asked) {
            monitor_wait(crew->answered, SECONDS(1));
        }
        monitor_unlock(crew->answered);
        tally_merge(tally, &hand->tally);
        any_left = any_left || hand->any_left;
    }
    return any_left;
}

void crew_stop(Crew *crew) {
    crew->stopping = true;
    for (uint32_t i = 0; i < crew->count; i++) {
        thread_join(crew->hands[i].thread);
    }
    monitor_destroy(crew->answered);
    free(crew->hands);
    free(crew);
}
