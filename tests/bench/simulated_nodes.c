/* simulated_nodes NATS_URL KEY_FILE PLAYERS SECONDS all|runs|boards|directory|none
 *
 * Game nodes with no players or rooms, which ask of a records service what that many players would. They use a real
 * node's code for the broker, the envelope and the store, without its disk. Heartbeats go whatever the last argument
 * chooses. It prints "ready" when the window opens, and one line of JSON at its end. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/load/measure/latency_histogram.h"
#include "client/load/target/past_run.h"
#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "server/fleet/directory/messages.h"
#include "server/fleet/nats/nats_broker.h"
#include "server/fleet/records/remote_store.h"

#define TURN MILLISECONDS(2)
#define PATIENCE SECONDS(20) /* for the service at the start, and for its last answers */

enum {
    NODE_PLAYERS = 4000,
    ROOM_SIZE = 8,
    FLIGHTS = 256,
    REPLY_CAPACITY = 4096,
};

typedef enum {
    TRAFFIC_RUNS,
    TRAFFIC_BOARDS,
    TRAFFIC_DIRECTORY,
    TRAFFIC_COUNT,
} TrafficKind;

typedef struct {
    Broker *broker;
    Fleet *fleet;
    RemoteStore *store;
    Queue *replies;
    uint32_t first_player;
    bool has_view;
    uint32_t sequence;
    Micros next_report;
    struct Simulation *simulation;
} Node;

typedef struct {
    uint64_t turns;
    uint64_t asked;
    uint64_t failed;
    LatencyHistogram answers;
} Tally;

typedef struct Simulation {
    uint32_t node_count;
    Node *nodes;
    PastRun flights[FLIGHTS];
    Entropy entropy;
    Tally tallies[TRAFFIC_COUNT];
    DirectoryPort port;
} Simulation;

/* A request's ticket is the time at which it was sent. */
static uint32_t stamp(void) {
    return (uint32_t)clock_now();
}

static void count_answer(Tally *tally, uint32_t ticket, bool failed) {
    tally->failed += failed ? 1 : 0;
    latency_add(&tally->answers, (uint32_t)(stamp() - ticket));
}

static PublicKey key_of(uint32_t player) {
    PublicKey key = {0};
    bytes_put(key.bytes, hash_mix(1, player), sizeof(uint64_t));
    return key;
}

static DirectoryChange listing_of(Listing listing, uint32_t player, bool added) {
    return (DirectoryChange){listing, added, hash_mix(1, listing == LISTING_CODE ? player / ROOM_SIZE : player)};
}

static void report(Node *node, const DirectoryChange *changes, uint32_t count) {
    DirectoryPort *port = &node->simulation->port;
    NodeReport *out = &port->out.report;
    const Endpoint address = {"127.0.0.1", (uint16_t)(1 + node->first_player / NODE_PLAYERS)};
    out->node =
        (NodeInfo){.address = {.instance = fleet_id(node->fleet), .game = address, .url.origin.endpoint = address},
                   .load = {.players = NODE_PLAYERS, .capacity = 2 * NODE_PLAYERS, .work = NODE_PLAYERS}};
    out->racers = (Presence){0};
    out->sequence = node->sequence++;
    out->count = count;
    memcpy(out->changes, changes, count * sizeof *changes);
    port->fleet = node->fleet;
    directory_send(port, FLEET_SERVICE, DIRECTORY_REPORT);
}

static void list_all(Node *node) {
    static DirectoryChange changes[NODE_PLAYERS];
    node->sequence = 0;
    for (Listing listing = 0; listing < LISTING_COUNT; listing++) {
        for (uint32_t i = 0; i < NODE_PLAYERS; i++) {
            changes[i] = listing_of(listing, node->first_player + i, true);
        }
        report(node, changes, NODE_PLAYERS);
    }
}

static void hear_directory(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    Node *node = context;
    DirectoryMessage *in = &node->simulation->port.in;
    if (!directory_decode(message->kind, message->body, in)) {
        return;
    }
    if (in->kind == DIRECTORY_VIEW) {
        node->has_view = in->view.count == node->simulation->node_count;
    } else if (in->kind == DIRECTORY_LIST_ALL) {
        list_all(node);
    } else if (in->kind == DIRECTORY_ANSWER) {
        count_answer(&node->simulation->tallies[TRAFFIC_DIRECTORY], in->answer.serial,
                     in->answer.verdict == VERDICT_UNKNOWN);
    }
}

static void beat(void *context, Micros now, int64_t unix_seconds) {
    (void)unix_seconds;
    Node *node = context;
    if (now >= node->next_report) {
        node->next_report = now + REPORT_INTERVAL;
        report(node, &(DirectoryChange){0}, 0);
    }
}

