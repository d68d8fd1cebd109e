/* Which key a server must prove. */
#pragma once

#include "common/model/key.h"

typedef struct {
    enum {
        TRUST_ANY_KEY,
        TRUST_FIRST_KEY, /* the one that it first shows is kept to */
        TRUST_THIS_KEY,
    } kind;
    PublicKey key;
} KeyTrust;
