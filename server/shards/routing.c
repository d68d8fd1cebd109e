#include "server/shards/routing.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/model/room_code.h"
#include "common/sim/mode.h"
#include "server/rooms/quick_play.h"
#include "server/rooms/tickets.h"
#include "server/shards/transfer.h"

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

static NodeDirectory *fleet_of(const Shard *shard) {
    return shard_directory_fleet(shard->directory);
}

void routing_free(Shard *shard) {
    for (PendingLookup *next = NULL; shard->routing.oldest != NULL; shard->routing.oldest = next) {
        next = shard->routing.oldest->next;
        free(shard->routing.oldest);
    }
}

void routing_tell_nodes(const Shard *shard, const Player *player) {
    if (fleet_of(shard) == NULL) {
        return;
    }
    Message message;
    Packet packet;
    message_init(&message, MESSAGE_NODES);
    const OtherNodes others = node_directory_others(fleet_of(shard), key_player_id(&player->key));
    /* Long names leave room for fewer. */
    message.nodes = others;
    for (uint32_t count = others.count; !message_encode(&message, &packet);) {
        message.nodes = others;
        message.nodes.count = --count;
    }
    player_send_packet(player, &packet);
}

void routing_update(Shard *shard) {
    NodeDirectory *fleet = fleet_of(shard);
    if (fleet == NULL) {
        return;
    }
    if (shard->routing.hold_until == 0) {
        shard->routing.hold_until = shard->time.now + FIRST_VIEW_PATIENCE;
    }
    if (shard->worker == 0) {
        NodeLoad load = shard_directory_load(shard->directory, shard->settings.max_players, shard->settings.max_rooms);
        load.draining = shard->rooms.context.draining;
        const Presence racers = shard_directory_presence(shard->directory);
        node_directory_report(fleet, load, &racers);
    }
    const uint32_t version = node_directory_version(fleet);
    for (RosterCursor at = {0}; version != shard->routing.told_version && roster_next(&shard->roster, &at);) {
        routing_tell_nodes(shard, at.player);
    }
    shard->routing.told_version = version;
}

static bool send_on(Shard *shard, Player *player, const NodeAddress *there, Referral referral) {
    transfer_to_node(shard, player->connection, there, referral);
    player->connection = NULL;
    return true;
}

bool routing_pass_on(Shard *shard, Connection *connection, const Hello *hello) {
    NodeAddress there;
    const bool moves =
        fleet_of(shard) != NULL && node_directory_for_room(fleet_of(shard), true, hello->lost_node, &there);
    if (moves) {
        transfer_to_node(shard, connection, &there, REFERRAL_NONE);
    }
    return moves;
}

static bool settle_arrival(Shard *shard, Player *player, const DirectoryAnswer *answer) {
    NodeAddress there = answer->node.address;
    const bool moves =
        answer->verdict == VERDICT_FOUND ||
        (shard->rooms.context.draining && node_directory_for_room(fleet_of(shard), true, player->lost_node, &there));
    return moves && send_on(shard, player, &there, REFERRAL_PLAYER);
}

static bool knows_fleet(const Shard *shard) {
    return node_directory_version(fleet_of(shard)) > 0;
}

/* With no word from the service, a room is looked for on the node that its code belongs to. */
static bool try_home_of_code(Shard *shard, Player *player, const DirectoryQuery *query) {
    NodeAddress there;
    const bool knows = knows_fleet(shard);
    if (knows ? query->placed || !node_directory_for_code(fleet_of(shard), query->key, query->lost_node, &there)
              : query->has_ticket) {
        return false;
    }
    /* They have learnt that it is not here, which must cost a guess. */
    if (!query->has_ticket) {
        limiter_spend(shard->limiter, player->ip, LIMIT_WRONG_CODE, shard->time.now);
    }
    if (!knows) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_OTHER,
                      "The server cannot look for that room just now. Try again in a moment.");
        return true;
    }
    return send_on(shard, player, &there, REFERRAL_JOIN);
}

static bool settle_code(Shard *shard, Player *player, const PendingLookup *lookup, const DirectoryAnswer *answer) {
    if (answer->verdict == VERDICT_TOO_MANY_GUESSES) {
        matchmaking_refuse_guess(player);
        return true;
    }
    if (answer->verdict == VERDICT_NOWHERE || shard_directory_has_code(shard->directory, lookup->join.code)) {
        return false;
    }
    if (answer->verdict == VERDICT_UNKNOWN) {
        return try_home_of_code(shard, player, &lookup->query);
    }
    if (answer->node.address.instance == node_directory_self(fleet_of(shard))) {
        return false;
    }
    if (answer->node.load.full) {
        player_refuse(player, MESSAGE_JOIN, REFUSAL_SERVER_FULL,
                      "The part of the server that has that room is full. Try again later, or make a new room.");
        return true;
    }
    return send_on(shard, player, &answer->node.address, REFERRAL_JOIN);
}

/* True if the player has been sent on or refused. */
static bool settle(Shard *shard, Player *player, const PendingLookup *lookup, const DirectoryAnswer *answer) {
    player->lookup = 0;
    return lookup->query.listing == LISTING_CODE ? settle_code(shard, player, lookup, answer)
                                                 : settle_arrival(shard, player, answer);
}

