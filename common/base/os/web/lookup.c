/* A page reaches servers by their URLs, so one address stands in for every name. */
#include "common/base/os/lookup.h"

#include <stdlib.h>

#include "common/base/memory.h"

struct Lookup {
    uint16_t port;
};

Lookup *lookup_start(const Endpoint *endpoint) {
    Lookup *lookup = memory_new(1, sizeof *lookup);
    lookup->port = endpoint->port;
    return lookup;
}

LookupState lookup_poll(const Lookup *lookup, AddressList *addresses, Error *error) {
    (void)error;
    *addresses = (AddressList){1, {{IP_LOOPBACK, lookup->port}}};
    return LOOKUP_FOUND;
}

void lookup_destroy(Lookup *lookup) {
    free(lookup);
}
