#include "server/store/moderation/recent_addresses.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/thread.h"

typedef struct {
    PlayerId player;
    SeenAddress seen;
    Micros noted_at;
} Entry;

struct RecentAddresses {
    Monitor *monitor;
    Micros now;
    uint32_t oldest;
    uint32_t count;
    Entry ring[RECENT_ADDRESSES_CAPACITY];
};

RecentAddresses *recent_addresses_create(void) {
    RecentAddresses *addresses = memory_new(1, sizeof *addresses);
    addresses->monitor = monitor_create();
    return addresses;
}

void recent_addresses_destroy(RecentAddresses *addresses) {
    monitor_destroy(addresses->monitor);
    free(addresses);
}

static Entry *entry_at(RecentAddresses *addresses, uint32_t index) {
    return &addresses->ring[(addresses->oldest + index) % RECENT_ADDRESSES_CAPACITY];
}

static void wipe_oldest(RecentAddresses *addresses) {
    *entry_at(addresses, 0) = (Entry){0};
    addresses->oldest++;
    addresses->count--;
}

void recent_addresses_expire(RecentAddresses *addresses, Micros now) {
    monitor_lock(addresses->monitor);
    for (uint32_t i = 0; addresses->now == 0 && i < addresses->count; i++) {
        entry_at(addresses, i)->noted_at = now; /* these came before the time was first told */
    }
    addresses->now = now;
    while (addresses->count > 0 && now - entry_at(addresses, 0)->noted_at >= SECONDS(ADDRESS_KEEP_HOURS * 3600)) {
        wipe_oldest(addresses);
    }
    monitor_unlock(addresses->monitor);
}

void recent_addresses_note(RecentAddresses *addresses, PlayerId player, SeenAddress seen) {
    monitor_lock(addresses->monitor);
    if (addresses->count == RECENT_ADDRESSES_CAPACITY) {
        wipe_oldest(addresses);
    }
    *entry_at(addresses, addresses->count++) = (Entry){player, seen, addresses->now};
    monitor_unlock(addresses->monitor);
}

void recent_addresses_forget(RecentAddresses *addresses, PlayerId player) {
    monitor_lock(addresses->monitor);
    for (uint32_t i = 0; i < addresses->count; i++) {
        Entry *entry = entry_at(addresses, i);
        if (entry->player == player) {
            *entry = (Entry){.noted_at = entry->noted_at};
        }
    }
    monitor_unlock(addresses->monitor);
}

PlayerAddresses recent_addresses_of(RecentAddresses *addresses, PlayerId player) {
    PlayerAddresses found = {0};
    monitor_lock(addresses->monitor);
    for (uint32_t i = addresses->count; i > 0 && found.count < MAX_PLAYER_ADDRESSES; i--) {
        const Entry *entry = entry_at(addresses, i - 1);
        bool wanted = entry->player == player;
        for (uint32_t j = 0; wanted && j < found.count; j++) {
            wanted = !ip_equal(found.each[j].ip, entry->seen.ip);
        }
        if (wanted) {
            found.each[found.count++] = entry->seen;
        }
    }
    monitor_unlock(addresses->monitor);
    return found;
}