static bool look_up(Shard *shard, Player *player, PendingLookup lookup) {
    shard->routing.last_serial = shard->routing.last_serial % INT32_MAX + 1;
    player->lookup = lookup.query.serial = shard->routing.last_serial;
    lookup.query.worker = shard->worker;
    lookup.key = player->key;
    const Micros now = shard->time.now;
    lookup.held = lookup.query.listing == LISTING_CODE && now < shard->routing.hold_until && !knows_fleet(shard);
    lookup.deadline = now + (lookup.held ? ASK_AGAIN_INTERVAL : LOOKUP_PATIENCE);
    if (!lookup.held && !node_directory_ask(fleet_of(shard), &lookup.query)) {
        return settle(shard, player, &lookup, &(DirectoryAnswer){.verdict = VERDICT_UNKNOWN});
    }
    PendingLookup *kept = memory_new(1, sizeof *kept);
    *kept = lookup;
    kept->next = NULL; /* one that was held has been in the list before */
    *(shard->routing.oldest == NULL ? &shard->routing.oldest : &shard->routing.newest->next) = kept;
    shard->routing.newest = kept;
    return true;
}

bool routing_take_arrival(Shard *shard, Player *player) {
    return fleet_of(shard) != NULL && player->referral == REFERRAL_NONE &&
           look_up(shard, player,
                   (PendingLookup){.query = {.listing = LISTING_PLAYER, .key = key_player_id(&player->key)}});
}

/* Even a room that is here is asked after, as only the service knows of the guesses made on other nodes. */
static bool take_code(Shard *shard, Player *player, const Join *join, bool placed, NodeInstance lost_node) {
    const uint32_t guesses = shard->settings.address_limits.per_minute[LIMIT_WRONG_CODE];
    return limiter_allows(shard->limiter, player->ip, LIMIT_WRONG_CODE, shard->time.now) &&
           look_up(shard, player,
                   (PendingLookup){
                       .query = {.listing = LISTING_CODE,
                                 .key = room_code_key(join->code),
                                 .ip = player->ip,
                                 .guesses_per_minute = limiter_exempts(shard->limiter, player->ip) ? 0 : guesses,
                                 .has_ticket = ticket_is_good(&shard->rooms.context, player, join),
                                 .placed = placed,
                                 .lost_node = lost_node},
                       .join = *join});
}

static bool choose_node(const Shard *shard, const Join *join, NodeInstance avoid, NodeAddress *there) {
    const bool leaving = shard->rooms.context.draining;
    if (join->kind != JOIN_QUICK || mode_get(join->settings.mode)->alone) {
        return node_directory_for_room(fleet_of(shard), leaving, avoid, there);
    }
    const bool crowd = quick_play_count(shard->rooms.rooms, shard->rooms.count, join->settings) >=
                       CROWD_ROOMS * shard->settings.quick_size;
    return node_directory_for_quick_play(fleet_of(shard), (RaceKind){join->settings.mode, join->settings.rules}, crowd,
                                         leaving, avoid, there);
}

bool routing_take_join(Shard *shard, Player *player, const Join *join) {
    const bool placed = player->referral == REFERRAL_JOIN || player->was_sent;
    const NodeInstance lost_node = player->lost_node;
    player->referral = REFERRAL_NONE;
    player->lost_node = 0;
    player->lookup = 0;
    if (fleet_of(shard) == NULL || join->kind == JOIN_NOTHING) {
        return false;
    }
    if (join->kind == JOIN_BY_CODE) {
        return take_code(shard, player, join, placed, lost_node);
    }
    /* Any node will do for the rest, so nobody is sent on twice, or while a receipt is due to them here. */
    const bool stays = (placed || player->runs_waiting > 0) && !shard->rooms.context.draining;
    NodeAddress there;
    return !stays && choose_node(shard, join, lost_node, &there) && send_on(shard, player, &there, REFERRAL_JOIN);
}

/* NULL if it has been given up on. */
static PendingLookup *take_lookup(RoutingState *routing, uint32_t serial) {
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

static bool next_answer(const Shard *shard, DirectoryAnswer *answer) {
    if (node_directory_next_answer(fleet_of(shard), shard->worker, answer)) {
        return true;
    }
    const bool overdue = shard->routing.oldest != NULL && shard->time.now >= shard->routing.oldest->deadline;
    if (overdue) {
        *answer = (DirectoryAnswer){.serial = shard->routing.oldest->query.serial, .verdict = VERDICT_UNKNOWN};
    }
    return overdue;
}

bool routing_next(Shard *shard, Routed *routed) {
    bool stays = false;
    for (DirectoryAnswer answer; !stays && fleet_of(shard) != NULL && next_answer(shard, &answer);) {
        PendingLookup *lookup = take_lookup(&shard->routing, answer.serial);
        Player *player = lookup != NULL ? roster_find(&shard->roster, &lookup->key) : NULL;
        if (player != NULL && player->lookup == answer.serial && !player->deleting) {
            stays = !(lookup->held ? look_up(shard, player, *lookup) : settle(shard, player, lookup, &answer));
            *routed = (Routed){player, lookup->query.listing == LISTING_CODE, lookup->join};
            if (player->connection == NULL) {
                roster_remove(&shard->roster, player);
            }
        }
        free(lookup);
    }
    return stays;
}
