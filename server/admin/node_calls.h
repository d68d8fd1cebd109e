/* How a command at the records service reaches the game nodes: each runs a command of its own, and answers as for
 * --json. Anywhere else there are no nodes, so a command can call these without asking where it is. */
#pragma once

#include "server/admin/admin_call.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define NO_BROKER_WORDS "The records service is not connected to the broker, so it can reach no node.\n"

/* An object of each node's answer under its name, for the caller to delete. `only` is one node's name, or NULL for all.
 * It waits a few seconds at most, and a node that misses that is not asked again during this call. */
cJSON *nodes_ask(AdminCall *call, const char *only, const char *const *words);

/* The same for all nodes, but it says and leaves out each failure. */
cJSON *nodes_gather(AdminCall *call, const char *const *words);

/* The sum of one number of their answers. */
uint32_t nodes_sum(const cJSON *answers, const char *key);
uint32_t nodes_count(AdminCall *call, const char *const *words, const char *key);

/* Tells every player, here and on every node. Returns how many that is. */
uint32_t nodes_announce(AdminCall *call, const char *words);

/* Wide enough for their names. */
Column nodes_column(const cJSON *answers);

/* For a command whose answer is one table of its own name: adds a column for the node, and every node's rows. */
void nodes_add_rows(AdminCall *call, const char *command);

/* Ends a command that asked any, by naming those that did not answer. */
void nodes_say_unanswered(AdminCall *call);
