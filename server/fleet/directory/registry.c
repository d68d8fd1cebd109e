#include "server/fleet/directory/registry.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/net/connect/address_limits.h"

/* From the first node's report until every node can be expected to have sent its lists. */
#define WARM_UP (2 * REPORT_INTERVAL + MILLISECONDS(100))
/* A silent node may only be cut off from the broker, with its rooms still open. */
#define FORGET_AFTER SECONDS(300)
#define CLAIM_TIME SECONDS(15)

enum {
    MAX_LISTED = 1 << 19, /* of each kind, for one node: more than its workers can hold */
};

typedef struct {
    NodeId id;
    NodeInfo info;
    Presence racers;
    Micros heard;
    bool live;
    bool whole; /* no report has been missed since its lists began */
    uint32_t next_sequence;
    Map lists[LISTING_COUNT];
    Map claims; /* codes that it has been chosen to reopen */
    Micros claimed_at;
} Node;

struct Registry {
    uint64_t salt;
    Log *log;
    AddressLimits limits;
    Limiter *guesses;
    uint32_t count;
    Node *nodes[MAX_FLEET_NODES];
    FleetView view; /* of the live ones */
    Micros warm_at; /* 0 while there are none */
    Micros next_view;
    bool told_of_limit;
};

Registry *registry_create(uint64_t salt, Log *log) {
    Registry *registry = memory_new(1, sizeof *registry);
    registry->salt = salt;
    registry->log = log;
    registry->guesses = limiter_create(&registry->limits, salt);
    return registry;
}

static void forget(Registry *registry, uint32_t index) {
    Node *node = registry->nodes[index];
    for (Listing listing = 0; listing < LISTING_COUNT; listing++) {
        map_free(&node->lists[listing]);
    }
    map_free(&node->claims);
    free(node);
    registry->nodes[index] = registry->nodes[--registry->count];
    registry->next_view = 0;
}

void registry_destroy(Registry *registry) {
    while (registry->count > 0) {
        forget(registry, 0);
    }
    limiter_destroy(registry->guesses);
    free(registry);
}

/* `count` if it is not there. */
static uint32_t index_of(const Registry *registry, NodeId id) {
    uint32_t index = 0;
    while (index < registry->count && registry->nodes[index]->id != id) {
        index++;
    }
    return index;
}

void registry_hear_farewell(Registry *registry, NodeId from) {
    const uint32_t index = index_of(registry, from);
    if (index < registry->count) {
        forget(registry, index);
    }
}

static void warn_of_shared_address(const Registry *registry, const char *name, const NodeAddress *address) {
    for (uint32_t i = 0; i < registry->count; i++) {
        if (registry->nodes[i]->live && endpoint_equal(&registry->nodes[i]->info.address.game, &address->game)) {
            log_warning(
                registry->log,
                "node %s has the same address as another, so players cannot be sent from one to the other; give "
                "each its own --node-address",
                name);
            return;
        }
    }
}

/* NULL if there is no room for it. */
static Node *admit(Registry *registry, NodeId id, const char *name, const NodeAddress *address) {
    const uint32_t index = index_of(registry, id);
    if (index < registry->count && registry->nodes[index]->info.address.instance == address->instance) {
        return registry->nodes[index];
    }
    registry_hear_farewell(registry, id);
    for (uint32_t i = 0; i < registry->count && registry->count == MAX_FLEET_NODES; i++) {
        if (!registry->nodes[i]->live) {
            forget(registry, i);
        }
    }
    if (registry->count == MAX_FLEET_NODES) {
        if (!registry->told_of_limit) {
            log_warning(registry->log, "no players are sent to node %s: a fleet can have %d nodes", name,
                        MAX_FLEET_NODES);
        }
        registry->told_of_limit = true;
        return NULL;
    }
    warn_of_shared_address(registry, name, address);
    Node *node = registry->nodes[registry->count++] = memory_new(1, sizeof *node);
    node->id = id;
    node->claims = map_new(registry->salt);
    for (Listing listing = 0; listing < LISTING_COUNT; listing++) {
        node->lists[listing] = map_new(registry->salt);
    }
    return node;
}

static void apply(Node *node, const DirectoryChange *change) {
    Map *list = &node->lists[change->listing];
    if (!change->added) {
        map_remove(list, change->key);
    } else if (list->count < MAX_LISTED) {
        map_put(list, change->key, node);
    }
    if (change->listing == LISTING_CODE) {
        map_remove(&node->claims, change->key);
    }
}

bool registry_hear_report(Registry *registry, NodeId from, const char *name, const NodeReport *report, Micros now) {
    Node *node = admit(registry, from, name, &report->node.address);
    if (node == NULL) {
        return true;
    }
    const NodeLoad *load = &report->node.load;
    if (!node->live || load->draining != node->info.load.draining || load->full != node->info.load.full) {
        registry->next_view = 0;
    }
    node->info = report->node;
    node->racers = report->racers;
    node->heard = now;
    node->live = true;
    for (Listing listing = 0; report->sequence == 0 && listing < LISTING_COUNT; listing++) {
        map_free(&node->lists[listing]);
    }
    node->whole = report->sequence == 0 || (node->whole && report->sequence == node->next_sequence);
    node->next_sequence = report->sequence + 1;
    for (uint32_t i = 0; i < report->count && node->whole; i++) {
        apply(node, &report->changes[i]);
    }
    return node->whole;
}

static bool is_warm(const Registry *registry, Micros now) {
    return registry->warm_at != 0 && now >= registry->warm_at;
}

/* Whether something that no node lists is really nowhere. */
static bool is_complete(const Registry *registry, Micros now) {
    bool complete = is_warm(registry, now);
    for (uint32_t i = 0; i < registry->count; i++) {
        complete = complete && (registry->nodes[i]->whole || !registry->nodes[i]->live);
    }
    return complete;
}

