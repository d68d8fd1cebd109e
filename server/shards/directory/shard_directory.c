#include "server/shards/directory/shard_directory.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/model/room_code.h"
#include "common/sim/random.h"

#define RESERVATION_TIME SECONDS(15)
/* A game knocks for longer than this before it gives up on a port. */
#define LEAST_KNOCK_TIME SECONDS(3)

typedef struct {
    uint32_t places;
    uint32_t expected; /* of those places, the ones whose players are on their way */
    uint32_t seated;
    uint32_t rooms;
    bool overloaded;
    Presence racers;
} ShardLoad;

typedef struct {
    PublicKey key;
    Ip ip; /* of their latest connection */
    WorkerId worker;
    bool welcomed;
    Micros expected_until; /* 0 once they are there */
} Place;

struct ShardDirectory {
    ShardDirectoryDef def;
    uint64_t instance;
    Limiter *limiter;
    NodeDirectory *fleet;

    Monitor *monitor; /* for all below */
    Entropy entropy;
    ShardLoad loads[MAX_WORKERS];
    Map places; /* by PlayerId */
    Map codes;  /* to the load that has the room */
    uint32_t rooms;
    uint16_t last_serial;
    WorkerId quick_homes[MODE_COUNT][RULES_COUNT];
    Micros next_sweep;
};

ShardDirectory *shard_directory_create(const ShardDirectoryDef *def, Entropy *entropy) {
    ShardDirectory *directory = memory_new(1, sizeof *directory);
    directory->def = *def;
    directory->entropy = entropy_split(entropy);
    directory->instance = entropy_number(&directory->entropy);
    directory->limiter = limiter_create(&directory->def.limits, entropy_number(&directory->entropy));
    directory->monitor = monitor_create();
    directory->places = map_new(entropy_number(&directory->entropy));
    directory->codes = map_new(entropy_number(&directory->entropy));
    directory->last_serial = (uint16_t)entropy_number(&directory->entropy);
    return directory;
}

void shard_directory_destroy(ShardDirectory *directory) {
    for (size_t i = 0; i < directory->places.capacity; i++) {
        free(directory->places.slots[i].value);
    }
    map_free(&directory->places);
    map_free(&directory->codes);
    if (directory->fleet != NULL) {
        node_directory_destroy(directory->fleet);
    }
    monitor_destroy(directory->monitor);
    limiter_destroy(directory->limiter);
    free(directory);
}

uint64_t shard_directory_instance(const ShardDirectory *directory) {
    return directory->instance;
}

uint16_t shard_directory_port(const ShardDirectory *directory, WorkerId worker) {
    return directory->def.ports[worker];
}

Limiter *shard_directory_limiter(const ShardDirectory *directory) {
    return directory->limiter;
}

void shard_directory_set_limits(ShardDirectory *directory, const AddressLimits *limits) {
    directory->def.limits = *limits;
}

NodeDirectory *shard_directory_join_fleet(ShardDirectory *directory) {
    directory->fleet = node_directory_create(directory->instance, directory->def.workers);
    return directory->fleet;
}

NodeDirectory *shard_directory_fleet(const ShardDirectory *directory) {
    return directory->fleet;
}

static void tell_fleet(const ShardDirectory *directory, Listing listing, bool added, uint64_t key) {
    if (directory->fleet != NULL) {
        node_directory_note(directory->fleet, (DirectoryChange){listing, added, key});
    }
}

void shard_directory_list_all(ShardDirectory *directory) {
    const Map *maps[LISTING_COUNT] = {[LISTING_PLAYER] = &directory->places, [LISTING_CODE] = &directory->codes};
    monitor_lock(directory->monitor);
    free(node_directory_take_changes(directory->fleet, &(size_t){0}));
    for (Listing listing = 0; listing < LISTING_COUNT; listing++) {
        for (size_t i = 0; i < maps[listing]->capacity; i++) {
            if (maps[listing]->slots[i].value != NULL) {
                tell_fleet(directory, listing, true, maps[listing]->slots[i].key);
            }
        }
    }
    monitor_unlock(directory->monitor);
}

