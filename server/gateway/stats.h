/* The gateway's figures. Any thread may count and read them. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "server/http/stats.h"

/* Why a WebSocket was refused or dropped, with its name in the metrics. */
#define GATEWAY_DROPS(X)                      \
    X(DROPPED_FULL, "full")                   \
    X(DROPPED_ADDRESS_LIMIT, "address_limit") \
    X(DROPPED_FOREIGN_PAGE, "foreign_page")   \
    X(DROPPED_MALFORMED, "malformed")         \
    X(DROPPED_OVERSIZED, "oversized")         \
    X(DROPPED_TOO_FAST, "too_fast")           \
    X(DROPPED_TOO_SLOW, "too_slow")           \
    X(DROPPED_SILENT, "silent")

#define AS_DROP(constant, name) constant,

typedef enum {
    GATEWAY_DROPS(AS_DROP) DROP_COUNT,
} GatewayDrop;

typedef struct {
    _Atomic uint32_t open;      /* WebSockets */
    _Atomic uint32_t most_open; /* 0 unless it is listening */
    _Atomic bool failed;        /* to listen, where it was meant to */
    _Atomic uint64_t opened;
    _Atomic uint64_t pages; /* times that index.html was served */
    _Atomic uint64_t drops[DROP_COUNT];
    HttpStats http;
} GatewayStats;
