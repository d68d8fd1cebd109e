/* The service's end of the store across the broker. It puts the nodes' requests into the store's queues, and sends the
 * replies back. It keeps nothing that a restart needs: a node repeats a save until it has the receipt. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/records.h"

typedef struct RecordsService RecordsService;

/* Adds itself to the fleet as PART_RECORDS. */
RecordsService *records_service_create(Fleet *fleet, StoreQueues store, Log *log);

/* After the store has closed, whose last receipts it sends. Takes NULL. */
void records_service_destroy(RecordsService *service);
