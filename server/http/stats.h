/* An HTTP server's figures. Its thread counts them, and any may read them. */
#pragma once

#include <stdatomic.h>

#include "common/base/time.h"

enum {
    HTTP_STATUS_CLASSES = 5,
};

typedef struct {
    _Atomic int32_t connections;                     /* open now, those that became WebSockets included */
    _Atomic uint64_t responses[HTTP_STATUS_CLASSES]; /* 1xx to 5xx */
    _Atomic uint64_t body_bytes;
    _Atomic Micros answer_time; /* of them all, until each was ready to be sent */
} HttpStats;
