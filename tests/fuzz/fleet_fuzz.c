/* A records service and a game node, and whatever a broker can hand them: any bytes, and any message of any part that
 * the server's key has sealed. Neither may crash or leak, and every reply that reaches a room is of the kind that it
 * asked for.
 *
 * The seed is what the two say to each other when they are let. So to cover another part, add it in open_parts(). */
#include <string.h>

#include "common/base/memory.h"
#include "server/fleet/directory/directory_client.h"
#include "server/fleet/directory/directory_service.h"
#include "server/fleet/directory/messages.h"
#include "server/fleet/records/records_service.h"
#include "server/fleet/records/remote_store.h"
#include "server/store/store.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/broker/memory_broker.h"

/* A step's action. Its bytes are a part, a kind and a body, unless they are UNSEALED. */
enum {
    TO_NODE = 1,
    FROM_SERVICE = 2,
    UNSEALED = 4,
};

static const RequestKind ASKED[] = {
    REQUEST_SAVE_RUN,  REQUEST_SAVE_RACE,      REQUEST_RENAME,      REQUEST_SHARE,  REQUEST_REPORT,
    REQUEST_MARK_TOLD, REQUEST_REMOVE_PLAYER,  REQUEST_BOARD,       REQUEST_REPLAY, REQUEST_PROFILE,
    REQUEST_CHALLENGE, REQUEST_OWN_CHALLENGES, REQUEST_CHALLENGERS, REQUEST_EXPORT, REQUEST_NOTE_ADDRESS,
};

typedef struct {
    MemoryBroker *hub;
    Broker *brokers[2]; /* the service's, and the node's */
    Fleet *fleets[2];
    Broker *outsider;
    CipherKey key;
    uint64_t sequence;
    Micros now;

    Store *store;
    RecordsService *service;
    RemoteStore *remote;
    Queue *replies;
    size_t asked;
    size_t answered;
    bool has_list;

    DirectoryService *directory;
    ShardDirectory *shards;
    DirectoryClient *routes;
    bool was_routed;
} Rig;

static int64_t unix_seconds(const Rig *rig) {
    return INT64_C(1900000000) + rig->now / SECONDS(1);
}

static void take_list(void *context, ModerationList list) {
    for (size_t i = 0; i < list.count; i++) {
        CHECK(is_printable(list.entries[i].words));
    }
    ((Rig *)context)->has_list = list.count > 0;
    moderation_list_free(&list);
}

static void open_parts(Rig *rig) {
    Error error;
    rig->store = store_open(&(StoreDef){.path = ":memory:", .manual = true}, &error);
    rig->remote = remote_store_open(&(RemoteStoreDef){.fleet = rig->fleets[1],
                                                      .entropy = entropy_from_seed(1),
                                                      .manual = true,
                                                      .moderate = take_list,
                                                      .context = rig},
                                    &error);
    CHECK(rig->store != NULL && rig->remote != NULL);
    rig->service = records_service_create(rig->fleets[0], store_queues(rig->store), NULL);
    rig->replies = queue_create(sizeof(StoreReply), COUNT_OF(ASKED));
    queue_push(store_queues(rig->store).saves,
               &(StoreRequest){.kind = REQUEST_MODERATE, .moderate.entry = {.subject = 7, .words = "Rude"}});

    Entropy entropy = entropy_from_seed(2);
    rig->directory = directory_service_create(rig->fleets[0], 0, NULL);
    rig->shards = shard_directory_create(&(ShardDirectoryDef){.workers = 1}, &entropy);
    rig->routes = directory_client_create(rig->fleets[1], rig->shards, SERVER_ADDRESS, &(ServerSettings){0}, NULL);
}

static void close_parts(Rig *rig) {
    directory_client_destroy(rig->routes);
    shard_directory_destroy(rig->shards);
    directory_service_destroy(rig->directory);
    remote_store_detach(rig->remote);
    remote_store_close(rig->remote);
    store_close(rig->store);
    records_service_destroy(rig->service);
    queue_destroy(rig->replies);
}

