#include "common/base/os/lookup.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

struct Lookup {
    Endpoint endpoint;
    Address address;
    Error error;
    _Atomic LookupState state; /* publishes `address` and `error` */
    atomic_uint owners;
};

static void resolve(void *context) {
    Lookup *lookup = context;
    const bool found = endpoint_resolve(&lookup->endpoint, &lookup->address, &lookup->error);
    lookup->state = found ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_destroy(lookup);
}

Lookup *lookup_start(const Endpoint *endpoint) {
    Lookup *lookup = memory_new(1, sizeof *lookup);
    lookup->endpoint = *endpoint;
    lookup->address.port = endpoint->port;
    const bool dotted = ip_parse(endpoint->host, &lookup->address.ip);
    lookup->state = dotted ? LOOKUP_FOUND : LOOKUP_PENDING;
    lookup->owners = dotted ? 1U : 2U;
    if (!dotted) {
        thread_detach(thread_start(resolve, lookup));
    }
    return lookup;
}

LookupState lookup_poll(const Lookup *lookup, Address *address, Error *error) {
    const LookupState state = lookup->state;
    if (state == LOOKUP_FOUND) {
        *address = lookup->address;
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
