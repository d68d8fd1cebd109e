#include "server/shards/directory/fleet_view.h"

#include "common/sim/random.h"

NodeInfo *fleet_view_find(FleetView *view, NodeInstance node) {
    for (uint32_t i = 0; i < view->count; i++) {
        if (view->nodes[i].address.instance == node) {
            return &view->nodes[i];
        }
    }
    return NULL;
}

static bool is_open(const NodeInfo *node, NodeInstance avoid) {
    const NodeLoad *load = &node->load;
    return node->address.instance != avoid && load->capacity > 0 && !load->full && !load->out_of_rooms &&
           !load->draining;
}

static bool is_idler(const NodeLoad *a, const NodeLoad *b) {
    return (uint64_t)a->work * b->capacity < (uint64_t)b->work * a->capacity;
}

NodeInfo *fleet_view_choose(FleetView *view, NodeInstance preferred, NodeInstance avoid, uint32_t slack) {
    NodeInfo *idlest = NULL;
    for (NodeInfo *node = view->nodes; node < view->nodes + view->count; node++) {
        if (is_open(node, avoid) && (idlest == NULL || is_idler(&node->load, &idlest->load))) {
            idlest = node;
        }
    }
    NodeInfo *wanted = fleet_view_find(view, preferred);
    if (idlest == NULL || wanted == NULL || !is_open(wanted, avoid)) {
        return idlest;
    }
    const uint64_t least = (uint64_t)idlest->load.work * wanted->load.capacity / idlest->load.capacity;
    return wanted->load.work <= least + least / 8 + slack ? wanted : idlest;
}

NodeInfo *fleet_view_home(FleetView *view, uint64_t code_key, NodeInstance avoid) {
    NodeInfo *home = NULL;
    uint64_t highest = 0;
    for (NodeInfo *node = view->nodes; node < view->nodes + view->count; node++) {
        const uint64_t score = random_next(&(Random){code_key ^ node->address.instance});
        if (node->address.instance != avoid && !node->load.draining && score >= highest) {
            home = node;
            highest = score;
        }
    }
    return home;
}
