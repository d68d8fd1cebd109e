/* What must outlast a player's row: that they are hidden, and when they were deleted. Every run that is saved is looked
 * up here, so both are in one small table. A run that the operator has removed leaves a mark there too. */
#pragma once

#include "server/store/sqlite/database.h"

typedef struct {
    bool hidden;
    int64_t deleted_at; /* Unix seconds, or 0 */
} Marks;

Marks marks_read(Database *database, PlayerId player);

/* Whether something that the player began at that time belongs to what they have deleted. */
static inline bool marks_deleted_since(Marks marks, int64_t began_at) {
    return marks.deleted_at != 0 && began_at <= marks.deleted_at;
}

/* Stands in place of a player's id in the mark of a removed run. `player` is their row. */
uint64_t marks_id_of_run(int64_t player, int64_t started_at, uint64_t race);
