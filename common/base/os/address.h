/* Network addresses, as people type them and as sockets use them. ENet knows only IPv4. */
#pragma once

#include "common/base/error.h"

enum {
    DEFAULT_PORT = 4757,
    HOST_CAPACITY = 254,
};

#define IP_ANY UINT32_C(0)
#define IP_LOOPBACK UINT32_C(0x7F000001)

/* Both in the machine's byte order. */
typedef struct {
    uint32_t ip;
    uint16_t port;
} Address;

/* A host that has not been looked up yet. */
typedef struct {
    char host[HOST_CAPACITY];
    uint16_t port;
} Endpoint;

typedef struct {
    char text[HOST_CAPACITY + 6];
} AddressText;

/* A network such as 10.0.0.0/8. */
typedef struct {
    uint32_t ip;
    uint32_t mask;
} IpRange;

/* From how far away an address can be reached. */
typedef enum {
    SCOPE_NONE, /* it names no one machine */
    SCOPE_MACHINE,
    SCOPE_NETWORK,
    SCOPE_CARRIER, /* among a provider's customers, who share a public address; mesh VPNs borrow the range */
    SCOPE_INTERNET,
} IpScope;

bool address_equal(Address a, Address b);
AddressText address_format(Address address);

/* The dotted form alone. */
bool ip_parse(const char *text, uint32_t *ip);
AddressText ip_format(uint32_t ip);

IpScope ip_scope(uint32_t ip);
bool ip_is_loopback(uint32_t ip);

/* Of a range for networks behind a router, a carrier's included. */
bool ip_is_private(uint32_t ip);

/* Reads A.B.C.D or A.B.C.D/BITS. */
bool ip_range_parse(const char *text, IpRange *range, Error *error);
bool ip_range_contains(IpRange range, uint32_t ip);

/* Reads HOST or HOST:PORT, in any letter case and with stray white space. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);
bool endpoint_equal(const Endpoint *a, const Endpoint *b);
Endpoint endpoint_of(Address address);
AddressText endpoint_format(const Endpoint *endpoint);

/* Blocks for as long as DNS takes: see lookup.h for the form that does not. */
bool endpoint_resolve(const Endpoint *endpoint, Address *address, Error *error);