/* A room on a silent node is worth a try by someone who cannot reopen it, and has not just been sent to look. One on a
 * draining node has been let go of, if its member has been sent to reopen it elsewhere. */
static bool is_worth_going_to(const Node *node, NodeId asker, const DirectoryQuery *query) {
    if (query->listing == LISTING_PLAYER) {
        return node->live && node->id != asker;
    }
    if (!node->live) {
        return !query->has_ticket && !query->placed && node->info.address.instance != query->lost_node;
    }
    return !(node->info.load.draining && query->has_ticket && query->placed);
}

static const Node *find_holder(const Registry *registry, NodeId asker, const DirectoryQuery *query) {
    const Node *found = NULL;
    for (uint32_t i = 0; i < registry->count; i++) {
        const Node *node = registry->nodes[i];
        const bool claims = query->listing == LISTING_CODE && query->has_ticket && !node->info.load.draining &&
                            map_get(&node->claims, query->key) != NULL;
        if ((claims || map_get(&node->lists[query->listing], query->key) != NULL) &&
            is_worth_going_to(node, asker, query) && (found == NULL || !found->live)) {
            found = node;
        }
    }
    return found;
}

/* The choice is remembered, so that the room's other members follow even if the fleet changes before it has opened. */
static const Node *choose_to_reopen(Registry *registry, NodeId asker, const DirectoryQuery *query, Micros now) {
    const uint32_t index = index_of(registry, asker);
    const NodeInfo *home = query->placed && index < registry->count
                               ? &registry->nodes[index]->info
                               : fleet_view_home(&registry->view, query->key, query->lost_node);
    const NodeInfo *chosen =
        fleet_view_choose(&registry->view, home != NULL ? home->address.instance : 0, query->lost_node, UINT32_MAX);
    for (uint32_t i = 0; chosen != NULL && i < registry->count; i++) {
        Node *node = registry->nodes[i];
        if (node->info.address.instance == chosen->address.instance) {
            if (now - node->claimed_at > CLAIM_TIME || node->claims.count >= MAX_LISTED) {
                map_free(&node->claims);
            }
            node->claimed_at = now;
            map_put(&node->claims, query->key, node);
            return node;
        }
    }
    return NULL;
}

DirectoryAnswer registry_answer(Registry *registry, NodeId from, const DirectoryQuery *query, Micros now) {
    DirectoryAnswer answer = {.worker = query->worker, .serial = query->serial};
    const bool is_limited = query->listing == LISTING_CODE && query->guesses_per_minute > 0;
    registry->limits.per_minute[LIMIT_WRONG_CODE] = query->guesses_per_minute;
    if (is_limited && !limiter_allows(registry->guesses, query->ip, LIMIT_WRONG_CODE, now)) {
        answer.verdict = VERDICT_TOO_MANY_GUESSES;
        return answer;
    }
    const Node *node = find_holder(registry, from, query);
    if (node == NULL && !is_complete(registry, now)) {
        return answer;
    }
    if (node == NULL && query->listing == LISTING_CODE && query->has_ticket) {
        node = choose_to_reopen(registry, from, query, now);
    } else if (node == NULL && is_limited) {
        limiter_spend(registry->guesses, query->ip, LIMIT_WRONG_CODE, now);
    }
    answer.verdict = node != NULL ? VERDICT_FOUND : VERDICT_NOWHERE;
    answer.node = node != NULL ? node->info : answer.node;
    return answer;
}

static void make_view(Registry *registry) {
    FleetView *view = &registry->view;
    view->count = 0;
    view->racers.count = 0;
    for (uint32_t i = 0; i < registry->count; i++) {
        const Node *node = registry->nodes[i];
        if (node->live) {
            view->nodes[view->count++] = node->info;
        }
        for (uint32_t j = 0; node->live && j < node->racers.count && view->racers.count < MAX_PRESENCE_NAMES; j++) {
            view->racers.racers[view->racers.count++] = node->racers.racers[j];
        }
    }
}

/* A new service knows no homes, and takes the busiest node at first: that is where the last one sent people. */
static void choose_quick_homes(FleetView *view) {
    const NodeInfo *busiest = view->nodes;
    for (const NodeInfo *node = view->nodes; node < view->nodes + view->count; node++) {
        busiest = node->load.work > busiest->load.work ? node : busiest;
    }
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        for (RulesId rules = 0; rules < RULES_COUNT; rules++) {
            NodeInstance *home = &view->quick_homes[mode][rules];
            const NodeInfo *chosen =
                fleet_view_choose(view, *home != 0 ? *home : busiest->address.instance, 0, QUICK_PLAY_SLACK);
            *home = chosen != NULL ? chosen->address.instance : *home;
        }
    }
}

const FleetView *registry_update(Registry *registry, Micros now) {
    for (uint32_t i = registry->count; i-- > 0;) {
        Node *node = registry->nodes[i];
        if (now - node->heard > FORGET_AFTER) {
            forget(registry, i);
        } else if (node->live && now - node->heard > DIRECTORY_SILENCE) {
            node->live = false;
            registry->next_view = 0;
        }
    }
    if (now < registry->next_view) {
        return NULL;
    }
    make_view(registry);
    /* When all fall silent together, it is the service that is cut off, and it must hear from them all again. */
    if (registry->view.count == 0 || registry->warm_at == 0) {
        registry->warm_at = registry->view.count > 0 ? now + WARM_UP : 0;
    }
    if (!is_warm(registry, now)) {
        registry->next_view = registry->warm_at;
        return NULL;
    }
    choose_quick_homes(&registry->view);
    registry->next_view = now + REPORT_INTERVAL;
    return &registry->view;
}
