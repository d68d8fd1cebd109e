/* Players with no one at the keys, as the load tool has, on a fleet whose nodes are killed and drained at random. */
#include "client/play/auto_player.h"
#include "tests/scenario/fleet_world.h"

enum {
    NODES = 3,
    PARTY = 4, /* the first players, who share a private room; the rest are in quick play */
    PLAYERS = 9,
    FAULTS = 12,
};

typedef struct {
    FleetWorld *fleet;
    AutoPlayer players[PLAYERS];
    uint32_t joins[PLAYERS]; /* how many each must have made */
} Crowd;

/* True, so that it can be part of a condition that is waited for. */
static bool drive(Crowd *crowd) {
    const World *world = crowd->fleet->world;
    for (uint32_t i = 0; i < world->client_count; i++) {
        const Client *client = world->clients[i];
        assert_string_equal(client->state->status == PLAY_FAILED ? client->state->problem : "", "");
        auto_player_update(&crowd->players[i], client->play, client->now);
    }
    return true;
}

/* Those who are on that node will have to join again. */
static void expect_moves(Crowd *crowd, const Machine *node) {
    ShardDirectory *directory = server_borrow(node->server)->directory;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const Client *client = crowd->fleet->world->clients[i];
        crowd->joins[i] = client->events[PLAY_EVENT_JOINED] +
                          (shard_directory_knows(directory, &client->def.identity.public_key) ? 1 : 0);
    }
    server_return(node->server);
}

/* Each has a race, and the party is in one room. */
static bool are_settled(const Crowd *crowd) {
    bool settled = true;
    for (uint32_t i = 0; i < PLAYERS && settled; i++) {
        const Client *client = crowd->fleet->world->clients[i];
        settled = client->events[PLAY_EVENT_JOINED] >= crowd->joins[i] && client->state->has_race &&
                  (i >= PARTY || client_count_seats(client, SEAT_PRESENT) == PARTY);
    }
    return settled;
}

static void add_players(Crowd *crowd) {
    World *world = crowd->fleet->world;
    for (uint32_t i = 0; i < PLAYERS; i++) {
        const Client *client = fleet_world_add(
            crowd->fleet, 0, (ClientDef){.faults = faults_symmetric(MILLISECONDS(80), MILLISECONDS(10), 2)});
        crowd->players[i] = (AutoPlayer){.room = i == 0      ? ROOM_NEW
                                                 : i < PARTY ? ROOM_BY_CODE
                                                             : ROOM_BY_QUICK_PLAY,
                                         .settings = CLASSIC_SURVIVAL,
                                         .code = world->clients[0]->state->room.code};
        RUN_UNTIL(world, 10, drive(crowd) && client->state->in_room);
    }
}

TEST(everyone_is_back_in_a_race_after_each_fault_and_a_party_stays_whole) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Crowd crowd = {.fleet = fleet};
    for (uint32_t i = 0; i < NODES; i++) {
        fleet->nodes[i].settings.workers = 2;
    }
    fleet_world_start(fleet, NODES);
    add_players(&crowd);
    for (uint32_t fault = 0; fault < FAULTS; fault++) {
        const Micros due = world->now + SECONDS(4) + (Micros)(entropy_number(&world->entropy) % SECONDS(6));
        RUN_UNTIL(world, 10, drive(&crowd) && world->now >= due);
        Machine *node = &fleet->nodes[entropy_number(&world->entropy) % NODES];
        expect_moves(&crowd, node);
        if (fault % 3 == 0) {
            set_draining(node->server, true);
            RUN_UNTIL(world, 120, drive(&crowd) && server_count_players(node->server) == 0);
        }
        (fault % 3 == 1 ? machine_kill : machine_stop)(node);
        RUN_UNTIL(world, 15, drive(&crowd) && are_settled(&crowd));
        machine_start(fleet, node);
    }
}

RUN_TESTS(FLEET_CASE(everyone_is_back_in_a_race_after_each_fault_and_a_party_stays_whole))
