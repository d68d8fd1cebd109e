#include "client/play/connection/route.h"

void route_open(Route *route) {
    route->lookup = lookup_start(&route->server);
}

void route_close(Route *route) {
    lookup_destroy(route->lookup);
    lookup_destroy(route->node_lookup);
}

bool route_is_to_node(const Destination *destination) {
    return destination->node.game.port != 0;
}

const BaseUrl *route_gateway(const Route *route) {
    return route->by_websocket && route_is_to_node(&route->next) ? &route->next.node.url : NULL;
}

const Endpoint *route_endpoint(const Route *route) {
    if (!route_is_to_node(&route->next)) {
        return &route->server;
    }
    return route->by_websocket ? &route->next.node.url.origin.endpoint : &route->next.node.game;
}

static void aim(Route *route, Destination destination) {
    lookup_destroy(route->node_lookup);
    route->node_lookup = NULL;
    route->next = destination;
}

static void aim_at_node(Route *route, NodeAddress node) {
    Endpoint *endpoints[] = {&node.game, &node.url.origin.endpoint};
    for (size_t i = 0; i < 2; i++) {
        if (endpoints[i]->host[0] == '\0') {
            text_copy(endpoints[i]->host, sizeof endpoints[i]->host, route->server.host);
        }
    }
    aim(route, (Destination){.node = node});
}

/* A later look-up that is slow, or fails, leaves the addresses of the last. */
static LookupState resolve_front(Route *route, AddressList *addresses, Error *error) {
    Error failure;
    const LookupState state =
        route->lookup != NULL ? lookup_poll(route->lookup, &route->front, &failure) : LOOKUP_PENDING;
    if (state != LOOKUP_PENDING) {
        lookup_destroy(route->lookup);
        route->lookup = NULL;
    }
    if (state == LOOKUP_FAILED && route->front.count == 0) {
        *error = failure;
    }
    *addresses = route->front;
    return route->front.count > 0 ? LOOKUP_FOUND : state;
}

LookupState route_resolve(Route *route, AddressList *addresses, Error *error) {
    if (route->next.worker.port != 0) {
        *addresses = (AddressList){1, {route->next.worker}};
        return LOOKUP_FOUND;
    }
    if (!route_is_to_node(&route->next)) {
        return resolve_front(route, addresses, error);
    }
    route->node_lookup = route->node_lookup != NULL ? route->node_lookup : lookup_start(route_endpoint(route));
    const LookupState state = lookup_poll(route->node_lookup, addresses, &(Error){""});
    if (state == LOOKUP_FAILED) {
        route_give_up(route);
    }
    return state == LOOKUP_FOUND ? LOOKUP_FOUND : LOOKUP_PENDING;
}

void route_reach(Route *route, Address address) {
    route->reached = (Destination){route->next.node, address};
}

void route_settle(Route *route) {
    if (route->failures > 0 || !address_equal(route->next.worker, route->reached.worker) ||
        route->next.node.instance != route->reached.node.instance) {
        aim(route, route->reached);
    }
    route->failures = 0;
    route->looked_back = false;
    route->referral = REFERRAL_NONE;
    route->lost_node = 0;
}

/* The other nodes come first, since the player's address may lead to the very one that has gone. */
void route_give_up(Route *route) {
    const OtherNodes *others = &route->others;
    route->lost_node = route->failures == 0 ? route->next.node.instance : route->lost_node;
    route->referral = REFERRAL_NONE;
    uint32_t turn = route->failures++ % (others->count + 2);
    for (; turn < others->count && others->nodes[turn].instance == route->lost_node; turn++) {
        route->failures++;
    }
    if (turn < others->count) {
        aim_at_node(route, others->nodes[turn]);
    } else if (turn > others->count && route_is_to_node(&route->reached)) {
        aim_at_node(route, route->reached.node);
    } else {
        aim(route, (Destination){0});
        /* The name may have moved. */
        route->lookup = route->lookup != NULL ? route->lookup : lookup_start(&route->server);
    }
}

bool route_look_back(Route *route) {
    const bool looks = route->failures > 0 && !route->looked_back && route->lost_node != 0 &&
                       route->lost_node == route->reached.node.instance && route->in_fleet &&
                       route->next.node.instance != route->lost_node;
    if (looks) {
        route->looked_back = true;
        route->failures--; /* so that the one that answered has its turn again */
        aim(route, route->reached);
    }
    return looks;
}

void route_hear_redirect(Route *route, const Redirect *redirect) {
    route->failures = 0;
    if (redirect->node.instance != 0) {
        route->in_fleet = true;
        route->referral = redirect->referral;
        aim_at_node(route, redirect->node);
    } else {
        Destination worker = route->reached;
        worker.worker.port += redirect->step;
        aim(route, worker);
    }
}

void route_hear_nodes(Route *route, const OtherNodes *nodes) {
    route->others = *nodes;
    route->in_fleet = route->in_fleet || nodes->count > 0;
}