static void occupy(ShardDirectory *directory, Place *place, WorkerId worker, Micros expected_until) {
    place->worker = worker;
    place->expected_until = expected_until;
    directory->loads[worker].places++;
    if (expected_until != 0) {
        directory->loads[worker].expected++;
        limiter_hold(directory->limiter, place->ip, QUOTA_RESERVATION);
    }
}

static void vacate(ShardDirectory *directory, const Place *place) {
    directory->loads[place->worker].places--;
    if (place->expected_until != 0) {
        directory->loads[place->worker].expected--;
        limiter_release(directory->limiter, place->ip, QUOTA_RESERVATION);
    }
}

static void remove_place(ShardDirectory *directory, Place *place) {
    vacate(directory, place);
    map_remove(&directory->places, key_player_id(&place->key));
    tell_fleet(directory, LISTING_PLAYER, false, key_player_id(&place->key));
    free(place);
}

static Place *find_place(const ShardDirectory *directory, const PublicKey *key) {
    Place *place = map_get(&directory->places, key_player_id(key));
    return place != NULL && key_equal(&place->key, key) ? place : NULL;
}

/* A removal can move another place to a slot that has been passed. The next sweep finds it. */
static void drop_those_who_never_came(ShardDirectory *directory, Micros now) {
    for (size_t i = 0; i < directory->places.capacity; i++) {
        Place *place = directory->places.slots[i].value;
        if (place != NULL && place->expected_until != 0 && now > place->expected_until) {
            remove_place(directory, place);
        }
    }
}

void shard_directory_report(ShardDirectory *directory, WorkerId worker, uint32_t seated, bool overloaded, Micros now) {
    monitor_lock(directory->monitor);
    directory->loads[worker].seated = seated;
    directory->loads[worker].overloaded = overloaded;
    if (directory->loads[worker].expected > 0 && now >= directory->next_sweep) {
        directory->next_sweep = now + SECONDS(1);
        drop_those_who_never_came(directory, now);
    }
    monitor_unlock(directory->monitor);
}

void shard_directory_show_racers(ShardDirectory *directory, WorkerId worker, const Presence *racers) {
    monitor_lock(directory->monitor);
    directory->loads[worker].racers = *racers;
    monitor_unlock(directory->monitor);
}

Presence shard_directory_presence(ShardDirectory *directory) {
    Presence all = {.others = shard_directory_count_players(directory) - 1};
    monitor_lock(directory->monitor);
    for (WorkerId worker = 0; worker < directory->def.workers; worker++) {
        const Presence *shown = &directory->loads[worker].racers;
        for (uint32_t i = 0; i < shown->count && all.count < MAX_PRESENCE_NAMES; i++) {
            all.racers[all.count++] = shown->racers[i];
        }
    }
    monitor_unlock(directory->monitor);
    return all;
}

uint32_t shard_directory_count_players(ShardDirectory *directory) {
    monitor_lock(directory->monitor);
    const uint32_t count = (uint32_t)directory->places.count;
    monitor_unlock(directory->monitor);
    return count;
}

static bool has_room(const ShardDirectory *directory, WorkerId worker) {
    return directory->loads[worker].places < directory->def.players_per_worker;
}

static bool is_open(const ShardDirectory *directory, WorkerId worker) {
    return has_room(directory, worker) && !directory->loads[worker].overloaded;
}

static uint32_t load_of(const ShardDirectory *directory, WorkerId worker) {
    const ShardLoad *load = &directory->loads[worker];
    return load->seated + ROOM_WEIGHT * (load->rooms + load->expected);
}

