/* A game node's part of the directory: it reports to the service, and carries the workers' look-ups there and back. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/server.h"

typedef struct DirectoryClient DirectoryClient;

/* Adds itself to the fleet's parts. Call it before the server runs. */
DirectoryClient *directory_client_create(Fleet *fleet, Server *server, const ServerSettings *settings, Log *log);

/* Tells the service that the node is going. Call it once the fleet's thread has stopped. */
void directory_client_destroy(DirectoryClient *client);

/* It lasts as long as the server. */
NodeDirectory *directory_client_nodes(const DirectoryClient *client);
