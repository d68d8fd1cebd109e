/* Network addresses of either family, as people type them and as sockets use them. */
#pragma once

#include "common/base/error.h"

enum {
    DEFAULT_PORT = 4757,
    HOST_CAPACITY = 254,
};

/* Other folders may copy or store the bytes, but only this one reads them. IPv4 is held as ::ffff:a.b.c.d. */
typedef struct {
    uint8_t bytes[16];
} Ip;

#define IPV4_BYTES(a, b, c, d) \
    { [10] = 0xFF, 0xFF, a, b, c, d }
#define IPV4(a, b, c, d) ((Ip){IPV4_BYTES(a, b, c, d)})
#define IP_ANY ((Ip){{0}}) /* of both families */
#define IP_ANY_V4 IPV4(0, 0, 0, 0)
#define IP_LOOPBACK IPV4(127, 0, 0, 1)

typedef struct {
    Ip ip;
    uint16_t port;
} Address;

/* Those of one host, the likeliest first. */
typedef struct {
    uint32_t count;
    Address items[8];
} AddressList;

/* A host that has not been looked up yet. An IPv6 address has no brackets here. */
typedef struct {
    char host[HOST_CAPACITY];
    uint16_t port;
} Endpoint;

typedef struct {
    char text[HOST_CAPACITY + 8];
} AddressText;

/* A network such as 10.0.0.0/8. */
typedef struct {
    Ip ip;
    uint32_t bits; /* of all 128 */
} IpRange;

/* From how far away an address can be reached. */
typedef enum {
    SCOPE_NONE, /* it names no one machine */
    SCOPE_MACHINE,
    SCOPE_NETWORK,
    SCOPE_CARRIER, /* among a provider's customers, who share a public address; mesh VPNs borrow the range */
    SCOPE_INTERNET,
} IpScope;

/* For a user of just one: the first IPv4 address, as that reaches most; or else the first. */
Address address_list_pick(const AddressList *list);

bool address_equal(Address a, Address b);
AddressText address_format(Address address);

/* The number's most significant byte comes first in the address. */
Ip ip_from_v4(uint32_t number);

bool ip_equal(Ip a, Ip b);
bool ip_is_v4(Ip ip);
bool ip_is_any(Ip ip);
IpScope ip_scope(Ip ip);
bool ip_is_loopback(Ip ip);

/* Of a range for networks behind a router, a carrier's included. */
bool ip_is_private(Ip ip);

/* All that one subscriber is given, and so what limits count as one address: an IPv4 address, or an IPv6 /64. */
IpRange ip_subscriber(Ip ip);

/* The same for every address of one subscriber. Its high bits are the best mixed. */
uint64_t ip_subscriber_hash(Ip ip, uint64_t salt);

IpRange ip_range_of(Ip ip, uint32_t bits);
Ip ip_range_last(IpRange range);
bool ip_range_contains(IpRange range, Ip ip);

/* As an address, or ADDRESS/BITS. */
bool ip_range_parse(const char *text, IpRange *range, Error *error);
AddressText ip_range_format(IpRange range);

/* Reads HOST, HOST:PORT or [IPV6]:PORT, in any letter case and with stray white space. */
bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error);
/* The same, for a text whose port, when it has none, is not DEFAULT_PORT. */
bool endpoint_parse_with_port(const char *text, uint16_t usual_port, Endpoint *endpoint, Error *error);
bool endpoint_equal(const Endpoint *a, const Endpoint *b);
Endpoint endpoint_of(Address address);
AddressText endpoint_format(const Endpoint *endpoint);

/* For links: the same, without the port if that is the default one. */
AddressText endpoint_format_short(const Endpoint *endpoint);

bool ip_parse(const char *text, Ip *ip);
AddressText ip_format(Ip ip);

/* Blocks for as long as DNS takes: see lookup.h. */
bool endpoint_resolve(const Endpoint *endpoint, AddressList *addresses, Error *error);