static void ask(Rig *rig) {
    const PublicKey key = fuzz_keys(1).public_key;
    StoreRequest request;
    memset(&request, 0, sizeof request);
    request.kind = ASKED[rig->asked];
    request.ticket = (uint32_t)rig->asked++;
    request.replies = rig->replies;
    request.player = key;
    if (request.kind == REQUEST_SAVE_RUN) {
        request.run = (RunRecord){.name = "Ada", .ranked = true, .replay = memory_new(8, 1), .replay_size = 8};
    } else if (request.kind == REQUEST_SAVE_RACE) {
        request.race =
            (RaceRecord){.ranked = true, .birds = 2, .people = memory_new(1, sizeof(Placing)), .people_count = 1};
        request.race.people[0] = (Placing){.key = key, .place = 1};
    } else if (request.kind == REQUEST_SHARE) {
        request.share.run = 1;
    } else if (request.kind == REQUEST_REPLAY || request.kind == REQUEST_CHALLENGE || request.kind == REQUEST_EXPORT) {
        request.run_id = 1;
    } else if (request.kind == REQUEST_PROFILE) {
        request.profile.player = key_player_id(&key);
    }
    const StoreQueues queues = remote_store_queues(rig->remote);
    CHECK(queue_push(request_is_save(request.kind) ? queues.saves : queues.queries, &request));
}

/* Wherever the directory sends a player must be something that can be told to them. */
static void check_route(bool moves, const NodeAddress *there) {
    CHECK(!moves || (there->instance != 0 &&
                     message_encode(&(Message){.type = MESSAGE_REDIRECT, .redirect.node = *there}, &(Packet){0})));
}

static void route(Rig *rig) {
    NodeDirectory *nodes = directory_client_nodes(rig->routes);
    NodeAddress there;
    check_route(node_directory_for_room(nodes, false, 0, &there), &there);
    check_route(node_directory_for_quick_play(nodes, (RaceKind){0}, false, false, 0, &there), &there);
    check_route(node_directory_for_code(nodes, 7, 0, &there), &there);
    Message message = {.type = MESSAGE_PRESENCE};
    node_directory_add_presence(nodes, &message.presence);
    CHECK(message_encode(&message, &(Packet){0}));
    for (DirectoryAnswer answer; node_directory_next_answer(nodes, 0, &answer);) {
        check_route(answer.verdict == VERDICT_FOUND, &answer.node.address);
        rig->was_routed = answer.verdict == VERDICT_FOUND && node_directory_has_refuge(nodes);
    }
}

static void turn(Rig *rig, Micros wait) {
    rig->now += wait;
    if (rig->asked == rig->answered && rig->asked < COUNT_OF(ASKED) && fleet_status(rig->fleets[1]).service != 0) {
        ask(rig);
    }
    store_pump(rig->store, rig->now);
    fleet_update(rig->fleets[0], rig->now, unix_seconds(rig));
    fleet_update(rig->fleets[1], rig->now, unix_seconds(rig));
    route(rig);
    for (StoreReply reply; queue_pop(rig->replies, &reply); store_reply_free(&reply)) {
        CHECK(reply.kind == ASKED[reply.ticket]);
        rig->answered += reply.failed ? 0 : 1;
    }
}

static void open_rig(Rig *rig, BrokerLink link) {
    const KeyPair keys = fuzz_keys(0);
    *rig = (Rig){.hub = memory_broker_create(), .key = envelope_key(&keys)};
    rig->outsider = memory_broker_connect(rig->hub);
    for (uint64_t i = 0; i < 2; i++) {
        rig->brokers[i] = memory_broker_connect(rig->hub);
        memory_broker_set_link(rig->brokers[i], link);
        rig->fleets[i] = fleet_create(&(FleetDef){rig->brokers[i], i == 0 ? "" : "a", keys, i + 1, NULL});
    }
    open_parts(rig);
    turn(rig, SECONDS(1));
    rig->now += SECONDS(1); /* so both join at the next turn */
}

static void close_rig(Rig *rig) {
    close_parts(rig);
    for (size_t i = 0; i < 2; i++) {
        fleet_destroy(rig->fleets[i]);
        rig->brokers[i]->close(rig->brokers[i]);
    }
    rig->outsider->close(rig->outsider);
    memory_broker_destroy(rig->hub);
}

static void deliver(Rig *rig, Step step) {
    const NodeId to = fleet_id(rig->fleets[step.action & TO_NODE]);
    uint8_t sealed[DATAGRAM_MAX_SIZE + ENVELOPE_OVERHEAD];
    if ((step.action & UNSEALED) == 0 && step.bytes.size >= 2) {
        const bool from_service = (step.action & FROM_SERVICE) != 0;
        const Envelope envelope = {.version = FLEET_VERSION,
                                   .name = {from_service ? '\0' : 'b'},
                                   .instance = from_service ? 3 : 4,
                                   .sequence = ++rig->sequence,
                                   .sent_at = unix_seconds(rig),
                                   .to = to,
                                   .part = step.bytes.data[0],
                                   .kind = step.bytes.data[1]};
        const Bytes body = {step.bytes.data + 2, step.bytes.size - 2};
        step.bytes = (Bytes){sealed, envelope_seal(&rig->key, envelope, body, sealed)};
    }
    rig->outsider->publish(rig->outsider, fleet_subject(to).text, step.bytes);
}

