/* A game node's part of the directory: it reports to the service, and carries the workers' look-ups there and back. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/settings.h"
#include "server/shards/directory/shard_directory.h"

typedef struct DirectoryClient DirectoryClient;

/* Adds itself to the fleet's parts. Call it before the workers run. `bound` is the first worker's address. */
DirectoryClient *directory_client_create(Fleet *fleet, ShardDirectory *shards, Address bound,
                                         const ServerSettings *settings, Log *log);

/* Tells the service that the node is going. Call it once the fleet's thread has stopped. */
void directory_client_destroy(DirectoryClient *client);

/* It lasts as long as the shards' directory. */
NodeDirectory *directory_client_nodes(const DirectoryClient *client);
