#include "server/ops/health.h"

#define STUCK_AFTER SECONDS(3)

bool health_check(const Server *server, Micros now, Error *cause) {
    static const char *const TROUBLES[] = {
        [STORE_LOCKED] = "the database is locked",
        [STORE_DISK_FULL] = "the disk is full",
        [STORE_FAILING] = "the database is failing",
    };
    if (now - server_last_turn(server) > STUCK_AFTER) {
        return FAIL(cause, "the tick loop is stuck");
    }
    const StoreCondition condition = server_store(server).health->condition;
    return condition == STORE_WELL || FAIL(cause, "the store is stuck: %s", TROUBLES[condition]);
}