bool fuzz_run(Bytes input) {
    Rig rig;
    open_rig(&rig, BROKER_LINK_MUTE);
    turn(&rig, 0);
    for (Step step; script_next(&input, &step);) {
        deliver(&rig, step);
        turn(&rig, step.wait);
    }
    const bool deep = rig.was_routed || (rig.has_list && rig.answered == COUNT_OF(ASKED) &&
                                         store_queues(rig.store).health->runs_saved > 0);
    close_rig(&rig);
    return deep;
}

static void record(const Rig *rig, BrokerMessage message, Script *script) {
    if (script->size == 0) {
        script_add(script, (Step){UNSEALED, 0, {message.data, message.size}});
    }
    Envelope envelope;
    Bytes body;
    CHECK(envelope_open(&rig->key, message.data, message.size, &envelope, &body) == ENVELOPE_OPENED);
    uint8_t bytes[DATAGRAM_MAX_SIZE] = {envelope.part, envelope.kind};
    CHECK(body.size + 2 <= sizeof bytes);
    memcpy(bytes + 2, body.data, body.size);
    const uint32_t action =
        (envelope.to != FLEET_SERVICE ? TO_NODE : 0) | (envelope.name[0] == '\0' ? FROM_SERVICE : 0);
    script_add(script, (Step){(uint8_t)action, 0, {bytes, body.size + 2}});
}

/* The directory waits too long before it answers to be recorded, so its messages are made here, one of each kind. */
static void seed_directory(Seeds *seeds) {
    static const NodeInfo NODE = {{9, {"b.example", DEFAULT_PORT}, {{true, {"race.example", 443}}, "/n/2"}},
                                  {.capacity = 10}};
    static const DirectoryKind KINDS[] = {DIRECTORY_REPORT, DIRECTORY_QUERY,  DIRECTORY_FAREWELL,
                                          DIRECTORY_VIEW,   DIRECTORY_ANSWER, DIRECTORY_LIST_ALL};
    DirectoryPort *port = memory_new(1, sizeof *port);
    DirectoryMessage *message = &port->out;
    Script script = {0};
    for (const DirectoryKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        message->kind = *kind;
        if (*kind == DIRECTORY_REPORT) {
            message->report = (NodeReport){NODE, .count = 1, .changes = {{LISTING_CODE, true, 7}}};
        } else if (*kind == DIRECTORY_QUERY) {
            message->query =
                (DirectoryQuery){.listing = LISTING_CODE, .key = 8, .guesses_per_minute = 1, .has_ticket = true};
        } else if (*kind == DIRECTORY_VIEW) {
            message->view = (FleetView){.racers.count = 1, .count = 1, .nodes = {NODE}};
        } else if (*kind == DIRECTORY_ANSWER) {
            message->answer = (DirectoryAnswer){.verdict = VERDICT_FOUND, .node = NODE};
        }
        uint8_t bytes[DATAGRAM_MAX_SIZE] = {PART_DIRECTORY, (uint8_t)*kind};
        const size_t size = directory_encode(message, port->body);
        memcpy(bytes + 2, port->body, size);
        script_add(&script, (Step){*kind >= DIRECTORY_VIEW ? TO_NODE | FROM_SERVICE : 0, 0, {bytes, size + 2}});
        script_add(&script, (Step){UNSEALED, MILLISECONDS(1500), fuzz_bytes("wait")});
    }
    free(port);
    seeds_add(seeds, (Bytes){script.data, script.size});
}

void fuzz_seed(Seeds *seeds) {
    seed_directory(seeds);
    Rig rig;
    Script script = {0};
    open_rig(&rig, BROKER_LINK_UP);
    rig.outsider->subscribe(rig.outsider, fleet_subject(FLEET_SERVICE).text);
    rig.outsider->subscribe(rig.outsider, fleet_subject(FLEET_ALL_NODES).text);
    rig.outsider->subscribe(rig.outsider, fleet_subject(fleet_id(rig.fleets[1])).text);
    for (uint32_t i = 0; i < 6 * COUNT_OF(ASKED); i++) {
        turn(&rig, MILLISECONDS(10));
        for (BrokerMessage message; rig.outsider->receive(rig.outsider, &message); free(message.data)) {
            record(&rig, message, &script);
        }
    }
    close_rig(&rig);
    seeds_add(seeds, (Bytes){script.data, script.size});
}
