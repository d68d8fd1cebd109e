#include "common/base/os/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

struct Lookup {
    Endpoint endpoint;
    AddressList addresses;
    Error error;
    _Atomic LookupState state; /* publishes `addresses` and `error` */
    atomic_uint owners;
};

static void resolve(void *context) {
    Lookup *lookup = context;
    const bool found = endpoint_resolve(&lookup->endpoint, &lookup->addresses, &lookup->error);
    lookup->state = found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_destroy(lookup);
}

Lookup *lookup_start(const Endpoint *endpoint) {
    Lookup *lookup = memory_new(1, sizeof *lookup);
    lookup->endpoint = *endpoint;
    lookup->addresses = (AddressList){1, {{.port = endpoint->port}}};
    const bool numeric = ip_parse(endpoint->host, &lookup->addresses.items[0].ip);
    lookup->state = numeric ? LOOKUP_FOUND : LOOKUP_PENDING;
    lookup->owners = numeric ? 1U : 2U;
    if (!numeric) {
        thread_detach(thread_start(resolve, lookup));
    }
    return lookup;
}

LookupState lookup_poll(const Lookup *lookup, AddressList *addresses, Error *error) {
    const LookupState state = lookup->state;
    if (state == LOOKUP_FOUND) {
        *addresses = lookup->addresses;
        /* A server logs that it listens on any address, and people type what they read. */
        addresses->items[0].ip = ip_is_any(addresses->items[0].ip) ? IP_LOOPBACK : addresses->items[0].ip;
    } else if (state == LOOKUP_FAILED) {
        *error = lookup->error;
    }
    return state;
}

void lookup_destroy(Lookup *lookup) {
    if (lookup != NULL && atomic_fetch_sub(&lookup->owners, 1U) == 1) {
        free(lookup);
    }
}
