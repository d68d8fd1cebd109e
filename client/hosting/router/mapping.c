#include "client/hosting/router/mapping.h"

enum {
    MAX_PORTS_TRIED = 8,
    PORT_STRIDE = 100, /* clear of the ports that other games in the house would try first */
    FIRST_UNPRIVILEGED_PORT = 1024,
};

bool mapping_find_router(Mapping *mapping) {
    Gateway *found = gateway_find();
    if (found != NULL) {
        gateway_destroy(mapping->gateway);
        mapping->gateway = found;
    }
    return found != NULL;
}

/* Routers that take no leases refuse them with all manner of codes. */
static GatewayAnswer add(const Mapping *mapping) {
    const GatewayAnswer answer = gateway_add(mapping->gateway, mapping->forward, mapping->lease_seconds);
    return answer == GATEWAY_REFUSED ? gateway_add(mapping->gateway, mapping->forward, 0) : answer;
}

/* miniupnpc takes any answer that names no error for a yes, so the router is asked what it did. */
static MappingState confirm(Mapping *mapping) {
    static const MappingState STATES[] = {
        [LEADS_NOWHERE] = MAPPING_REFUSED,       [LEADS_HERE] = MAPPING_OPEN,   [LEADS_HERE_BY_HAND] = MAPPING_OPEN,
        [LEADS_ELSEWHERE] = MAPPING_PORTS_TAKEN, [LEADS_UNTOLD] = MAPPING_OPEN, [LEADS_SILENT] = MAPPING_NO_ANSWER};
    const Lead lead = gateway_look_up(mapping->gateway, mapping->forward);
    mapping->held = lead != LEADS_ELSEWHERE;
    return STATES[lead];
}

static MappingState claim_port(Mapping *mapping) {
    /* Asked first, since some routers would let the game take a port from whoever has it. */
    const Lead lead = gateway_look_up(mapping->gateway, mapping->forward);
    if (lead == LEADS_SILENT) {
        return MAPPING_NO_ANSWER;
    }
    /* Not every router keeps a forward's name, or will say what it has. */
    const bool ours = lead == LEADS_HERE || (mapping->held && (lead == LEADS_HERE_BY_HAND || lead == LEADS_UNTOLD));
    if (lead == LEADS_HERE_BY_HAND && !ours) {
        return MAPPING_OPEN; /* the owner's, and not the game's to renew or remove */
    }
    GatewayAnswer answer = lead == LEADS_ELSEWHERE ? GATEWAY_CONFLICT : add(mapping);
    if (answer == GATEWAY_CONFLICT && ours) {
        /* Others see a conflict in a renewal. */
        gateway_remove(mapping->gateway, mapping->forward);
        answer = add(mapping);
    }
    switch (answer) {
    case GATEWAY_DONE:
        return confirm(mapping);
    case GATEWAY_CONFLICT:
        mapping->held = false;
        return MAPPING_PORTS_TAKEN;
    case GATEWAY_REFUSED:
        mapping->held = ours;
        return ours ? confirm(mapping) : MAPPING_REFUSED;
    default:
        mapping->held = true; /* it may be only the answer that was lost */
        return MAPPING_NO_ANSWER;
    }
}

static MappingState claim_any_port(Mapping *mapping) {
    Forward *forward = &mapping->forward;
    forward->outer_port = forward->outer_port != 0 ? forward->outer_port : forward->inner_port;
    MappingState state = claim_port(mapping);
    for (uint32_t tried = 1; tried < MAX_PORTS_TRIED && state == MAPPING_PORTS_TAKEN; tried++) {
        const uint32_t next = (uint32_t)forward->outer_port + PORT_STRIDE;
        forward->outer_port = (uint16_t)(next > UINT16_MAX ? next - UINT16_MAX + FIRST_UNPRIVILEGED_PORT : next);
        state = claim_port(mapping);
    }
    forward->outer_port = state == MAPPING_PORTS_TAKEN ? 0 : forward->outer_port;
    return state;
}

MappingStatus mapping_claim(Mapping *mapping) {
    MappingStatus status = {.state = MAPPING_NO_ANSWER, .inner_ip = gateway_inner_ip(mapping->gateway)};
    Ip outer_ip = IP_ANY;
    if (!gateway_outer_ip(mapping->gateway, &outer_ip)) {
        return status;
    }
    const IpScope scope = ip_scope(outer_ip);
    if (scope == SCOPE_NONE || scope == SCOPE_MACHINE) {
        status.state = MAPPING_NO_ADDRESS;
        return status;
    }
    status.outer.ip = outer_ip;
    if (scope == SCOPE_CARRIER) {
        status.state = MAPPING_BEHIND_CARRIER;
        return status;
    }
    /* Behind a second router the forward is half of what is needed, and the player can make the other half. */
    const MappingState claimed = claim_any_port(mapping);
    status.outer.port = claimed == MAPPING_OPEN ? mapping->forward.outer_port : 0;
    status.state = scope == SCOPE_INTERNET ? claimed : MAPPING_BEHIND_ROUTER;
    return status;
}

void mapping_release(Mapping *mapping) {
    if (mapping->held && gateway_look_up(mapping->gateway, mapping->forward) != LEADS_ELSEWHERE) {
        gateway_remove(mapping->gateway, mapping->forward);
    }
    mapping->held = false;
    gateway_destroy(mapping->gateway);
    mapping->gateway = NULL;
}
