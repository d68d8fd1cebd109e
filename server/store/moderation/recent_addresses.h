/* The addresses from which players have lately connected. They are in memory only, so that no file or backup ever
 * holds one, and each is wiped ADDRESS_KEEP_HOURS after it was noted. Any thread may use them. */
#pragma once

#include "common/base/time.h"
#include "server/store/api/player_data.h"

enum {
    RECENT_ADDRESSES_CAPACITY = 65536, /* connections; past that, the oldest is wiped early */
};

typedef struct RecentAddresses RecentAddresses;

RecentAddresses *recent_addresses_create(void);
void recent_addresses_destroy(RecentAddresses *addresses);

/* For about once a second. `now` is monotonic, so that no change of the wall clock keeps an address for longer. */
void recent_addresses_expire(RecentAddresses *addresses, Micros now);

void recent_addresses_note(RecentAddresses *addresses, PlayerId player, SeenAddress seen);
void recent_addresses_forget(RecentAddresses *addresses, PlayerId player);
PlayerAddresses recent_addresses_of(RecentAddresses *addresses, PlayerId player);
