/* A front door that holds the server's key and sends everyone on, as one in front of other machines would. */
#include "common/wire/message.h"
#include "tests/scenario/world.h"

enum {
    WORKER_PORT = DEFAULT_PORT + 1,
    BYSTANDER_PORT = DEFAULT_PORT + 2,
};

static Limiter *front_limiter;

static Listener *open_front(World *world) {
    Error error;
    front_limiter = limiter_create(&world->settings.game.address_limits, 0);
    ListenerDef def = {.socket = world->server_host.network.open(&world->server_host.network,
                                                                 (Address){IP_ANY, DEFAULT_PORT}, 0, &error),
                       .entropy = entropy_split(&world->entropy),
                       .version = PROTOCOL_VERSION,
                       .server_name = "Front",
                       .limiter = front_limiter};
    REQUIRE(def.socket != NULL);
    REQUIRE(keys_load_or_create(world_path(world, "server.key").text, &world->entropy, &def.keys, &error));
    return listener_create(&def, &error);
}

static void close_front(Listener *front) {
    listener_destroy(front);
    limiter_destroy(front_limiter);
}

/* A welcome first makes the client forget how often it has been sent on. */
static bool send_on(Listener *front, const World *world, uint16_t port, bool welcomes) {
    Packet welcome;
    Packet packet;
    REQUIRE(message_encode(&(Message){.type = MESSAGE_WELCOME, .welcome = {.instance = 2, .grace = 90}}, &welcome));
    REQUIRE(message_encode(
        &(Message){.type = MESSAGE_REDIRECT, .redirect.node = {.instance = 1, .game = {"192.0.2.1", port}}}, &packet));
    listener_begin(front, world->now);
    for (ListenerEvent event; listener_poll(front, &event);) {
        if (event.kind == LISTENER_OPENED && welcomes) {
            listener_send(front, event.connection, CHANNEL_RELIABLE, (Bytes){welcome.data, welcome.size});
        }
        if (event.kind == LISTENER_OPENED) {
            listener_send(front, event.connection, CHANNEL_RELIABLE, (Bytes){packet.data, packet.size});
        }
    }
    listener_flush(front);
    return true;
}

TEST(a_client_that_is_sent_on_gets_the_room_it_asked_for_there) {
    World *world = *state;
    world->settings.port = WORKER_PORT;
    Client *client = world_add(world, (ClientDef){.remembers_keys = true});
    Listener *front = open_front(world);
    play_create_room(client->play, CLASSIC_SURVIVAL);
    RUN_UNTIL(world, 2, send_on(front, world, WORKER_PORT, false) && client->state->in_room);
    assert_int_equal(client->state->stats.disconnects, 0);
    close_front(front);
}

TEST(being_sent_round_in_a_circle_ends_with_a_reason) {
    World *world = *state;
    world->settings.port = WORKER_PORT;
    const Client *client = world_add(world, (ClientDef){0});
    Listener *front = open_front(world);
    RUN_UNTIL(world, 5, send_on(front, world, DEFAULT_PORT, false) && client->state->status == PLAY_FAILED);
    assert_contains(client->state->problem, "keeps sending");
    close_front(front);
}

TEST(a_server_cannot_keep_a_client_knocking_at_a_bystander) {
    World *world = *state;
    world->settings.port = WORKER_PORT;
    const Client *client = world_add(world, (ClientDef){0});
    Listener *front = open_front(world);
    Network *network = &world->server_host.network;
    Socket *bystander = network->open(network, (Address){IP_ANY, BYSTANDER_PORT}, 0, &(Error){""});
    uint32_t knocks = 0;
    while (client->state->status != PLAY_FAILED) {
        send_on(front, world, BYSTANDER_PORT, true);
        world_step(world);
        for (Datagram datagram; bystander->receive(bystander, &datagram, world->now);) {
            REQUIRE(++knocks <= 2700);
        }
    }
    assert_contains(client->state->problem, "100 tries");
    bystander->close(bystander);
    close_front(front);
}

RUN_TESTS(WORLD_CASE(a_server_cannot_keep_a_client_knocking_at_a_bystander),
          WORLD_CASE(a_client_that_is_sent_on_gets_the_room_it_asked_for_there),
          WORLD_CASE(being_sent_round_in_a_circle_ends_with_a_reason))
