#include "common/base/os/address.h"

#include <ctype.h>
#include <string.h>

#include "common/base/bytes.h"
#include "common/base/memory.h"
#include "common/base/os/inet.h"

enum {
    V4_PREFIX_BITS = 96,
    ALL_BITS = 128,
};

Ip ip_from_v4(uint32_t number) {
    Ip ip = IP_ANY_V4;
    bytes_put(ip.bytes + 12, number, 4);
    return ip;
}

bool ip_equal(Ip a, Ip b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

bool ip_is_v4(Ip ip) {
    return memcmp(ip.bytes, IP_ANY_V4.bytes, V4_PREFIX_BITS / 8) == 0;
}

bool ip_is_any(Ip ip) {
    return ip_equal(ip, IP_ANY) || ip_equal(ip, IP_ANY_V4);
}

bool ip_parse(const char *text, Ip *ip) {
    Ip parsed = IP_ANY_V4;
    if (inet_pton(AF_INET, text, parsed.bytes + 12) != 1 && inet_pton(AF_INET6, text, parsed.bytes) != 1) {
        return false;
    }
    *ip = parsed;
    return true;
}

AddressText ip_format(Ip ip) {
    AddressText out;
    inet_ntop(ip_is_v4(ip) ? AF_INET : AF_INET6, ip.bytes + (ip_is_v4(ip) ? 12 : 0), out.text, sizeof out.text);
    return out;
}

Address address_list_pick(const AddressList *list) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (ip_is_v4(list->items[i].ip)) {
            return list->items[i];
        }
    }
    return list->items[0];
}

bool address_equal(Address a, Address b) {
    return a.port == b.port && ip_equal(a.ip, b.ip);
}

AddressText address_format(Address address) {
    const Endpoint endpoint = endpoint_of(address);
    return endpoint_format(&endpoint);
}

static Ip fill_from(Ip ip, uint32_t bits, uint8_t filling) {
    for (uint32_t i = bits / 8; i < sizeof ip.bytes; i++) {
        const uint32_t open = 0xFFU >> (i == bits / 8 ? bits % 8 : 0);
        ip.bytes[i] = (uint8_t)((ip.bytes[i] & ~open) | (filling & open));
    }
    return ip;
}

IpRange ip_range_of(Ip ip, uint32_t bits) {
    const uint32_t of_all = bits + (ip_is_v4(ip) ? V4_PREFIX_BITS : 0);
    return (IpRange){fill_from(ip, of_all, 0), of_all};
}

Ip ip_range_last(IpRange range) {
    return fill_from(range.ip, range.bits, 0xFF);
}

bool ip_range_contains(IpRange range, Ip ip) {
    return ip_is_v4(ip) == ip_is_v4(range.ip) && ip_equal(fill_from(ip, range.bits, 0), range.ip);
}

IpScope ip_scope(Ip ip) {
    static const struct {
        Ip ip;
        uint32_t bits;
        IpScope scope;
    } RANGES[] = {
        {{IPV4_BYTES(0, 0, 0, 0)}, 8, SCOPE_NONE},
        {{IPV4_BYTES(224, 0, 0, 0)}, 3, SCOPE_NONE}, /* multicast, reserved and broadcast */
        {{IPV4_BYTES(127, 0, 0, 0)}, 8, SCOPE_MACHINE},
        {{IPV4_BYTES(10, 0, 0, 0)}, 8, SCOPE_NETWORK},
        {{IPV4_BYTES(172, 16, 0, 0)}, 12, SCOPE_NETWORK},
        {{IPV4_BYTES(192, 168, 0, 0)}, 16, SCOPE_NETWORK},
        {{IPV4_BYTES(169, 254, 0, 0)}, 16, SCOPE_NETWORK}, /* self-assigned */
        {{IPV4_BYTES(100, 64, 0, 0)}, 10, SCOPE_CARRIER},
        {{IPV4_BYTES(192, 0, 0, 0)}, 29, SCOPE_CARRIER}, /* IPv4 carried over a provider's IPv6 */
        {{IPV4_BYTES(0, 0, 0, 0)}, 0, SCOPE_INTERNET},
        {{{[15] = 1}}, ALL_BITS, SCOPE_MACHINE},
        {{{0xFC}}, 7, SCOPE_NETWORK},
        {{{0xFE, 0x80}}, 10, SCOPE_NETWORK},
        {{{0x20}}, 3, SCOPE_INTERNET},
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (ip_range_contains(ip_range_of(RANGES[i].ip, RANGES[i].bits), ip)) {
            return RANGES[i].scope;
        }
    }
    return SCOPE_NONE;
}

bool ip_is_loopback(Ip ip) {
    return ip_scope(ip) == SCOPE_MACHINE;
}

bool ip_is_private(Ip ip) {
    const IpScope scope = ip_scope(ip);
    return scope == SCOPE_NETWORK || scope == SCOPE_CARRIER;
}

IpRange ip_subscriber(Ip ip) {
    return ip_range_of(ip, ip_is_v4(ip) ? 32 : 64);
}

