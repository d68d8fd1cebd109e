#include "server/shards/directory/shard_directory.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/base/memory.h"
#include "common/base/os/thread.h"
#include "common/model/room_code.h"

#define RESERVATION_TIME SECONDS(15)
/* A game knocks for longer than this before it gives up on a port. */
#define LEAST_KNOCK_TIME SECONDS(3)

enum {
    /* A new room is soon joined, so it weighs as several players before they come. */
    ROOM_WEIGHT = 4,
    /* Quick play stays on one worker until that is this much busier than another, so that people meet. */
    QUICK_PLAY_SLACK = 64,
};

typedef struct {
    uint32_t places;
    uint32_t expected; /* of those places, the ones whose players are on their way */
    uint32_t seated;
    uint32_t rooms;
    bool overloaded;
} Desk;

typedef struct {
    PublicKey key;
    uint32_t ip; /* of their latest connection */
    WorkerId worker;
    bool welcomed;
    Micros expected_until; /* 0 once they are there */
} Place;

struct Switchboard {
    SwitchboardDef def;
    uint64_t instance;
    Guard *guard;

    Monitor *monitor; /* for all below */
    Entropy entropy;
    Desk desks[MAX_WORKERS];
    Map places; /* by PlayerId */
    Map codes;  /* to the desk that has the room */
    uint32_t rooms;
    uint16_t last_serial;
    WorkerId quick_homes[MODE_COUNT][RULES_COUNT];
    Micros next_sweep;
};

Switchboard *switchboard_create(const SwitchboardDef *def, Entropy *entropy) {
    Switchboard *board = memory_new(1, sizeof *board);
    board->def = *def;
    board->entropy = entropy_split(entropy);
    board->instance = entropy_number(&board->entropy);
    board->guard = guard_create(&board->def.limits, entropy_number(&board->entropy));
    board->monitor = monitor_create();
    board->places = map_new(entropy_number(&board->entropy));
    board->codes = map_new(entropy_number(&board->entropy));
    board->last_serial = (uint16_t)entropy_number(&board->entropy);
    return board;
}

void switchboard_destroy(Switchboard *board) {
    for (size_t i = 0; i < board->places.capacity; i++) {
        free(board->places.slots[i].value);
    }
    map_free(&board->places);
    map_free(&board->codes);
    monitor_destroy(board->monitor);
    guard_destroy(board->guard);
    free(board);
}

uint64_t switchboard_instance(const Switchboard *board) {
    return board->instance;
}

uint16_t switchboard_port(const Switchboard *board, WorkerId worker) {
    return board->def.ports[worker];
}

Guard *switchboard_guard(const Switchboard *board) {
    return board->guard;
}

void switchboard_set_limits(Switchboard *board, const AddressLimits *limits) {
    board->def.limits = *limits;
}

static void occupy(Switchboard *board, Place *place, WorkerId worker, Micros expected_until) {
    place->worker = worker;
    place->expected_until = expected_until;
    board->desks[worker].places++;
    if (expected_until != 0) {
        board->desks[worker].expected++;
        guard_hold(board->guard, place->ip, HOLDING_RESERVATION);
    }
}

static void vacate(Switchboard *board, const Place *place) {
    board->desks[place->worker].places--;
    if (place->expected_until != 0) {
        board->desks[place->worker].expected--;
        guard_release(board->guard, place->ip, HOLDING_RESERVATION);
    }
}

static void remove_place(Switchboard *board, Place *place) {
    vacate(board, place);
    map_remove(&board->places, key_player_id(&place->key));
    free(place);
}

static Place *find_place(const Switchboard *board, const PublicKey *key) {
    Place *place = map_get(&board->places, key_player_id(key));
    return place != NULL && key_equal(&place->key, key) ? place : NULL;
}

/* A removal can move another place to a slot that has been passed. The next sweep finds it. */
static void drop_those_who_never_came(Switchboard *board, Micros now) {
    for (size_t i = 0; i < board->places.capacity; i++) {
        Place *place = board->places.slots[i].value;
        if (place != NULL && place->expected_until != 0 && now > place->expected_until) {
            remove_place(board, place);
        }
    }
}

void switchboard_report(Switchboard *board, WorkerId worker, uint32_t seated, bool overloaded, Micros now) {
    monitor_lock(board->monitor);
    board->desks[worker].seated = seated;
    board->desks[worker].overloaded = overloaded;
    if (board->desks[worker].expected > 0 && now >= board->next_sweep) {
        board->next_sweep = now + SECONDS(1);
        drop_those_who_never_came(board, now);
    }
    monitor_unlock(board->monitor);
}

static bool has_room(const Switchboard *board, WorkerId worker) {
    return board->desks[worker].places < board->def.players_per_worker;
}

static bool is_open(const Switchboard *board, WorkerId worker) {
    return has_room(board, worker) && !board->desks[worker].overloaded;
}

static uint32_t load_of(const Switchboard *board, WorkerId worker) {
    const Desk *desk = &board->desks[worker];
    return desk->seated + ROOM_WEIGHT * (desk->rooms + desk->expected);
}

/* `preferred`, unless it is closed or is busier than the idlest by over an eighth and `slack`. If every worker is
 * closed, it is `preferred` all the same. */
