/* A home router, as UPnP presents it. Every call blocks, for as long as the router cares to take. Nothing that the
 * router says leaves this module but numbers and addresses that have been parsed. */
#pragma once

#include "common/base/os/address.h"

typedef struct Gateway Gateway;

typedef enum {
    GATEWAY_DONE,
    GATEWAY_CONFLICT,
    GATEWAY_REFUSED,
    GATEWAY_SILENT, /* or it talks nonsense */
} GatewayAnswer;

/* Where the router says that one of its ports leads. */
typedef enum {
    LEADS_NOWHERE,
    LEADS_HERE,
    LEADS_HERE_BY_HAND, /* but not under the game's name */
    LEADS_ELSEWHERE,
    LEADS_UNTOLD, /* it does not take the question */
    LEADS_SILENT,
} Lead;

/* UDP, from a port of the router's to one of this machine's. */
typedef struct {
    uint16_t outer_port;
    uint16_t inner_port;
} Forward;

/* Calls out on this machine's local networks. NULL if no router answers. */
Gateway *gateway_find(void);
void gateway_destroy(Gateway *gateway);

/* This machine's address, as the router sees it. */
Ip gateway_inner_ip(const Gateway *gateway);

/* The router's own, or IP_ANY if it has none. False if it is silent. */
bool gateway_outer_ip(const Gateway *gateway, Ip *ip);

Lead gateway_look_up(const Gateway *gateway, Forward forward);

/* A lease of 0 has no end. */
GatewayAnswer gateway_add(const Gateway *gateway, Forward forward, uint32_t lease_seconds);
void gateway_remove(const Gateway *gateway, Forward forward);
