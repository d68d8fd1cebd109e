#include "client/hosting/router/port_forwarder.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

#define LONGEST_FAREWELL SECONDS(2)

enum {
    DEFAULT_LEASE_SECONDS = 20 * 60,
    RENEWALS_PER_LEASE = 4,
    RETRIES_PER_LEASE = 40,
};

/* The thread may outlive its owner, stuck on a dead router, so whichever of them is last frees this. */
struct PortForwarder {
    Mapping mapping; /* the thread's alone; the rest is under the monitor */
    Monitor *monitor;
    uint32_t owners;
    bool wanted;
    bool closing;
    bool owes_removal; /* the router has a forward of ours, or is being asked for one */
    Micros asked_at;
    Micros next_attempt;
    MappingStatus status;
};

static void unlock_and_disown(PortForwarder *forwarder) {
    const bool last = --forwarder->owners == 0;
    monitor_notify(forwarder->monitor);
    monitor_unlock(forwarder->monitor);
    if (last) {
        monitor_destroy(forwarder->monitor);
        free(forwarder);
    }
}

/* These three are entered and left with the lock, and give it up while they talk to the router. */
static bool find_router(PortForwarder *forwarder) {
    monitor_unlock(forwarder->monitor);
    const bool found = mapping_find_router(&forwarder->mapping);
    monitor_lock(forwarder->monitor);
    return found;
}

static MappingStatus claim(PortForwarder *forwarder) {
    forwarder->owes_removal = true;
    monitor_unlock(forwarder->monitor);
    const MappingStatus status = mapping_claim(&forwarder->mapping);
    monitor_lock(forwarder->monitor);
    forwarder->owes_removal = forwarder->mapping.udp.held || forwarder->mapping.tcp.held;
    monitor_notify(forwarder->monitor);
    return status;
}

static void release(PortForwarder *forwarder) {
    monitor_unlock(forwarder->monitor);
    mapping_release(&forwarder->mapping);
    monitor_lock(forwarder->monitor);
    forwarder->owes_removal = false;
    monitor_notify(forwarder->monitor);
}

static void attempt(PortForwarder *forwarder) {
    MappingStatus status = {.state = MAPPING_NO_ROUTER};
    if (forwarder->status.outer.port != 0) {
        status = claim(forwarder);
    }
    /* A router that has restarted may listen elsewhere, so a failed renewal is no verdict yet. */
    if (status.outer.port == 0 && forwarder->wanted && find_router(forwarder) && forwarder->wanted) {
        status = claim(forwarder);
    }
    const Micros lease = SECONDS(forwarder->mapping.lease_seconds);
    if (forwarder->wanted) {
        forwarder->status = status;
        forwarder->next_attempt =
            clock_now() + lease / (status.outer.port != 0 ? RENEWALS_PER_LEASE : RETRIES_PER_LEASE);
    }
}

static void run(void *context) {
    PortForwarder *forwarder = context;
    monitor_lock(forwarder->monitor);
    while (!forwarder->closing || forwarder->mapping.igd != NULL) {
        const Micros wait = forwarder->wanted ? forwarder->next_attempt - clock_now() : SECONDS(DEFAULT_LEASE_SECONDS);
        if (!forwarder->wanted && forwarder->mapping.igd != NULL) {
            release(forwarder);
        } else if (wait <= 0) {
            attempt(forwarder);
        } else {
            monitor_wait(forwarder->monitor, wait);
        }
    }
    unlock_and_disown(forwarder);
}

PortForwarder *port_forwarder_create(PortForwarderDef def) {
    PortForwarder *forwarder = memory_new(1, sizeof *forwarder);
    forwarder->mapping.udp.forward = (Forward){.inner_port = def.port};
    forwarder->mapping.tcp.forward = (Forward){.inner_port = def.tcp_too ? def.port : 0, .tcp = true};
    forwarder->mapping.lease_seconds = def.lease_seconds != 0 ? def.lease_seconds : DEFAULT_LEASE_SECONDS;
    forwarder->monitor = monitor_create();
    forwarder->owners = 2;
    thread_detach(thread_start(run, forwarder));
    return forwarder;
}

void port_forwarder_destroy(PortForwarder *forwarder) {
    if (forwarder == NULL) {
        return;
    }
    monitor_lock(forwarder->monitor);
    forwarder->wanted = false;
    forwarder->closing = true;
    monitor_notify(forwarder->monitor);
    const Micros deadline = clock_now() + LONGEST_FAREWELL;
    for (Micros left = LONGEST_FAREWELL; forwarder->owes_removal && left > 0; left = deadline - clock_now()) {
        monitor_wait(forwarder->monitor, left);
    }
    unlock_and_disown(forwarder);
}

void port_forwarder_want(PortForwarder *forwarder, bool wanted, Micros now) {
    monitor_lock(forwarder->monitor);
    if (wanted != forwarder->wanted) {
        forwarder->wanted = wanted;
        forwarder->asked_at = now;
        forwarder->next_attempt = 0;
        forwarder->status = (MappingStatus){.state = wanted ? MAPPING_ASKING : MAPPING_OFF};
        monitor_notify(forwarder->monitor);
    }
    monitor_unlock(forwarder->monitor);
}

MappingStatus port_forwarder_status(PortForwarder *forwarder, Micros now) {
    monitor_lock(forwarder->monitor);
    MappingStatus status = forwarder->status;
    if (status.state == MAPPING_ASKING && now - forwarder->asked_at > FORWARDER_PATIENCE) {
        status.state = MAPPING_NO_ANSWER;
    }
    monitor_unlock(forwarder->monitor);
    return status;
}
