/* The records service's part of the directory: it puts the registry on the broker. */
#pragma once

#include "server/fleet/broker/fleet.h"

typedef struct DirectoryService DirectoryService;

/* Adds itself to the fleet's parts. `salt` is random, and unknown to players. */
DirectoryService *directory_service_create(Fleet *fleet, uint64_t salt, Log *log);
void directory_service_destroy(DirectoryService *service);
