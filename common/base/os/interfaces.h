/* This machine's own places on its networks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_INTERFACES = 32,
};

typedef enum {
    INTERFACE_LOCAL,   /* a cable or Wi-Fi */
    INTERFACE_TUNNEL,  /* a VPN */
    INTERFACE_VIRTUAL, /* a bridge to containers or virtual machines, which no friend can reach */
} InterfaceKind;

/* Both numbers are in the machine's byte order. */
typedef struct {
    InterfaceKind kind;
    uint32_t ip;
    uint32_t mask;
} Interface;

typedef struct {
    size_t count;
    Interface items[MAX_INTERFACES];
} Interfaces;

/* The IPv4 addresses of those that are up, without the loopback. Empty if the system will not say. */
Interfaces interfaces_list(void);

/* The likeliest of a kind, or NULL. */
const Interface *interfaces_find(const Interfaces *interfaces, InterfaceKind kind);

/* The address that reaches everyone on its network. False for a link with only two ends. */
bool interface_broadcast(const Interface *entry, uint32_t *ip);

/* Whether an address is on its network; or on that of any of them, or the loopback. */
bool interface_reaches(const Interface *entry, uint32_t ip);
bool interfaces_reach(const Interfaces *interfaces, uint32_t ip);