NodeLoad shard_directory_load(ShardDirectory *directory, uint32_t max_players, uint32_t max_rooms) {
    monitor_lock(directory->monitor);
    NodeLoad load = {.players = (uint32_t)directory->places.count,
                     .capacity = max_players,
                     .out_of_rooms = directory->rooms >= max_rooms};
    bool any_open = false;
    for (WorkerId worker = 0; worker < directory->def.workers; worker++) {
        load.work += load_of(directory, worker);
        any_open = any_open || is_open(directory, worker);
    }
    load.full = load.players >= max_players || !any_open;
    monitor_unlock(directory->monitor);
    return load;
}

/* `preferred`, unless it is closed or is busier than the idlest by over an eighth and `slack`. If every worker is
 * closed, it is `preferred` all the same. */
static WorkerId choose(const ShardDirectory *directory, WorkerId preferred, uint32_t slack) {
    WorkerId idlest = preferred;
    for (WorkerId worker = 0; worker < directory->def.workers; worker++) {
        if (is_open(directory, worker) &&
            (!is_open(directory, idlest) || load_of(directory, worker) < load_of(directory, idlest))) {
            idlest = worker;
        }
    }
    const uint32_t least = load_of(directory, idlest);
    return is_open(directory, preferred) && load_of(directory, preferred) <= least + least / 8 + slack ? preferred
                                                                                                       : idlest;
}

static Arrival welcome_to(ShardDirectory *directory, Place *place, WorkerId here, Ip ip, Micros now) {
    /* Players also come back because they have changed their minds, or restarted their games. */
    const bool gave_up = place->worker != here && now > place->expected_until - RESERVATION_TIME + LEAST_KNOCK_TIME;
    const Arrival arrival = {.verdict = ARRIVAL_HERE,
                             .worker = place->worker,
                             .first = !place->welcomed,
                             .was_sent = place->expected_until != 0,
                             .port_seems_shut = gave_up && !ip_is_loopback(ip)};
    vacate(directory, place);
    place->ip = ip;
    occupy(directory, place, here, 0);
    place->welcomed = true;
    return arrival;
}

static Arrival arrive(ShardDirectory *directory, WorkerId here, const PublicKey *key, Ip ip, uint32_t max_players,
                      Micros now) {
    Place *place = find_place(directory, key);
    if (place == NULL) {
        const bool id_is_taken = map_get(&directory->places, key_player_id(key)) != NULL;
        if (id_is_taken || directory->places.count >= max_players) {
            return (Arrival){.verdict = ARRIVAL_FULL};
        }
        const bool stays = is_open(directory, here) || !limiter_has_room(directory->limiter, ip, QUOTA_RESERVATION);
        const WorkerId worker = stays ? here : choose(directory, here, 0);
        if (!is_open(directory, worker)) {
            return (Arrival){.verdict = ARRIVAL_OVERLOADED};
        }
        place = memory_new(1, sizeof *place);
        place->key = *key;
        place->ip = ip;
        map_put(&directory->places, key_player_id(key), place);
        tell_fleet(directory, LISTING_PLAYER, true, key_player_id(key));
        occupy(directory, place, worker, worker != here ? now + RESERVATION_TIME : 0);
    }
    /* Someone who could not reach the worker they were sent to is better off here than nowhere. */
    if (place->worker == here || (place->expected_until != 0 && is_open(directory, here))) {
        return welcome_to(directory, place, here, ip, now);
    }
    return (Arrival){.verdict = ARRIVAL_ELSEWHERE, .worker = place->worker};
}

bool shard_directory_knows(ShardDirectory *directory, const PublicKey *key) {
    monitor_lock(directory->monitor);
    const bool known = find_place(directory, key) != NULL;
    monitor_unlock(directory->monitor);
    return known;
}

Arrival shard_directory_arrive(ShardDirectory *directory, WorkerId here, const PublicKey *key, Ip ip,
                               uint32_t max_players, Micros now) {
    monitor_lock(directory->monitor);
    const Arrival arrival = arrive(directory, here, key, ip, max_players, now);
    monitor_unlock(directory->monitor);
    return arrival;
}

