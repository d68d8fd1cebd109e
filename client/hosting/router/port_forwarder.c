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
struct Porter {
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

static void unlock_and_disown(Porter *porter) {
    const bool last = --porter->owners == 0;
    monitor_notify(porter->monitor);
    monitor_unlock(porter->monitor);
    if (last) {
        monitor_destroy(porter->monitor);
        free(porter);
    }
}

/* These three are entered and left with the lock, and give it up while they talk to the router. */
static bool find_router(Porter *porter) {
    monitor_unlock(porter->monitor);
    const bool found = mapping_find_router(&porter->mapping);
    monitor_lock(porter->monitor);
    return found;
}

static MappingStatus claim(Porter *porter) {
    porter->owes_removal = true;
    monitor_unlock(porter->monitor);
    const MappingStatus status = mapping_claim(&porter->mapping);
    monitor_lock(porter->monitor);
    porter->owes_removal = porter->mapping.held;
    monitor_notify(porter->monitor);
    return status;
}

static void release(Porter *porter) {
    monitor_unlock(porter->monitor);
    mapping_release(&porter->mapping);
    monitor_lock(porter->monitor);
    porter->owes_removal = false;
    monitor_notify(porter->monitor);
}

static void attempt(Porter *porter) {
    MappingStatus status = {.state = MAPPING_NO_ROUTER};
    if (porter->status.outer.port != 0) {
        status = claim(porter);
    }
    /* A router that has restarted may listen elsewhere, so a failed renewal is no verdict yet. */
    if (status.outer.port == 0 && porter->wanted && find_router(porter) && porter->wanted) {
        status = claim(porter);
    }
    const Micros lease = SECONDS(porter->mapping.lease_seconds);
    if (porter->wanted) {
        porter->status = status;
        porter->next_attempt = clock_now() + lease / (status.outer.port != 0 ? RENEWALS_PER_LEASE : RETRIES_PER_LEASE);
    }
}

static void run(void *context) {
    Porter *porter = context;
    monitor_lock(porter->monitor);
    while (!porter->closing || porter->mapping.gateway != NULL) {
        const Micros wait = porter->wanted ? porter->next_attempt - clock_now() : SECONDS(DEFAULT_LEASE_SECONDS);
        if (!porter->wanted && porter->mapping.gateway != NULL) {
            release(porter);
        } else if (wait <= 0) {
            attempt(porter);
        } else {
            monitor_wait(porter->monitor, wait);
        }
    }
    unlock_and_disown(porter);
}

Porter *porter_create(PorterDef def) {
    Porter *porter = memory_new(1, sizeof *porter);
    porter->mapping.forward.inner_port = def.port;
    porter->mapping.lease_seconds = def.lease_seconds != 0 ? def.lease_seconds : DEFAULT_LEASE_SECONDS;
    porter->monitor = monitor_create();
    porter->owners = 2;
    thread_detach(thread_start(run, porter));
    return porter;
}

void porter_destroy(Porter *porter) {
    if (porter == NULL) {
        return;
    }
    monitor_lock(porter->monitor);
    porter->wanted = false;
    porter->closing = true;
    monitor_notify(porter->monitor);
    const Micros deadline = clock_now() + LONGEST_FAREWELL;
    for (Micros left = LONGEST_FAREWELL; porter->owes_removal && left > 0; left = deadline - clock_now()) {
        monitor_wait(porter->monitor, left);
    }
    unlock_and_disown(porter);
}

void porter_want(Porter *porter, bool wanted, Micros now) {
    monitor_lock(porter->monitor);
    if (wanted != porter->wanted) {
        porter->wanted = wanted;
        porter->asked_at = now;
        porter->next_attempt = 0;
        porter->status = (MappingStatus){.state = wanted ? MAPPING_ASKING : MAPPING_OFF};
        monitor_notify(porter->monitor);
    }
    monitor_unlock(porter->monitor);
}

MappingStatus porter_status(Porter *porter, Micros now) {
    monitor_lock(porter->monitor);
    MappingStatus status = porter->status;
    if (status.state == MAPPING_ASKING && now - porter->asked_at > PORTER_PATIENCE) {
        status.state = MAPPING_NO_ANSWER;
    }
    monitor_unlock(porter->monitor);
    return status;
}
