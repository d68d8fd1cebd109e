#include "server/shards/routing.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/model/room_code.h"
#include "common/sim/mode.h"
#include "server/rooms/quick_play.h"
#include "server/rooms/tickets.h"

#define LOOKUP_PATIENCE SECONDS(1)
#define FIRST_VIEW_PATIENCE SECONDS(4) /* from the node's start */
#define ASK_AGAIN_INTERVAL MILLISECONDS(100)

enum {
    CROWD_ROOMS = 2, /* quick play has company enough on a worker that holds this many rooms' worth */
};

struct PendingLookup {
    PendingLookup *next;
    PublicKey key;
    Micros deadline;
    bool held; /* it is to be asked at the deadline, as the node is only starting */
    DirectoryQuery query;
    Join join; /* for a code */
};

static NodeDirectory *fleet_of(const Routing *routing) {
    return shard_directory_fleet(routing->rooms->directory);
}

void routing_free(Routing *routing) {
    for (PendingLookup *next = NULL; routing->oldest != NULL; routing->oldest = next) {
        next = routing->oldest->next;
        free(routing->oldest);
    }
}

void routing_tell_nodes(const Routing *routing, const Player *player) {
    if (fleet_of(routing) == NULL) {
        return;
    }
    Message message;
    Packet packet;
    message_init(&message, MESSAGE_NODES);
    const OtherNodes others = node_directory_others(fleet_of(routing), key_player_id(&player->key));
    /* Long names leave room for fewer. */
    message.nodes = others;
    for (uint32_t count = others.count; !message_encode(&message, &packet);) {
        message.nodes = others;
        message.nodes.count = --count;
    }
    player_send_packet(player, &packet);
}

void routing_update(Routing *routing) {
    NodeDirectory *fleet = fleet_of(routing);
    const RoomList *rooms = routing->rooms;
    if (fleet == NULL) {
        return;
    }
    if (routing->hold_until == 0) {
        routing->hold_until = rooms->context.time->now + FIRST_VIEW_PATIENCE;
    }
    if (rooms->worker == 0) {
        const GameSettings *settings = rooms->context.settings;
        NodeLoad load = shard_directory_load(rooms->directory, settings->max_players, settings->max_rooms);
        load.draining = rooms->context.draining;
        const Presence racers = shard_directory_presence(rooms->directory);
        node_directory_report(fleet, load, &racers);
    }
    const uint32_t version = node_directory_version(fleet);
    const Map *players = &routing->roster->players;
    for (size_t i = 0; version != routing->told_version && i < players->capacity; i++) {
        if (players->slots[i].value != NULL) {
            routing_tell_nodes(routing, players->slots[i].value);
        }
    }
    routing->told_version = version;
}

static bool send_on(const Routing *routing, Player *player, const NodeAddress *there, Referral referral) {
    transfer_to_node(routing->transfers, player->connection, there, referral);
    player->connection = NULL;
    return true;
}

bool routing_pass_on(const Routing *routing, Connection *connection, const Hello *hello) {
    NodeAddress there;
    const bool moves =
        fleet_of(routing) != NULL && node_directory_for_room(fleet_of(routing), true, hello->lost_node, &there);
    if (moves) {
        transfer_to_node(routing->transfers, connection, &there, REFERRAL_NONE);
    }
    return moves;
}

static bool settle_arrival(const Routing *routing, Player *player, const DirectoryAnswer *answer) {
    NodeAddress there = answer->node.address;
    const bool moves = answer->verdict == VERDICT_FOUND ||
                       (routing->rooms->context.draining &&
                        node_directory_for_room(fleet_of(routing), true, player->lost_node, &there));
    return moves && send_on(routing, player, &there, REFERRAL_PLAYER);
}

static bool knows_fleet(const Routing *routing) {
    return node_directory_version(fleet_of(routing)) > 0;
}

