#include "client/load/clients/load_threads.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "client/load/clients/client_group.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/net/websocket/gateway_client.h"

typedef struct {
    LoadThreads *threads;
    GatewayClient websockets[MAX_SERVERS];
    Route routes[TRANSPORT_COUNT][MAX_SERVERS];
    ClientGroup *group;
    Thread *thread;
    atomic_bool asked; /* for a tally. The two fields below are the asker's once this is false again */
    Breakdown breakdown;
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
            self->any_left = client_group_take_tally(self->group, &self->breakdown);
            monitor_lock(self->threads->answered);
            self->asked = false;
            monitor_notify(self->threads->answered);
            monitor_unlock(self->threads->answered);
        }
        clock_sleep_until(next_pass);
    }
    client_group_destroy(self->group);
}

static void lay_routes(LoadThread *self, const Servers servers[TRANSPORT_COUNT]) {
    for (uint32_t i = 0; i < servers[TRANSPORT_UDP].count; i++) {
        const Endpoint *gateway = &servers[TRANSPORT_WEBSOCKET].items[i];
        self->websockets[i] = gateway_client_new(gateway->port, entropy_from_system());
        self->routes[TRANSPORT_WEBSOCKET][i] = (Route){*gateway, &self->websockets[i].network};
        self->routes[TRANSPORT_UDP][i] = (Route){servers[TRANSPORT_UDP].items[i], &self->threads->udp};
    }
}

LoadThreads *load_threads_start(const Plan *plan, uint32_t count, const Servers servers[TRANSPORT_COUNT], Log *log,
                                Micros began) {
    LoadThreads *threads = memory_new(1, sizeof *threads);
    threads->udp = network_udp();
    threads->answered = monitor_create();
    threads->count = count;
    threads->each = memory_new(count, sizeof *threads->each);
    Role *roles = plan_roles(plan);
    for (uint32_t i = 0; i < count; i++) {
        LoadThread *self = &threads->each[i];
        self->threads = threads;
        lay_routes(self, servers);
        self->group = client_group_create(
            &(ClientGroupDef){.plan = plan,
                              .roles = roles,
                              .share = i,
                              .shares = count,
                              .routes = {self->routes[TRANSPORT_UDP], self->routes[TRANSPORT_WEBSOCKET]},
                              .races = &threads->races,
                              .log = log,
                              .read_clock = read_machine_clock,
                              .began = began});
        self->thread = thread_start(work, self);
    }
    free(roles);
    return threads;
}

bool load_threads_take_tally(LoadThreads *threads, Breakdown *breakdown) {
    for (uint32_t i = 0; i < threads->count; i++) {
        threads->each[i].asked = true;
    }
    memset(breakdown, 0, sizeof *breakdown);
    bool any_left = false;
    for (LoadThread *self = threads->each; self < threads->each + threads->count; self++) {
        monitor_lock(threads->answered);
        while (self->asked) {
            monitor_wait(threads->answered, SECONDS(1));
        }
        monitor_unlock(threads->answered);
        breakdown_merge(breakdown, &self->breakdown);
        memset(&self->breakdown, 0, sizeof self->breakdown);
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
