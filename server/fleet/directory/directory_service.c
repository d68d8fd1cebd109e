#include "server/fleet/directory/directory_service.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "server/fleet/directory/registry.h"

struct DirectoryService {
    Registry *registry;
    DirectoryPort port;
};

static void receive(void *context, const FleetMessage *message, Micros now) {
    DirectoryService *service = context;
    DirectoryPort *port = &service->port;
    if (message->from == FLEET_SERVICE || !directory_decode(message->kind, message->body, &port->in)) {
        return;
    }
    if (port->in.kind == DIRECTORY_REPORT &&
        !registry_hear_report(service->registry, message->from, message->name, &port->in.report, now)) {
        directory_send(port, message->from, DIRECTORY_LIST_ALL);
    } else if (port->in.kind == DIRECTORY_QUERY) {
        port->out.answer = registry_answer(service->registry, message->from, &port->in.query, now);
        directory_send(port, message->from, DIRECTORY_ANSWER);
    } else if (port->in.kind == DIRECTORY_FAREWELL) {
        registry_hear_farewell(service->registry, message->from);
    }
}

static void update(void *context, Micros now, int64_t unix_seconds) {
    (void)unix_seconds;
    DirectoryService *service = context;
    const FleetView *view = registry_update(service->registry, now);
    if (view != NULL) {
        service->port.out.view = *view;
        directory_send(&service->port, FLEET_ALL_NODES, DIRECTORY_VIEW);
    }
}

DirectoryService *directory_service_create(Fleet *fleet, uint64_t salt, Log *log) {
    DirectoryService *service = memory_new(1, sizeof *service);
    service->registry = registry_create(salt, log);
    service->port.fleet = fleet;
    fleet_add_part(fleet, PART_DIRECTORY, (FleetPart){service, receive, update});
    return service;
}

void directory_service_destroy(DirectoryService *service) {
    if (service != NULL) {
        registry_destroy(service->registry);
        free(service);
    }
}