static void ask(Node *node, Queue *queue, StoreRequest request, Tally *tally) {
    request.replies = node->replies;
    request.ticket = stamp();
    tally->asked++;
    if (!queue_push(queue, &request)) {
        store_request_free(&request);
        count_answer(tally, request.ticket, true);
    }
}

/* A room's runs, and then its race, which is rated. Every other room is private. */
static void finish_race(Node *node, uint32_t player, Tally *tally) {
    Simulation *simulation = node->simulation;
    Queue *saves = remote_store_queues(node->store).saves;
    const uint32_t room = player / ROOM_SIZE;
    RaceRecord race = {.race = entropy_number(&simulation->entropy),
                       .started_at = clock_unix_seconds(),
                       .is_private = room % 2 == 0,
                       .ranked = true,
                       .birds = ROOM_SIZE,
                       .people = memory_new(ROOM_SIZE, sizeof(Placing)),
                       .people_count = ROOM_SIZE};
    for (uint32_t seat = 0; seat < ROOM_SIZE; seat++) {
        const PastRun *flight = &simulation->flights[hash_mix(race.race, seat) % FLIGHTS];
        race.people[seat] = (Placing){.key = key_of(room * ROOM_SIZE + seat), .place = seat + 1};
        StoreRequest save = {.kind = REQUEST_SAVE_RUN,
                             .player = race.people[seat].key,
                             .run = {.race = race.race,
                                     .started_at = race.started_at,
                                     .ranked = true,
                                     .setup = flight->setup,
                                     .outcome = flight->outcome,
                                     .replay = memory_new(flight->replay_size, 1),
                                     .replay_size = flight->replay_size}};
        memcpy(save.run.replay, flight->replay, flight->replay_size);
        text_format(save.run.name, sizeof save.run.name, "Player %u", room * ROOM_SIZE + seat);
        ask(node, saves, save, tally);
    }
    const StoreRequest save = {.kind = REQUEST_SAVE_RACE, .race = race};
    if (!queue_push(saves, &save)) {
        store_request_free(&save);
        tally->failed++;
    }
}

static void look_at_board(Node *node, uint32_t player, Tally *tally) {
    const BoardQuery query = {.mode = MODE_SPRINT,
                              .period = (Period)(tally->turns / SCOPE_COUNT % (PERIOD_TODAY + 1)),
                              .scope = (BoardScope)(tally->turns % SCOPE_COUNT)};
    ask(node, remote_store_queues(node->store).queries,
        (StoreRequest){
            .kind = REQUEST_BOARD, .player = key_of(player), .board = {.query = query, .now = clock_unix_seconds()}},
        tally);
}

/* A player leaves and one comes, who is looked for on the other nodes, and who looks for a room. */
static void arrive(Node *node, uint32_t player, Tally *tally) {
    DirectoryPort *port = &node->simulation->port;
    for (Listing listing = 0; listing < LISTING_COUNT; listing++) {
        report(node, (DirectoryChange[]){listing_of(listing, player, false), listing_of(listing, player, true)}, 2);
        port->out.query = (DirectoryQuery){.serial = stamp(), .listing = listing};
        port->out.query.key = listing_of(listing, player, true).key;
        directory_send(port, FLEET_SERVICE, DIRECTORY_QUERY);
        tally->asked++;
    }
}

static const struct {
    const char *name;
    void (*send)(Node *node, uint32_t player, Tally *tally);
    uint32_t players; /* whom one turn is for */
    Micros interval;  /* between one player's turns */
} TRAFFIC[TRAFFIC_COUNT] = {
    [TRAFFIC_RUNS] = {"runs", finish_race, ROOM_SIZE, SECONDS(50)},
    [TRAFFIC_BOARDS] = {"boards", look_at_board, 1, SECONDS(100)},
    [TRAFFIC_DIRECTORY] = {"directory", arrive, 1, SECONDS(300)},
};

/* The nodes take turns, evenly over time. */
static void send_due(Simulation *simulation, TrafficKind kind, Micros elapsed) {
    Tally *tally = &simulation->tallies[kind];
    const uint32_t groups = NODE_PLAYERS / TRAFFIC[kind].players;
    for (; (Micros)tally->turns < elapsed * simulation->node_count * groups / TRAFFIC[kind].interval; tally->turns++) {
        Node *node = &simulation->nodes[tally->turns % simulation->node_count];
        const uint32_t group = (uint32_t)(tally->turns / simulation->node_count % groups);
        TRAFFIC[kind].send(node, node->first_player + group * TRAFFIC[kind].players, tally);
    }
}

