/* The messages of the fleet's directory. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/shards/directory/node_directory.h"

/* Each node reports this often, and the service sends its view as often. */
#define REPORT_INTERVAL MILLISECONDS(500)
/* After this long with neither, the other side is taken to be away. */
#define DIRECTORY_SILENCE SECONDS(2)

enum {
    MAX_REPORT_CHANGES = 4096,
};

/* These numbers are in the envelope. */
typedef enum {
    /* From a node. */
    DIRECTORY_REPORT,
    DIRECTORY_QUERY,
    DIRECTORY_FAREWELL,
    /* From the service. */
    DIRECTORY_VIEW,
    DIRECTORY_ANSWER,
    DIRECTORY_LIST_ALL, /* a report was lost, or the service is new */
    DIRECTORY_KIND_COUNT,
} DirectoryKind;

/* A node's heartbeat. */
typedef struct {
    NodeInfo node;
    Presence racers;
    uint32_t sequence; /* 0 begins its lists afresh, and each later report has the next */
    uint32_t count;
    DirectoryChange changes[MAX_REPORT_CHANGES];
} NodeReport;

/* Too large for a stack. */
typedef struct {
    DirectoryKind kind;
    union {
        NodeReport report;
        DirectoryQuery query;
        FleetView view;
        DirectoryAnswer answer;
    };
} DirectoryMessage;

/* Into FLEET_MAX_BODY bytes. Returns the size, or 0 if a field is out of its range. */
size_t directory_encode(DirectoryMessage *message, uint8_t *out);
/* False unless the body is a whole message of that kind, with every field in its range. */
bool directory_decode(uint8_t kind, Bytes body, DirectoryMessage *message);

/* Where one part makes its messages and reads those of others. */
typedef struct {
    Fleet *fleet;
    DirectoryMessage in;
    DirectoryMessage out;
    uint8_t body[FLEET_MAX_BODY];
} DirectoryPort;

/* Sends `out` as that kind. */
void directory_send(DirectoryPort *port, NodeId to, DirectoryKind kind);
