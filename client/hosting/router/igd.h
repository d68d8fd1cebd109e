/* A home router, as UPnP presents it: an Internet Gateway Device. Every call blocks, for as long as the router cares to
 * take. Nothing that the router says leaves this module but numbers and addresses that have been parsed. */
#pragma once

#include "common/base/os/address.h"

typedef struct Igd Igd;

typedef enum {
    IGD_DONE,
    IGD_CONFLICT,
    IGD_REFUSED,
    IGD_SILENT, /* or it talks nonsense */
} IgdAnswer;

/* Where the router says that one of its ports leads. */
typedef enum {
    LEADS_NOWHERE,
    LEADS_HERE,
    LEADS_HERE_BY_HAND, /* but not under the game's name */
    LEADS_ELSEWHERE,
    LEADS_UNTOLD, /* it does not take the question */
    LEADS_SILENT,
} Lead;

/* From a port of the router's to one of this machine's. */
typedef struct {
    uint16_t outer_port;
    uint16_t inner_port;
    bool tcp; /* or else UDP */
} Forward;

/* Calls out on this machine's local networks. NULL if no router answers. */
Igd *igd_find(void);
void igd_destroy(Igd *igd);

/* This machine's address, as the router sees it. */
Ip igd_inner_ip(const Igd *igd);

/* The router's own, or IP_ANY if it has none. False if it is silent. */
bool igd_outer_ip(const Igd *igd, Ip *ip);

Lead igd_look_up(const Igd *igd, Forward forward);

/* A lease of 0 has no end. */
IgdAnswer igd_add(const Igd *igd, Forward forward, uint32_t lease_seconds);
void igd_remove(const Igd *igd, Forward forward);
