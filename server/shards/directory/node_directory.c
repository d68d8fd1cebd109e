#include "server/shards/directory/node_directory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/queue.h"
#include "common/base/os/thread.h"

enum {
    MAX_WAITING_QUERIES = 4096,
    MAX_WAITING_ANSWERS = 1024, /* for each worker */
};

struct NodeDirectory {
    NodeInstance self;
    uint32_t workers;
    Queue *queries;
    Queue **answers;
    atomic_bool current; /* the view is */
    atomic_uint version;

    Monitor *monitor; /* for all below */
    FleetView view;
    NodeLoad load;
    Presence racers;
    DirectoryChange *changes;
    size_t change_count;
    size_t change_capacity;
};

NodeDirectory *node_directory_create(NodeInstance self, uint32_t workers) {
    NodeDirectory *directory = memory_new(1, sizeof *directory);
    directory->self = self;
    directory->workers = workers;
    directory->queries = queue_create(sizeof(DirectoryQuery), MAX_WAITING_QUERIES);
    directory->answers = memory_new(workers, sizeof(Queue *));
    for (uint32_t i = 0; i < workers; i++) {
        directory->answers[i] = queue_create(sizeof(DirectoryAnswer), MAX_WAITING_ANSWERS);
    }
    directory->monitor = monitor_create();
    return directory;
}

void node_directory_destroy(NodeDirectory *directory) {
    for (uint32_t i = 0; i < directory->workers; i++) {
        queue_destroy(directory->answers[i]);
    }
    free((void *)directory->answers);
    queue_destroy(directory->queries);
    monitor_destroy(directory->monitor);
    free(directory->changes);
    free(directory);
}

NodeInstance node_directory_self(const NodeDirectory *directory) {
    return directory->self;
}

void node_directory_report(NodeDirectory *directory, NodeLoad load, const Presence *racers) {
    monitor_lock(directory->monitor);
    directory->load = load;
    directory->racers = *racers;
    monitor_unlock(directory->monitor);
}

bool node_directory_load(NodeDirectory *directory, NodeLoad *load, Presence *racers) {
    monitor_lock(directory->monitor);
    *load = directory->load;
    *racers = directory->racers;
    monitor_unlock(directory->monitor);
    return load->capacity > 0;
}

void node_directory_note(NodeDirectory *directory, DirectoryChange change) {
    monitor_lock(directory->monitor);
    if (directory->change_count == directory->change_capacity) {
        directory->change_capacity = 2 * directory->change_capacity + 16;
        directory->changes =
            memory_grow(directory->changes, directory->change_count, directory->change_capacity, sizeof change);
    }
    directory->changes[directory->change_count++] = change;
    monitor_unlock(directory->monitor);
}

DirectoryChange *node_directory_take_changes(NodeDirectory *directory, size_t *count) {
    monitor_lock(directory->monitor);
    DirectoryChange *changes = directory->changes;
    *count = directory->change_count;
    directory->changes = NULL;
    directory->change_count = directory->change_capacity = 0;
    monitor_unlock(directory->monitor);
    return changes;
}

bool node_directory_ask(NodeDirectory *directory, const DirectoryQuery *query) {
    return directory->current && queue_push(directory->queries, query);
}

bool node_directory_next_query(NodeDirectory *directory, DirectoryQuery *query) {
    return queue_pop(directory->queries, query);
}

void node_directory_deliver(NodeDirectory *directory, const DirectoryAnswer *answer) {
    if (answer->worker < directory->workers) {
        queue_push(directory->answers[answer->worker], answer);
    }
}

bool node_directory_next_answer(NodeDirectory *directory, uint32_t worker, DirectoryAnswer *answer) {
    return queue_pop(directory->answers[worker], answer);
}

static bool same_members(const FleetView *a, const FleetView *b) {
    bool same = a->count == b->count;
    for (uint32_t i = 0; same && i < a->count; i++) {
        same = a->nodes[i].address.instance == b->nodes[i].address.instance &&
               a->nodes[i].load.draining == b->nodes[i].load.draining;
    }
    return same;
}

void node_directory_set_view(NodeDirectory *directory, const FleetView *view) {
    if (view != NULL) {
        monitor_lock(directory->monitor);
        directory->version += same_members(&directory->view, view) ? 0 : 1;
        memcpy(&directory->view, view, offsetof(FleetView, nodes) + view->count * sizeof view->nodes[0]);
        monitor_unlock(directory->monitor);
    }
    directory->current = view != NULL;
}

