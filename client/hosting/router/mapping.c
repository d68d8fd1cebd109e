#include "client/hosting/router/mapping.h"

enum {
    MAX_PORTS_TRIED = 8,
    PORT_STRIDE = 100, /* clear of the ports that other games in the house would try first */
    FIRST_UNPRIVILEGED_PORT = 1024,
};

bool mapping_find_router(Mapping *mapping) {
    Igd *found = igd_find();
    if (found != NULL) {
        igd_destroy(mapping->igd);
        mapping->igd = found;
    }
    return found != NULL;
}

/* Routers that take no leases refuse them with all manner of codes. */
static IgdAnswer add(const Mapping *mapping, const Claim *claim) {
    const IgdAnswer answer = igd_add(mapping->igd, claim->forward, mapping->lease_seconds);
    return answer == IGD_REFUSED ? igd_add(mapping->igd, claim->forward, 0) : answer;
}

/* miniupnpc takes any answer that names no error for a yes, so the router is asked what it did. */
static MappingState confirm(const Mapping *mapping, Claim *claim) {
    static const MappingState STATES[] = {
        [LEADS_NOWHERE] = MAPPING_REFUSED,       [LEADS_HERE] = MAPPING_OPEN,   [LEADS_HERE_BY_HAND] = MAPPING_OPEN,
        [LEADS_ELSEWHERE] = MAPPING_PORTS_TAKEN, [LEADS_UNTOLD] = MAPPING_OPEN, [LEADS_SILENT] = MAPPING_NO_ANSWER};
    const Lead lead = igd_look_up(mapping->igd, claim->forward);
    claim->held = lead != LEADS_ELSEWHERE;
    return STATES[lead];
}

static MappingState claim_port(const Mapping *mapping, Claim *claim) {
    /* Asked first, since some routers would let the game take a port from whoever has it. */
    const Lead lead = igd_look_up(mapping->igd, claim->forward);
    if (lead == LEADS_SILENT) {
        return MAPPING_NO_ANSWER;
    }
    /* Not every router keeps a forward's name, or will say what it has. */
    const bool ours = lead == LEADS_HERE || (claim->held && (lead == LEADS_HERE_BY_HAND || lead == LEADS_UNTOLD));
    if (lead == LEADS_HERE_BY_HAND && !ours) {
        return MAPPING_OPEN; /* the owner's, and not the game's to renew or remove */
    }
    IgdAnswer answer = lead == LEADS_ELSEWHERE ? IGD_CONFLICT : add(mapping, claim);
    if (answer == IGD_CONFLICT && ours) {
        /* Others see a conflict in a renewal. */
        igd_remove(mapping->igd, claim->forward);
        answer = add(mapping, claim);
    }
    switch (answer) {
    case IGD_DONE:
        return confirm(mapping, claim);
    case IGD_CONFLICT:
        claim->held = false;
        return MAPPING_PORTS_TAKEN;
    case IGD_REFUSED:
        claim->held = ours;
        return ours ? confirm(mapping, claim) : MAPPING_REFUSED;
    default:
        claim->held = true; /* it may be only the answer that was lost */
        return MAPPING_NO_ANSWER;
    }
}

static MappingState claim_any_port(const Mapping *mapping, Claim *claim, uint16_t first_choice) {
    Forward *forward = &claim->forward;
    forward->outer_port = forward->outer_port != 0 ? forward->outer_port : first_choice;
    MappingState state = claim_port(mapping, claim);
    for (uint32_t tried = 1; tried < MAX_PORTS_TRIED && state == MAPPING_PORTS_TAKEN; tried++) {
        const uint32_t next = (uint32_t)forward->outer_port + PORT_STRIDE;
        forward->outer_port = (uint16_t)(next > UINT16_MAX ? next - UINT16_MAX + FIRST_UNPRIVILEGED_PORT : next);
        state = claim_port(mapping, claim);
    }
    forward->outer_port = state == MAPPING_PORTS_TAKEN ? 0 : forward->outer_port;
    return state;
}

MappingStatus mapping_claim(Mapping *mapping) {
    MappingStatus status = {.state = MAPPING_NO_ANSWER, .inner_ip = igd_inner_ip(mapping->igd)};
    Ip outer_ip = IP_ANY;
    if (!igd_outer_ip(mapping->igd, &outer_ip)) {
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
    const MappingState claimed = claim_any_port(mapping, &mapping->udp, mapping->udp.forward.inner_port);
    status.outer.port = claimed == MAPPING_OPEN ? mapping->udp.forward.outer_port : 0;
    if (claimed == MAPPING_OPEN && mapping->tcp.forward.inner_port != 0 &&
        claim_any_port(mapping, &mapping->tcp, status.outer.port) == MAPPING_OPEN) {
        status.outer_tcp_port = mapping->tcp.forward.outer_port;
    }
    status.state = scope == SCOPE_INTERNET ? claimed : MAPPING_BEHIND_ROUTER;
    return status;
}

static void release(const Mapping *mapping, Claim *claim) {
    if (claim->held && igd_look_up(mapping->igd, claim->forward) != LEADS_ELSEWHERE) {
        igd_remove(mapping->igd, claim->forward);
    }
    claim->held = false;
}

void mapping_release(Mapping *mapping) {
    release(mapping, &mapping->udp);
    release(mapping, &mapping->tcp);
    igd_destroy(mapping->igd);
    mapping->igd = NULL;
}
