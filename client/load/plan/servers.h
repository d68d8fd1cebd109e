/* A list of servers, typed as "one.example.org,two.example.org:5000". */
#pragma once

#include "common/base/os/address.h"

enum {
    MAX_SERVERS = 64,
};

typedef struct {
    uint32_t count;
    Endpoint items[MAX_SERVERS];
} Servers;

/* Both fit an OPTION_CUSTOM row. The second reads addresses of metrics, which may be whole links. */
bool servers_parse(const char *text, void *field, Error *error);
bool servers_parse_metrics(const char *text, void *field, Error *error);

/* Puts an IP address in place of each name: once, and not in each of thousands of clients. */
bool servers_resolve(Servers *servers, Error *error);

/* For addresses of metrics, once they are resolved. */
bool servers_check_distinct(const Servers *servers, Error *error);