uint32_t node_directory_version(const NodeDirectory *directory) {
    return directory->version;
}

static bool is_elsewhere(const NodeDirectory *directory, const NodeInfo *node, NodeAddress *there) {
    const bool elsewhere = node != NULL && node->address.instance != directory->self;
    if (elsewhere) {
        *there = node->address;
    }
    return elsewhere;
}

/* The choice is added to the view's load at once, or all who come before the next view would go the same way. */
static bool place(NodeDirectory *directory, NodeInstance preferred, uint32_t slack, uint32_t work, bool leaving,
                  NodeInstance avoid, NodeAddress *there) {
    NodeInfo *self = fleet_view_find(&directory->view, directory->self);
    if (self != NULL && leaving) {
        self->load.full = true;
    }
    NodeInfo *node =
        directory->current || leaving ? fleet_view_choose(&directory->view, preferred, avoid, slack) : NULL;
    if (node != NULL) {
        node->load.work += work;
    }
    return is_elsewhere(directory, node, there);
}

bool node_directory_for_room(NodeDirectory *directory, bool leaving, NodeInstance avoid, NodeAddress *there) {
    monitor_lock(directory->monitor);
    const bool moves = place(directory, directory->self, 0, ROOM_WEIGHT, leaving, avoid, there);
    monitor_unlock(directory->monitor);
    return moves;
}

bool node_directory_for_quick_play(NodeDirectory *directory, RaceKind kind, bool crowd, bool leaving,
                                   NodeInstance avoid, NodeAddress *there) {
    monitor_lock(directory->monitor);
    const NodeInstance home = crowd && !leaving ? directory->self : directory->view.quick_homes[kind.mode][kind.rules];
    const bool moves = place(directory, home, QUICK_PLAY_SLACK, 1, leaving, avoid, there);
    monitor_unlock(directory->monitor);
    return moves;
}

bool node_directory_for_code(NodeDirectory *directory, uint64_t code_key, NodeInstance avoid, NodeAddress *there) {
    monitor_lock(directory->monitor);
    const bool moves = is_elsewhere(directory, fleet_view_home(&directory->view, code_key, avoid), there);
    monitor_unlock(directory->monitor);
    return moves;
}

bool node_directory_owns_code(NodeDirectory *directory, uint64_t code_key) {
    monitor_lock(directory->monitor);
    const NodeInfo *self = fleet_view_find(&directory->view, directory->self);
    const bool owns = self == NULL || self->load.draining || fleet_view_home(&directory->view, code_key, 0) == self;
    monitor_unlock(directory->monitor);
    return owns;
}

bool node_directory_has_refuge(NodeDirectory *directory) {
    monitor_lock(directory->monitor);
    const bool has = fleet_view_choose(&directory->view, 0, directory->self, 0) != NULL;
    monitor_unlock(directory->monitor);
    return has;
}

OtherNodes node_directory_others(NodeDirectory *directory, uint64_t spread) {
    OtherNodes others = {0};
    monitor_lock(directory->monitor);
    const FleetView *view = &directory->view;
    for (uint32_t i = 0; i < view->count && others.count < MAX_OTHER_NODES; i++) {
        const NodeInfo *node = &view->nodes[(spread % view->count + i) % view->count];
        if (node->address.instance != directory->self && !node->load.draining) {
            others.nodes[others.count++] = node->address;
        }
    }
    monitor_unlock(directory->monitor);
    return others;
}

uint32_t node_directory_urls(NodeDirectory *directory, BaseUrl *urls) {
    monitor_lock(directory->monitor);
    const uint32_t count = directory->view.count;
    for (uint32_t i = 0; i < count; i++) {
        urls[i] = directory->view.nodes[i].address.url;
    }
    monitor_unlock(directory->monitor);
    return count;
}

void node_directory_add_presence(NodeDirectory *directory, Presence *presence) {
    if (!directory->current) {
        return;
    }
    monitor_lock(directory->monitor);
    const FleetView *view = &directory->view;
    uint32_t others = presence->others;
    for (const NodeInfo *node = view->nodes; node < view->nodes + view->count; node++) {
        others += node->address.instance != directory->self ? node->load.players : 0;
    }
    *presence = view->racers;
    presence->others = others;
    monitor_unlock(directory->monitor);
}
