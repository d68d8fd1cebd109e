#include "common/base/os/address.h"

#include <string.h>

#include "common/base/memory.h"

bool address_equal(Address a, Address b) {
    return a.ip == b.ip && a.port == b.port;
}

AddressText ip_format(uint32_t ip) {
    AddressText out;
    text_format(out.text, sizeof out.text, "%u.%u.%u.%u", ip >> 24U, (ip >> 16U) & 0xFFU, (ip >> 8U) & 0xFFU,
                ip & 0xFFU);
    return out;
}

AddressText address_format(Address address) {
    AddressText out = ip_format(address.ip);
    text_append(out.text, sizeof out.text, ":%u", address.port);
    return out;
}

bool ip_parse(const char *text, uint32_t *ip) {
    uint32_t value = 0;
    for (uint32_t part = 0; part < 4; part++) {
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 3 || text[digits] != (part < 3 ? '.' : '\0')) {
            return false;
        }
        uint32_t octet = 0;
        for (size_t i = 0; i < digits; i++) {
            octet = octet * 10 + (uint32_t)(text[i] - '0');
        }
        if (octet > UINT8_MAX) {
            return false;
        }
        value = value << 8U | octet;
        text += digits + 1;
    }
    *ip = value;
    return true;
}

IpScope ip_scope(uint32_t ip) {
    static const struct {
        IpRange range;
        IpScope scope;
    } RANGES[] = {
        {{0x00000000, 0xFF000000}, SCOPE_NONE},    /* 0/8 */
        {{0xE0000000, 0xE0000000}, SCOPE_NONE},    /* 224/3: multicast, reserved and broadcast */
        {{0x7F000000, 0xFF000000}, SCOPE_MACHINE}, /* 127/8 */
        {{0x0A000000, 0xFF000000}, SCOPE_NETWORK}, /* 10/8 */
        {{0xAC100000, 0xFFF00000}, SCOPE_NETWORK}, /* 172.16/12 */
        {{0xC0A80000, 0xFFFF0000}, SCOPE_NETWORK}, /* 192.168/16 */
        {{0xA9FE0000, 0xFFFF0000}, SCOPE_NETWORK}, /* 169.254/16: self-assigned */
        {{0x64400000, 0xFFC00000}, SCOPE_CARRIER}, /* 100.64/10 */
        {{0xC0000000, 0xFFFFFFF8}, SCOPE_CARRIER}, /* 192.0.0/29: IPv4 carried over a provider's IPv6 */
    };
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        if (ip_range_contains(RANGES[i].range, ip)) {
            return RANGES[i].scope;
        }
    }
    return SCOPE_INTERNET;
}

bool ip_is_loopback(uint32_t ip) {
    return ip >> 24U == IP_LOOPBACK >> 24U;
}

bool ip_is_private(uint32_t ip) {
    const IpScope scope = ip_scope(ip);
    return scope == SCOPE_NETWORK || scope == SCOPE_CARRIER;
}

bool ip_range_parse(const char *text, IpRange *range, Error *error) {
    char clean[32];
    const bool fits = text_trim(clean, sizeof clean, text);
    char *slash = strchr(clean, '/');
    uint64_t bits = 32;
    if (slash != NULL) {
        *slash = '\0';
    }
    if (!fits || !ip_parse(clean, &range->ip) || (slash != NULL && !text_to_number(slash + 1, 32, &bits))) {
        return FAIL(error, "\"%.60s\" is not an IPv4 address or range, such as 192.0.2.7 or 192.0.2.0/24.", text);
    }
    range->mask = (uint32_t)(UINT64_C(0xFFFFFFFF00000000) >> bits);
    range->ip &= range->mask;
    return true;
}

bool ip_range_contains(IpRange range, uint32_t ip) {
    return (ip & range.mask) == range.ip;
}

static bool tidy_host(char *host, Error *error) {
    for (char *at = host; *at != '\0'; at++) {
        if (*at >= 'A' && *at <= 'Z') {
            *at = (char)(*at - 'A' + 'a');
        }
    }
    if (host[0] == '\0') {
        return FAIL(error, "The address has no host. Write it as HOST or HOST:PORT.");
    }
    uint32_t ip = 0;
    const bool legal = host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789.-_")] == '\0';
    const bool numeric = host[strspn(host, "0123456789.")] == '\0';
    if (!legal || (numeric && !ip_parse(host, &ip))) {
        return FAIL(error, "\"%.80s\" is not a host name or an IPv4 address.", host);
    }
    return true;
}

bool endpoint_parse(const char *text, Endpoint *endpoint, Error *error) {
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
    char *colon = strchr(clean.text, ':');
    if (clean.text[0] == '[' || (colon != NULL && strchr(colon + 1, ':') != NULL)) {
        return FAIL(error, "\"%.80s\" is an IPv6 address, and Flaprace speaks only IPv4.", clean.text);
    }
    uint64_t port = DEFAULT_PORT;
    if (colon != NULL) {
        *colon = '\0';
        if (!text_to_number(colon + 1, UINT16_MAX, &port) || port == 0) {
            return FAIL(error, "\"%.20s\" is not a port: it must be a number from 1 to 65535.", colon + 1);
        }
    }
    Endpoint parsed = {.port = (uint16_t)port};
    if (!text_trim(parsed.host, sizeof parsed.host, clean.text)) {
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

AddressText endpoint_format(const Endpoint *endpoint) {
    AddressText out;
    text_format(out.text, sizeof out.text, "%s:%u", endpoint->host, endpoint->port);
    return out;
}
