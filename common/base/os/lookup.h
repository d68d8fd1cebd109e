/* A DNS look-up on a thread of its own, so that no frame waits for it. */
#pragma once

#include "common/base/os/address.h"

typedef struct Lookup Lookup;

typedef enum {
    LOOKUP_PENDING,
    LOOKUP_FOUND,
    LOOKUP_FAILED,
} LookupState;

/* A numeric address is found at once, with no thread. */
Lookup *lookup_start(const Endpoint *endpoint);
LookupState lookup_poll(const Lookup *lookup, AddressList *addresses, Error *error);

/* Does not wait: a look-up that is still pending finishes and frees itself. */
void lookup_destroy(Lookup *lookup);
