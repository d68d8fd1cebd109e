#include "server/shards/shared_address.h"

#define CHECK_INTERVAL SECONDS(60)
#define WARNING_INTERVAL SECONDS(3600)

enum {
    CROWD = 5, /* fewer than this on one address is a household */
};

Micros shared_address_check(const Roster *roster, Log *log) {
    const size_t count = roster->players.count;
    if (count < CROWD) {
        return 0;
    }
    /* Boyer and Moore's vote: only an address that most have can be left standing. */
    Ip ip = IP_ANY;
    size_t lead = 0;
    for (RosterCursor at = {0}; roster_next(roster, &at);) {
        ip = lead == 0 ? at.player->ip : ip;
        lead = ip_equal(at.player->ip, ip) ? lead + 1 : lead - 1;
    }
    size_t sharing = 0;
    for (RosterCursor at = {0}; roster_next(roster, &at);) {
        sharing += ip_equal(at.player->ip, ip) ? 1 : 0;
    }
    if (sharing < CROWD || 2 * sharing <= count || !ip_is_private(ip)) {
        return CHECK_INTERVAL;
    }
    log_warning(log,
                "%zu of %zu players come from the one private address %s. If Docker or a proxy is hiding their own, a "
                "ban or a limit on that address falls on all of them: list it under exempt, and ban by key",
                sharing, count, ip_format(ip).text);
    return WARNING_INTERVAL;
}
