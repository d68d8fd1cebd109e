#include "client/load/load_threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/client_group.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/net/websocket/gateway_client.h"

typedef struct {
    LoadThreads *threads;
    GatewayClient websockets;
    ClientGroup *group;
    Thread *thread;
    atomic_bool asked; /* for a tally. The two fields below are the asker's once this is false again */
    Tally tally;
    bool any_left;
} LoadThread;

struct LoadThreads {
    Network udp;
    RaceMemory races;
    Monitor *answered;
    atomic_bool stopping;
    uint32_t count;
    LoadThread *each;
};

static Micros read_machine_clock(void *context) {
    (void)context;
    return clock_now();
}

static void work(void *context) {
    LoadThread *self = context;
    while (!self->threads->stopping) {
        const Micros next_pass = client_group_pass(self->group);
        if (self->asked) {
            self->any_left = client_group_take_tally(self->group, &self->tally);
            monitor_lock(self->threads->answered);
            self->asked = false;
            monitor_notify(self->threads->answered);
            monitor_unlock(self->threads->answered);
        }
        clock_sleep_until(next_pass);
    }
    client_group_destroy(self->group);
}

LoadThreads *load_threads_start(const Plan *plan, uint32_t count, const Endpoint *server, Log *log, Micros began) {
    LoadThreads *threads = memory_new(1, sizeof *threads);
    threads->udp = network_udp();
    threads->answered = monitor_create();
    threads->count = count;
    threads->each = memory_new(count, sizeof *threads->each);
    Role *roles = plan_roles(plan);
    for (uint32_t i = 0; i < count; i++) {
        LoadThread *self = &threads->each[i];
        self->threads = threads;
        self->websockets = gateway_client_new(server->port, entropy_from_system());
        Network *network = plan->transport == TRANSPORT_WEBSOCKET ? &self->websockets.network : &threads->udp;
        self->group = client_group_create(&(ClientGroupDef){.plan = plan,
                                                            .roles = roles,
                                                            .share = i,
                                                            .shares = count,
                                                            .server = *server,
                                                            .network = network,
                                                            .races = &threads->races,
                                                            .log = log,
                                                            .read_clock = read_machine_clock,
                                                            .began = began});
        self->thread = thread_start(work, self);
    }
    free(roles);
    return threads;
}

bool load_threads_take_tally(LoadThreads *threads, Tally *tally) {
    for (uint32_t i = 0; i < threads->count; i++) {
        threads->each[i].asked = true;
    }
    memset(tally, 0, sizeof *tally);
    bool any_left = false;
    for (const LoadThread *self = threads->each; self < threads->each + threads->count; self++) {
        monitor_lock(threads->answered);
        while (self->asked) {
            monitor_wait(threads->answered, SECONDS(1));
        }
        monitor_unlock(threads->answered);
        tally_merge(tally, &self->tally);
        any_left = any_left || self->any_left;
    }
    return any_left;
}

void load_threads_stop(LoadThreads *threads) {
    threads->stopping = true;
    for (uint32_t i = 0; i < threads->count; i++) {
        thread_join(threads->each[i].thread);
    }
    monitor_destroy(threads->answered);
    free(threads->each);
    free(threads);
}