/* True if every node is in the fleet, and nothing is unanswered. */
static bool take_turn(Simulation *simulation) {
    const Micros now = clock_now();
    bool calm = true;
    for (Node *node = simulation->nodes; node < simulation->nodes + simulation->node_count; node++) {
        fleet_update(node->fleet, now, clock_unix_seconds());
        for (StoreReply reply; queue_pop(node->replies, &reply); store_reply_free(&reply)) {
            count_answer(&simulation->tallies[reply.kind == REQUEST_BOARD ? TRAFFIC_BOARDS : TRAFFIC_RUNS],
                         reply.ticket, reply.failed);
        }
        calm = calm && node->has_view && fleet_status(node->fleet).service != 0;
    }
    for (const Tally *tally = simulation->tallies; tally < simulation->tallies + TRAFFIC_COUNT; tally++) {
        calm = calm && tally->answers.count == tally->asked;
    }
    clock_sleep_until(now + TURN);
    return calm;
}

static bool settle(Simulation *simulation) {
    for (const Micros deadline = clock_now() + PATIENCE; clock_now() < deadline;) {
        if (take_turn(simulation)) {
            return true;
        }
    }
    return false;
}

static void ignore_bans(void *context, ModerationList list) {
    (void)context;
    moderation_list_free(&list);
}

static bool open_node(Simulation *simulation, uint32_t index, const NatsSettings *nats, KeyPair keys, Error *error) {
    Node *node = &simulation->nodes[index];
    *node = (Node){.simulation = simulation, .first_player = index * NODE_PLAYERS};
    node->broker = nats_broker_open(nats, NULL, error);
    if (node->broker == NULL) {
        return false;
    }
    char name[NODE_NAME_CAPACITY];
    text_format(name, sizeof name, "simulated-%u", index);
    node->fleet = fleet_create(&(FleetDef){
        .broker = node->broker, .name = name, .keys = keys, .instance = entropy_number(&simulation->entropy)});
    fleet_add_part(node->fleet, PART_DIRECTORY, (FleetPart){node, hear_directory, beat});
    node->replies = queue_create(sizeof(StoreReply), REPLY_CAPACITY);
    node->store = remote_store_open(&(RemoteStoreDef){.fleet = node->fleet,
                                                      .entropy = entropy_split(&simulation->entropy),
                                                      .manual = true,
                                                      .moderate = ignore_bans},
                                    error);
    return node->store != NULL;
}

static bool open_nodes(Simulation *simulation, const char *url, const char *key_file, Error *error) {
    NatsSettings nats = {.credentials = "", .ca = "", .cert = "", .key = ""};
    KeyPair keys;
    bool open = option_parse_nats_urls(url, &nats.urls, error) && keys_load(key_file, &keys, error);
    simulation->nodes = memory_new(simulation->node_count, sizeof(Node));
    for (uint32_t i = 0; open && i < simulation->node_count; i++) {
        open = open_node(simulation, i, &nats, keys, error);
    }
    return open && (settle(simulation) || FAIL(error, "The records service does not answer."));
}

static void print_tallies(const Simulation *simulation) {
    printf("{\"nodes\": %u, \"players\": %u", simulation->node_count, simulation->node_count * NODE_PLAYERS);
    for (TrafficKind kind = 0; kind < TRAFFIC_COUNT; kind++) {
        const Tally *tally = &simulation->tallies[kind];
        printf(", \"%s\": {\"asked\": %" PRIu64 ", \"failed\": %" PRIu64 ", \"p50\": %.1f, \"p99\": %.1f}",
               TRAFFIC[kind].name, tally->asked, tally->failed + tally->asked - tally->answers.count,
               (double)latency_percentile(&tally->answers, 50) / 1000,
               (double)latency_percentile(&tally->answers, 99) / 1000);
    }
    puts("}");
}

int main(int count, char **words) {
    static Simulation simulation;
    const long players = count == 6 ? strtol(words[3], NULL, 10) : 0;
    const Micros window = count == 6 ? SECONDS(strtol(words[4], NULL, 10)) : 0;
    Error error = {"Usage: simulated_nodes NATS_URL KEY_FILE PLAYERS SECONDS all|runs|boards|directory|none"};
    simulation.entropy = entropy_from_system();
    simulation.node_count = (uint32_t)((players + NODE_PLAYERS - 1) / NODE_PLAYERS);
    for (uint32_t i = 0; i < FLIGHTS; i++) {
        simulation.flights[i] = past_run_fly(1, i, MODE_SPRINT, RULES_CLASSIC);
    }
    if (players <= 0 || simulation.node_count > MAX_FLEET_NODES ||
        !open_nodes(&simulation, words[1], words[2], &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    puts("ready");
    fflush(stdout);
    for (const Micros began = clock_now(); clock_now() < began + window; take_turn(&simulation)) {
        for (TrafficKind kind = 0; kind < TRAFFIC_COUNT; kind++) {
            if (strcmp(words[5], "all") == 0 || strcmp(words[5], TRAFFIC[kind].name) == 0) {
                send_due(&simulation, kind, clock_now() - began);
            }
        }
    }
    settle(&simulation);
    print_tallies(&simulation);
    return EXIT_SUCCESS;
}
