/* Three clients with true keys say anything at all to the real shard, each over a real connection. All that the server
 * sends must decode, and every run that it asks to have stored must verify. */
#include <stdlib.h>

#include "common/net/connect/dialer.h"
#include "common/sim/replay.h"
#include "server/shards/shard.h"
#include "tests/fuzz/fuzz.h"
#include "tests/unit/common/wire/examples.h"

/* A step's action is a client's number and these bits. The first bytes on each connection are its hello. */
enum {
    CLIENT_COUNT = 3,
    CLIENT_BITS = 3U,
    LOSSY = 1U << 2U,
    INFORMED = 1U << 3U, /* put in a true race, code or player, which cannot be guessed */
    REDIAL = 1U << 4U,
    MAX_DIALS = 8,
};

typedef struct {
    MemoryNetwork *memory;
    MemoryHost host;
    ShardDirectory *directory;
    Shard *shard;
    StoreQueues store;
    Queue *replies;
    Dialer *dialers[CLIENT_COUNT];
    Micros now;
    uint32_t dials;
    RoomInfo room;
    uint32_t race;
    uint32_t runs;
} Rig;

static const StoreHealth HEALTH;

static void verify_run(const RunRecord *record) {
    Replay replay;
    Course course;
    Run run;
    CHECK(replay_decode(record->replay, record->replay_size, &replay) == REPLAY_OK);
    CHECK(replay_verify(&replay, &course, &run) == REPLAY_OK);
    CHECK(run.score == record->outcome.score && run.tick == record->outcome.ticks && is_printable(record->name));
}

static void play_the_store(Rig *rig) {
    for (StoreRequest request; queue_pop(rig->store.saves, &request) || queue_pop(rig->store.queries, &request);) {
        if (request.kind == REQUEST_SAVE_RUN) {
            verify_run(&request.run);
            rig->runs++;
        }
        if (request.replies != NULL) {
            queue_push(request.replies,
                       &(StoreReply){.kind = request.kind, .player = request.player, .ticket = request.ticket});
        }
        store_request_free(&request);
    }
}

static void hear(Rig *rig, Bytes bytes) {
    Message message;
    CHECK(message_decode(bytes.data, bytes.size, &message));
    if (message.type == MESSAGE_ROOM) {
        rig->room = message.room.info;
    } else if (message.type == MESSAGE_SNAPSHOT) {
        rig->race = message.snapshot.room.input.race;
    } else if (message.type == MESSAGE_REFUSAL) {
        CHECK(is_printable(message.refusal.text));
    }
}

static void turn(Rig *rig) {
    shard_update(rig->shard, rig->now, 0);
    play_the_store(rig);
    for (uint32_t i = 0; i < CLIENT_COUNT; i++) {
        if (rig->dialers[i] != NULL) {
            dialer_begin(rig->dialers[i], rig->now);
            for (Bytes bytes; dialer_poll(rig->dialers[i], &bytes);) {
                hear(rig, bytes);
            }
            dialer_flush(rig->dialers[i]);
        }
    }
}

static void dial(Rig *rig, uint32_t client) {
    Error error;
    dialer_destroy(rig->dialers[client]);
    rig->dialers[client] = dialer_create(&(DialerDef){&rig->host.network,
                                                      {1, {SERVER_ADDRESS}},
                                                      NULL,
                                                      fuzz_keys(1 + client),
                                                      entropy_from_seed(++rig->dials),
                                                      PROTOCOL_VERSION},
                                         &error);
    CHECK(rig->dialers[client] != NULL);
    for (uint32_t i = 0; i < 4; i++) {
        turn(rig);
    }
    CHECK(dialer_state(rig->dialers[client]) == DIALER_GREETED);
}

static void inform(const Rig *rig, Message *message) {
    if (message->type == MESSAGE_JOIN) {
        message->join.code = rig->room.code;
    } else if (message->type == MESSAGE_READY) {
        message->ready.race = rig->room.next_race;
    } else if (message->type == MESSAGE_CHOOSE) {
        message->choose.race = rig->room.next_race;
    } else if (message->type == MESSAGE_INPUT) {
        message->input.race = rig->race;
    } else if (message->type == MESSAGE_LOG_REQUEST) {
        message->log_request.race = rig->race;
    } else if (message->type == MESSAGE_KICK) {
        const KeyPair keys = fuzz_keys(1 + message->kick.player % CLIENT_COUNT);
        message->kick = (Kick){message->kick.seat % CLIENT_COUNT, key_player_id(&keys.public_key)};
    }
}

static void take_step(Rig *rig, Step step) {
    Message message;
    Packet packet;
    if (decode_checked(step.bytes, &message) && (step.action & INFORMED) != 0) {
        inform(rig, &message);
        CHECK(message_encode(&message, &packet));
        step.bytes = (Bytes){packet.data, packet.size};
    }
    const uint32_t client = ((uint32_t)step.action & CLIENT_BITS) % CLIENT_COUNT;
    if (rig->dialers[client] == NULL || ((step.action & REDIAL) != 0 && rig->dials < MAX_DIALS)) {
        dial(rig, client);
        dialer_introduce(rig->dialers[client], step.bytes);
    } else {
        dialer_send(rig->dialers[client], (step.action & LOSSY) != 0 ? CHANNEL_LOSSY : CHANNEL_RELIABLE, step.bytes);
    }
    dialer_flush(rig->dialers[client]);
    rig->now += step.wait;
    turn(rig);
}