static WorkerId choose(const Switchboard *board, WorkerId preferred, uint32_t slack) {
    WorkerId idlest = preferred;
    for (WorkerId worker = 0; worker < board->def.workers; worker++) {
        if (is_open(board, worker) && (!is_open(board, idlest) || load_of(board, worker) < load_of(board, idlest))) {
            idlest = worker;
        }
    }
    const uint32_t least = load_of(board, idlest);
    return is_open(board, preferred) && load_of(board, preferred) <= least + least / 8 + slack ? preferred : idlest;
}

static Arrival welcome_to(Switchboard *board, Place *place, WorkerId here, uint32_t ip, Micros now) {
    /* Players also come back because they have changed their minds, or restarted their games. */
    const bool gave_up = place->worker != here && now > place->expected_until - RESERVATION_TIME + LEAST_KNOCK_TIME;
    const Arrival arrival = {.verdict = ARRIVAL_HERE,
                             .worker = place->worker,
                             .first = !place->welcomed,
                             .was_sent = place->expected_until != 0,
                             .port_seems_shut = gave_up && !ip_is_loopback(ip)};
    vacate(board, place);
    place->ip = ip;
    occupy(board, place, here, 0);
    place->welcomed = true;
    return arrival;
}

static Arrival arrive(Switchboard *board, WorkerId here, const PublicKey *key, uint32_t ip, uint32_t max_players,
                      Micros now) {
    Place *place = find_place(board, key);
    if (place == NULL) {
        const bool id_is_taken = map_get(&board->places, key_player_id(key)) != NULL;
        if (id_is_taken || board->places.count >= max_players) {
            return (Arrival){.verdict = ARRIVAL_FULL};
        }
        const bool stays = is_open(board, here) || !guard_has_room(board->guard, ip, HOLDING_RESERVATION);
        const WorkerId worker = stays ? here : choose(board, here, 0);
        if (!is_open(board, worker)) {
            return (Arrival){.verdict = ARRIVAL_OVERLOADED};
        }
        place = memory_new(1, sizeof *place);
        place->key = *key;
        place->ip = ip;
        map_put(&board->places, key_player_id(key), place);
        occupy(board, place, worker, worker != here ? now + RESERVATION_TIME : 0);
    }
    /* Someone who could not reach the worker they were sent to is better off here than nowhere. */
    if (place->worker == here || (place->expected_until != 0 && is_open(board, here))) {
        return welcome_to(board, place, here, ip, now);
    }
    return (Arrival){.verdict = ARRIVAL_ELSEWHERE, .worker = place->worker};
}

bool switchboard_knows(Switchboard *board, const PublicKey *key) {
    monitor_lock(board->monitor);
    const bool known = find_place(board, key) != NULL;
    monitor_unlock(board->monitor);
    return known;
}

Arrival switchboard_arrive(Switchboard *board, WorkerId here, const PublicKey *key, uint32_t ip, uint32_t max_players,
                           Micros now) {
    monitor_lock(board->monitor);
    const Arrival arrival = arrive(board, here, key, ip, max_players, now);
    monitor_unlock(board->monitor);
    return arrival;
}

void switchboard_leave(Switchboard *board, WorkerId here, const PublicKey *key) {
    monitor_lock(board->monitor);
    Place *place = find_place(board, key);
    if (place != NULL && place->worker == here) {
        remove_place(board, place);
    }
    monitor_unlock(board->monitor);
}

bool switchboard_send(Switchboard *board, const PublicKey *key, WorkerId there, Micros now) {
    monitor_lock(board->monitor);
    const bool fits = has_room(board, there);
    if (fits) {
        Place *place = find_place(board, key);
        vacate(board, place);
        occupy(board, place, there, now + RESERVATION_TIME);
    }
    monitor_unlock(board->monitor);
    return fits;
}

WorkerId switchboard_for_code(Switchboard *board, WorkerId here, RoomCode code) {
    monitor_lock(board->monitor);
    const Desk *desk = map_get(&board->codes, room_code_key(code));
    monitor_unlock(board->monitor);
    return desk != NULL ? (WorkerId)(desk - board->desks) : here;
}

WorkerId switchboard_for_new_room(Switchboard *board, WorkerId here) {
    monitor_lock(board->monitor);
    const WorkerId worker = choose(board, here, 0);
    monitor_unlock(board->monitor);
    return worker;
}

WorkerId switchboard_for_quick_play(Switchboard *board, WorkerId here, RoomSettings settings) {
    monitor_lock(board->monitor);
    WorkerId *home = &board->quick_homes[settings.mode][settings.rules];
    *home = choose(board, *home, QUICK_PLAY_SLACK);
    const WorkerId worker = is_open(board, *home) ? *home : here;
    monitor_unlock(board->monitor);
    return worker;
}

bool switchboard_open_room(Switchboard *board, WorkerId here, uint32_t max_rooms, uint16_t *serial, RoomCode *code) {
    monitor_lock(board->monitor);
    const bool allowed = board->rooms < max_rooms;
    if (allowed) {
        board->rooms++;
        board->desks[here].rooms++;
        *serial = ++board->last_serial;
    }
    if (allowed && code != NULL) {
        do {
            *code = room_code_from_number(entropy_number(&board->entropy));
        } while (map_get(&board->codes, room_code_key(*code)) != NULL);
        map_put(&board->codes, room_code_key(*code), &board->desks[here]);
    }
    monitor_unlock(board->monitor);
    return allowed;
}

void switchboard_close_room(Switchboard *board, WorkerId here, RoomCode code) {
    monitor_lock(board->monitor);
    board->rooms--;
    board->desks[here].rooms--;
    map_remove(&board->codes, room_code_key(code));
    monitor_unlock(board->monitor);
}