uint64_t ip_subscriber_hash(Ip ip, uint64_t salt) {
    return bytes_get(ip.bytes + (ip_is_v4(ip) ? 8 : 0), 8) * (salt | 1U);
}

bool ip_range_parse(const char *text, IpRange *range, Error *error) {
    char clean[64];
    const bool fits = text_trim(clean, sizeof clean, text);
    char *slash = strchr(clean, '/');
    if (slash != NULL) {
        *slash = '\0';
    }
    Ip ip = IP_ANY;
    const bool is_ip = fits && ip_parse(clean, &ip);
    uint64_t bits = ip_is_v4(ip) ? 32 : ALL_BITS;
    if (!is_ip || (slash != NULL && !text_to_number(slash + 1, bits, &bits))) {
        return FAIL(error, "\"%.60s\" is not an address or range, such as 192.0.2.7, 192.0.2.0/24 or 2001:db8::/48.",
                    text);
    }
    *range = ip_range_of(ip, (uint32_t)bits);
    return true;
}

AddressText ip_range_format(IpRange range) {
    AddressText out = ip_format(range.ip);
    text_append(out.text, sizeof out.text, "/%u", range.bits - (ip_is_v4(range.ip) ? V4_PREFIX_BITS : 0));
    return out;
}

static bool tidy_host(char host[HOST_CAPACITY], Error *error) {
    Ip ip;
    if (ip_parse(host, &ip)) {
        return text_copy(host, HOST_CAPACITY, ip_format(ip).text);
    }
    if (host[0] == '\0') {
        return FAIL(error, "The address has no host. Write it as HOST or HOST:PORT.");
    }
    for (char *at = host; *at != '\0'; at++) {
        if ((unsigned char)*at > 0x7F) {
            return FAIL(error, "\"%.80s\" has letters beyond a to z. Write that name in its xn-- form.", host);
        }
        *at = (char)tolower(*at);
    }
    const bool legal = host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] == '\0';
    const bool numeric = host[strspn(host, "0123456789.")] == '\0';
    return (legal && !numeric) || FAIL(error, "\"%.80s\" is not a host name or an IP address.", host);
}

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error) {
    return endpoint_parse_with_port(text, DEFAULT_PORT, endpoint, error);
}

bool endpoint_parse_with_port(const char *text, uint16_t usual_port, Endpoint *endpoint, Error *error) {
    AddressText clean;
    if (!text_trim(clean.text, sizeof clean.text, text)) {
        return FAIL(error, "A host name can have %d characters at most.", HOST_CAPACITY - 1);
    }
    const size_t length = strlen(clean.text);
    if (length > 0 && clean.text[length - 1] == '/') {
        clean.text[length - 1] = '\0';
    }
    if (strstr(clean.text, "://") != NULL) {
        return FAIL(error, "\"%.80s\" is a link. Write the address as HOST or HOST:PORT.", clean.text);
    }
    char *host = clean.text + (clean.text[0] == '[' ? 1 : 0);
    char *bracket = host > clean.text ? strchr(host, ']') : NULL;
    char *colon = strchr(bracket != NULL ? bracket : host, ':');
    colon = colon != NULL && bracket == NULL && strchr(colon + 1, ':') != NULL ? NULL : colon;
    if (host > clean.text && (bracket == NULL || (bracket[1] != '\0' && bracket + 1 != colon))) {
        return FAIL(error, "\"%.80s\" is not an address. Write an IPv6 one as [2001:db8::1]:4757.", clean.text);
    }
    if (bracket != NULL) {
        *bracket = '\0';
    }
    uint64_t port = usual_port;
    if (colon != NULL) {
        *colon = '\0';
        if (!text_to_number(colon + 1, UINT16_MAX, &port) || port == 0) {
            return FAIL(error, "\"%.20s\" is not a port: it must be a number from 1 to 65535.", colon + 1);
        }
    }
    Endpoint parsed = {.port = (uint16_t)port};
    if (!text_trim(parsed.host, sizeof parsed.host, host)) {
        return FAIL(error, "A host name can have %d characters at most.", HOST_CAPACITY - 1);
    }
    if (!tidy_host(parsed.host, error)) {
        return false;
    }
    *endpoint = parsed;
    return true;
}

bool endpoint_equal(const Endpoint *a, const Endpoint *b) {
    return a->port == b->port && text_same(a->host, b->host);
}

Endpoint endpoint_of(Address address) {
    Endpoint endpoint = {.port = address.port};
    text_copy(endpoint.host, sizeof endpoint.host, ip_format(address.ip).text);
    return endpoint;
}

static AddressText format_host(const Endpoint *endpoint) {
    AddressText out;
    text_format(out.text, sizeof out.text, strchr(endpoint->host, ':') != NULL ? "[%s]" : "%s", endpoint->host);
    return out;
}

AddressText endpoint_format(const Endpoint *endpoint) {
    AddressText out = format_host(endpoint);
    text_append(out.text, sizeof out.text, ":%u", endpoint->port);
    return out;
}

AddressText endpoint_format_short(const Endpoint *endpoint) {
    return endpoint->port == DEFAULT_PORT ? format_host(endpoint) : endpoint_format(endpoint);
}