/* With no word from the service, a room is looked for on the node that its code belongs to. */
static bool try_home_of_code(const Routing *routing, Player *player, const DirectoryQuery *query) {
    NodeAddress there;
    const bool knows = knows_fleet(routing);
    if (knows ? query->placed || !node_directory_for_code(fleet_of(routing), query->key, query->lost_node, &there)
              : query->has_ticket) {
        return false;
    }
    /* They have learnt that it is not here, which must cost a guess. */
    if (!query->has_ticket) {
        limiter_spend(shard_directory_limiter(routing->rooms->directory), player->ip, LIMIT_WRONG_CODE,
                      routing->rooms->context.time->now);
    }
    if (!knows) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_OTHER,
                      "The server cannot look for that room just now. Try again in a moment.");
        return true;
    }
    return send_on(routing, player, &there, REFERRAL_JOIN);
}

static bool settle_code(const Routing *routing, Player *player, const PendingLookup *lookup,
                        const DirectoryAnswer *answer) {
    if (answer->verdict == VERDICT_TOO_MANY_GUESSES) {
        matchmaking_refuse_guess(player);
        return true;
    }
    if (answer->verdict == VERDICT_NOWHERE || shard_directory_has_code(routing->rooms->directory, lookup->join.code)) {
        return false;
    }
    if (answer->verdict == VERDICT_UNKNOWN) {
        return try_home_of_code(routing, player, &lookup->query);
    }
    if (answer->node.address.instance == node_directory_self(fleet_of(routing))) {
        return false;
    }
    if (answer->node.load.full) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_SERVER_FULL,
                      "The part of the server that has that room is full. Try again later, or make a new room.");
        return true;
    }
    return send_on(routing, player, &answer->node.address, REFERRAL_JOIN);
}

/* True if the player has been sent on or refused. */
static bool settle(const Routing *routing, Player *player, const PendingLookup *lookup, const DirectoryAnswer *answer) {
    player->lookup = 0;
    return lookup->query.listing == LISTING_CODE ? settle_code(routing, player, lookup, answer)
                                                 : settle_arrival(routing, player, answer);
}

static bool look_up(Routing *routing, Player *player, PendingLookup lookup) {
    routing->last_serial = routing->last_serial % INT32_MAX + 1;
    player->lookup = lookup.query.serial = routing->last_serial;
    lookup.query.worker = routing->rooms->worker;
    lookup.key = player->key;
    const Micros now = routing->rooms->context.time->now;
    lookup.held = lookup.query.listing == LISTING_CODE && now < routing->hold_until && !knows_fleet(routing);
    lookup.deadline = now + (lookup.held ? ASK_AGAIN_INTERVAL : LOOKUP_PATIENCE);
    if (!lookup.held && !node_directory_ask(fleet_of(routing), &lookup.query)) {
        return settle(routing, player, &lookup, &(DirectoryAnswer){.verdict = VERDICT_UNKNOWN});
    }
    PendingLookup *kept = memory_new(1, sizeof *kept);
    *kept = lookup;
    kept->next = NULL; /* one that was held has been in the list before */
    *(routing->oldest == NULL ? &routing->oldest : &routing->newest->next) = kept;
    routing->newest = kept;
    return true;
}

bool routing_take_arrival(Routing *routing, Player *player) {
    return fleet_of(routing) != NULL && player->referral == REFERRAL_NONE &&
           look_up(routing, player,
                   (PendingLookup){.query = {.listing = LISTING_PLAYER, .key = key_player_id(&player->key)}});
}