static Shard *open_shard(Rig *rig) {
    /* Small, so that three clients can meet every limit. */
    const GameSettings settings = {.name = "Roost",
                                   .max_players = CLIENT_COUNT,
                                   .max_rooms = 2,
                                   .room_size = 2,
                                   .quick_size = 3,
                                   .quick_birds = 3,
                                   .grace_ms = 2000,
                                   .seat_seconds = 60,
                                   .address_limits = FUZZ_LIMITS};
    Entropy entropy = entropy_from_seed(1);
    rig->directory = shard_directory_create(
        &(ShardDirectoryDef){.workers = 1, .players_per_worker = CLIENT_COUNT, .limits = FUZZ_LIMITS}, &entropy);
    Error error;
    static const ModerationList NOBODY;
    static const BlockedWords NO_WORDS;
    Shard *shard = shard_create(&(ShardDef){.settings = settings,
                                            .blocked_words = &NO_WORDS,
                                            .moderation = &NOBODY,
                                            .directory = rig->directory,
                                            .socket = fuzz_socket(&rig->host, SERVER_ADDRESS.port),
                                            .keys = fuzz_keys(0),
                                            .entropy = entropy_from_seed(0),
                                            .store = rig->store,
                                            .replies = rig->replies},
                                &error);
    CHECK(shard != NULL);
    return shard;
}

bool fuzz_run(Bytes input) {
    Rig rig = {.memory = memory_network_create(),
               .store = {queue_create(sizeof(StoreRequest), 16), queue_create(sizeof(StoreRequest), 1), &HEALTH},
               .replies = queue_create(sizeof(StoreReply), 16),
               .now = SECONDS(1)};
    rig.host = memory_network_host(rig.memory, SERVER_ADDRESS.ip);
    rig.shard = open_shard(&rig);
    for (Step step; script_next(&input, &step);) {
        take_step(&rig, step);
    }
    const bool raced = rig.runs > 0;
    shard_destroy(rig.shard);
    shard_directory_destroy(rig.directory);
    play_the_store(&rig);
    for (uint32_t i = 0; i < CLIENT_COUNT; i++) {
        dialer_destroy(rig.dialers[i]);
    }
    queue_destroy(rig.store.saves);
    queue_destroy(rig.store.queries);
    queue_destroy(rig.replies);
    memory_network_destroy(rig.memory);
    return raced;
}

static void say(Script *script, uint32_t action, Micros wait, Message message) {
    script_add_message(script, (uint8_t)(action | INFORMED), wait, &message);
}

/* Two meet and race, one of them coming back midway; then come examples of all that a client can say. */
static void seed_race(Seeds *seeds, JoinKind first, JoinKind second) {
    const Message hello = {.type = MESSAGE_HELLO, .hello = {.avatar = {.name = "Ada"}}};
    Script script = {0};
    for (uint32_t client = 0; client < 2; client++) {
        say(&script, client, STEP_TIME, hello);
        say(&script, client, STEP_TIME, (Message){MESSAGE_JOIN, .join = {.kind = client == 0 ? first : second}});
    }
    for (uint32_t client = 0; client < 2; client++) {
        say(&script, client, STEP_TIME, (Message){MESSAGE_READY, .ready = {.ready = true}});
    }
    InputMessage input = {.has_race = true, .has_flight = true};
    say(&script, LOSSY, SECONDS(1), (Message){MESSAGE_INPUT, .input = input});
    say(&script, LOSSY, SECONDS(3), (Message){MESSAGE_INPUT, .input = input});
    for (uint32_t i = 0; i < 4; i++) {
        input.through += 15;
        input.count = 1;
        input.presses[0] = (TimedPress){(uint16_t)(input.through - 2), PRESS_FLAP};
        say(&script, i % 2 | LOSSY, MILLISECONDS(250), (Message){MESSAGE_INPUT, .input = input});
    }
    say(&script, 1U | REDIAL, STEP_TIME, hello);
    say(&script, 1U | LOSSY, SECONDS(8),
        (Message){MESSAGE_LOG_REQUEST, .log_request = {.count = 2, .birds = {{0, 0}, {1, 20}}}});
    Dice dice = {.random = {first}};
    for (uint32_t type = MESSAGE_WELCOME - 1; type > MESSAGE_HELLO; type--) {
        Message message;
        if (example_message(&dice, (MessageType)type, &message)) {
            say(&script, 0, STEP_TIME, message);
        }
    }
    seeds_add(seeds, (Bytes){script.data, script.size});
}

void fuzz_seed(Seeds *seeds) {
    seed_race(seeds, JOIN_NEW_ROOM, JOIN_BY_CODE);
    seed_race(seeds, JOIN_QUICK, JOIN_QUICK);
}