void shard_directory_leave(ShardDirectory *directory, WorkerId here, const PublicKey *key) {
    monitor_lock(directory->monitor);
    Place *place = find_place(directory, key);
    if (place != NULL && place->worker == here) {
        remove_place(directory, place);
    }
    monitor_unlock(directory->monitor);
}

bool shard_directory_send(ShardDirectory *directory, const PublicKey *key, WorkerId there, Micros now) {
    monitor_lock(directory->monitor);
    const bool fits = has_room(directory, there);
    if (fits) {
        Place *place = find_place(directory, key);
        vacate(directory, place);
        occupy(directory, place, there, now + RESERVATION_TIME);
    }
    monitor_unlock(directory->monitor);
    return fits;
}

bool shard_directory_has_code(ShardDirectory *directory, RoomCode code) {
    monitor_lock(directory->monitor);
    const bool has = map_get(&directory->codes, room_code_key(code)) != NULL;
    monitor_unlock(directory->monitor);
    return has;
}

WorkerId shard_directory_for_code(ShardDirectory *directory, WorkerId here, RoomCode code, bool to_reopen) {
    /* By its code, so that those who return at the same moment meet, and the rooms are spread as they come back. */
    const WorkerId home = (WorkerId)(random_next(&(Random){room_code_key(code)}) % directory->def.workers);
    monitor_lock(directory->monitor);
    const ShardLoad *load = map_get(&directory->codes, room_code_key(code));
    const WorkerId otherwise = to_reopen && is_open(directory, home) ? home : here;
    monitor_unlock(directory->monitor);
    return load != NULL ? (WorkerId)(load - directory->loads) : otherwise;
}

WorkerId shard_directory_for_new_room(ShardDirectory *directory, WorkerId here) {
    monitor_lock(directory->monitor);
    const WorkerId worker = choose(directory, here, 0);
    monitor_unlock(directory->monitor);
    return worker;
}

WorkerId shard_directory_for_quick_play(ShardDirectory *directory, WorkerId here, RoomSettings settings) {
    monitor_lock(directory->monitor);
    WorkerId *home = &directory->quick_homes[settings.mode][settings.rules];
    *home = choose(directory, *home, QUICK_PLAY_SLACK);
    const WorkerId worker = is_open(directory, *home) ? *home : here;
    monitor_unlock(directory->monitor);
    return worker;
}

static RoomCode draw_code(ShardDirectory *directory) {
    for (;;) {
        const RoomCode code = room_code_from_number(entropy_number(&directory->entropy));
        if (map_get(&directory->codes, room_code_key(code)) == NULL &&
            (directory->fleet == NULL || node_directory_owns_code(directory->fleet, room_code_key(code)))) {
            return code;
        }
    }
}

bool shard_directory_open_room(ShardDirectory *directory, WorkerId here, uint32_t max_rooms, uint16_t *serial,
                               RoomCode *code) {
    monitor_lock(directory->monitor);
    const bool named = code != NULL && code->text[0] != '\0';
    const bool allowed =
        directory->rooms < max_rooms && !(named && map_get(&directory->codes, room_code_key(*code)) != NULL);
    if (allowed) {
        directory->rooms++;
        directory->loads[here].rooms++;
        *serial = ++directory->last_serial;
    }
    if (allowed && code != NULL) {
        *code = named ? *code : draw_code(directory);
        map_put(&directory->codes, room_code_key(*code), &directory->loads[here]);
        tell_fleet(directory, LISTING_CODE, true, room_code_key(*code));
    }
    monitor_unlock(directory->monitor);
    return allowed;
}

void shard_directory_close_room(ShardDirectory *directory, WorkerId here, RoomCode code) {
    monitor_lock(directory->monitor);
    directory->rooms--;
    directory->loads[here].rooms--;
    if (code.text[0] != '\0') {
        map_remove(&directory->codes, room_code_key(code));
        tell_fleet(directory, LISTING_CODE, false, room_code_key(code));
    }
    monitor_unlock(directory->monitor);
}
