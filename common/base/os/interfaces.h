/* This machine's own places on its networks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/os/address.h"

enum {
    MAX_INTERFACES = 32,
};

typedef enum {
    INTERFACE_LOCAL,   /* a cable or Wi-Fi */
    INTERFACE_TUNNEL,  /* a VPN */
    INTERFACE_VIRTUAL, /* a bridge to containers or virtual machines, which no friend can reach */
} InterfaceKind;

/* An IPv4 one. */
typedef struct {
    InterfaceKind kind;
    Ip ip;
    uint32_t bits; /* of its network, out of 32 */
} Interface;

typedef struct {
    size_t count;
    Interface items[MAX_INTERFACES];
    Ip public_ipv6; /* one of a cable or Wi-Fi, or IP_ANY */
} Interfaces;

/* Those that are up, without the loopback. Empty if the system will not say. */
Interfaces interfaces_list(void);

/* For interfaces_list(). */
void interfaces_add(Interfaces *interfaces, Interface entry);

/* The likeliest of a kind, or NULL. */
const Interface *interfaces_find(const Interfaces *interfaces, InterfaceKind kind);

/* The address that reaches everyone on its network. False for a link with only two ends. */
bool interface_broadcast(const Interface *entry, Ip *ip);

/* Whether an address is on its network; or on that of any of them, or the loopback. */
bool interface_reaches(const Interface *entry, Ip ip);
bool interfaces_reach(const Interfaces *interfaces, Ip ip);