/* Even a room that is here is asked after, as only the service knows of the guesses made on other nodes. */
static bool take_code(Routing *routing, Player *player, const Join *join, bool placed, NodeInstance lost_node) {
    const RoomContext *context = &routing->rooms->context;
    Limiter *limiter = shard_directory_limiter(routing->rooms->directory);
    const uint32_t guesses = context->settings->address_limits.per_minute[LIMIT_WRONG_CODE];
    return limiter_allows(limiter, player->ip, LIMIT_WRONG_CODE, context->time->now) &&
           look_up(routing, player,
                   (PendingLookup){.query = {.listing = LISTING_CODE,
                                             .key = room_code_key(join->code),
                                             .ip = player->ip,
                                             .guesses_per_minute = limiter_exempts(limiter, player->ip) ? 0 : guesses,
                                             .has_ticket = ticket_is_good(context, player, join),
                                             .placed = placed,
                                             .lost_node = lost_node},
                                   .join = *join});
}

static bool choose_node(const Routing *routing, const Join *join, NodeInstance avoid, NodeAddress *there) {
    const RoomList *rooms = routing->rooms;
    const bool leaving = rooms->context.draining;
    if (join->kind != JOIN_QUICK || mode_get(join->settings.mode)->alone) {
        return node_directory_for_room(fleet_of(routing), leaving, avoid, there);
    }
    const bool crowd = quick_play_count(rooms->rooms, rooms->count, join->settings) >=
                       CROWD_ROOMS * rooms->context.settings->quick_size;
    return node_directory_for_quick_play(fleet_of(routing), (RaceKind){join->settings.mode, join->settings.rules},
                                         crowd, leaving, avoid, there);
}

bool routing_take_join(Routing *routing, Player *player, const Join *join) {
    const bool placed = player->referral == REFERRAL_JOIN || player->was_sent;
    const NodeInstance lost_node = player->lost_node;
    player->referral = REFERRAL_NONE;
    player->lost_node = 0;
    player->lookup = 0;
    if (fleet_of(routing) == NULL || join->kind == JOIN_NOTHING) {
        return false;
    }
    if (join->kind == JOIN_BY_CODE) {
        return take_code(routing, player, join, placed, lost_node);
    }
    /* Any node will do for the rest, so nobody is sent on twice, or while a receipt is due to them here. */
    const bool stays = (placed || player->runs_waiting > 0) && !routing->rooms->context.draining;
    NodeAddress there;
    return !stays && choose_node(routing, join, lost_node, &there) && send_on(routing, player, &there, REFERRAL_JOIN);
}

/* NULL if it has been given up on. */
static PendingLookup *take_lookup(Routing *routing, uint32_t serial) {
    PendingLookup *before = NULL;
    PendingLookup *lookup = routing->oldest;
    for (; lookup != NULL && lookup->query.serial != serial; lookup = lookup->next) {
        before = lookup;
    }
    if (lookup != NULL) {
        *(before == NULL ? &routing->oldest : &before->next) = lookup->next;
        routing->newest = lookup->next == NULL ? before : routing->newest;
    }
    return lookup;
}

static bool next_answer(const Routing *routing, DirectoryAnswer *answer) {
    if (node_directory_next_answer(fleet_of(routing), routing->rooms->worker, answer)) {
        return true;
    }
    const bool overdue = routing->oldest != NULL && routing->rooms->context.time->now >= routing->oldest->deadline;
    if (overdue) {
        *answer = (DirectoryAnswer){.serial = routing->oldest->query.serial, .verdict = VERDICT_UNKNOWN};
    }
    return overdue;
}

bool routing_next(Routing *routing, Routed *routed) {
    bool stays = false;
    for (DirectoryAnswer answer; !stays && fleet_of(routing) != NULL && next_answer(routing, &answer);) {
        PendingLookup *lookup = take_lookup(routing, answer.serial);
        Player *player = lookup != NULL ? roster_find(routing->roster, &lookup->key) : NULL;
        if (player != NULL && player->lookup == answer.serial && !player->deleting) {
            stays = !(lookup->held ? look_up(routing, player, *lookup) : settle(routing, player, lookup, &answer));
            *routed = (Routed){player, lookup->query.listing == LISTING_CODE, lookup->join};
            if (player->connection == NULL) {
                roster_remove(routing->roster, player);
            }
        }
        free(lookup);
    }
    return stays;
}
