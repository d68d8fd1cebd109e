/* A node's queries. Each is sent once, and fails if the service is away or has not answered within two seconds: the
 * player is told, and can ask again. For the fleet's thread. */
#pragma once

#include "server/fleet/broker/fleet.h"
#include "server/store/api/records.h"

typedef struct QuerySender QuerySender;

/* `first_id` is random, so that no answer from before a restart matches a query. */
QuerySender *query_sender_create(Fleet *fleet, Queue *queries, uint64_t first_id, Log *log);
void query_sender_destroy(QuerySender *sender);

/* Takes the body of a RECORDS_ANSWERS message. */
void query_sender_answer(QuerySender *sender, Bytes answers);

void query_sender_step(QuerySender *sender, Micros now);
