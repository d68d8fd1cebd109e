/* What a game node tells the records service about itself, for operators and visitors to see. */
#pragma once

#include "common/base/bytes.h"
#include "common/wire/stream.h"

enum {
    NODE_REPORT_MAX_SIZE = 512,
};

typedef struct {
    char version[32];
    char address[272]; /* where players reach it */
    uint32_t players;
    uint32_t rooms;
    uint32_t outbox; /* saves that wait for a receipt */
    uint64_t races;  /* since it started */
    bool draining;
} NodeReport;

size_t node_report_encode(NodeReport report, uint8_t out[NODE_REPORT_MAX_SIZE]);
bool node_report_decode(Bytes bytes, NodeReport *report);
