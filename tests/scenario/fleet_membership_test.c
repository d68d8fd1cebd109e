/* Who may be in a fleet, and what its broker can and cannot do with their messages. */
#include <string.h>

#include "server/fleet/broker/replay_protection.h"
#include "tests/scenario/fleet_world.h"

static const char WORDS[] = "for the service's eyes";

static Error await_refusal(FleetWorld *fleet, const Machine *machine) {
    Error reason;
    RUN_UNTIL(fleet->world, 4, fleet_is_refused(machine->fleet, &reason));
    assert_false(fleet_status(machine->fleet).joined);
    return reason;
}

static void assert_all_stay(FleetWorld *fleet, uint32_t nodes) {
    world_run(fleet->world, SECONDS(5));
    assert_true(fleet_status(fleet->service.fleet).joined);
    for (uint32_t i = 0; i < nodes; i++) {
        assert_int_not_equal(fleet_status(fleet->nodes[i].fleet).service, 0);
    }
}

TEST(a_second_node_of_one_name_is_refused_and_the_first_stays) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    fleet->nodes[1].settings.node_name[0] = 'a';
    machine_start(fleet, &fleet->nodes[1]);
    assert_contains(await_refusal(fleet, &fleet->nodes[1]).text, "a node called a already");
    assert_all_stay(fleet, 1);
}

TEST(a_second_service_is_refused_before_it_joins_whatever_its_key) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    const uint64_t first = fleet_status(fleet->nodes[0].fleet).service;
    const Path key = world_write_key(fleet->world, "other.key");
    fleet->nodes[2].settings.key_file = key.text;
    for (Machine *second = &fleet->nodes[1]; second <= &fleet->nodes[2]; second++) {
        second->settings.role = ROLE_RECORDS;
        machine_start(fleet, second);
        Error reason;
        RUN_UNTIL(fleet->world, 4, fleet_is_refused(second->fleet, &reason) || fleet_status(second->fleet).joined);
        assert_contains(reason.text, "a records service already");
        machine_stop(second);
    }
    assert_all_stay(fleet, 1);
    assert_int_equal(fleet_status(fleet->nodes[0].fleet).service, first);
}

TEST(of_two_services_that_start_together_or_apart_exactly_one_stays) {
    FleetWorld *fleet = *state;
    Machine *pair[] = {&fleet->service, &fleet->nodes[0]};
    pair[1]->settings.role = ROLE_RECORDS;
    for (uint32_t round = 0; round < 6; round++) {
        const bool apart = round >= 3;
        machine_start(fleet, pair[0]);
        memory_broker_set_link(pair[0]->broker, apart ? BROKER_LINK_MUTE : BROKER_LINK_UP);
        world_run(fleet->world, MILLISECONDS(round * round * 100));
        machine_start(fleet, pair[1]);
        memory_broker_set_link(pair[1]->broker, apart ? BROKER_LINK_MUTE : BROKER_LINK_UP);
        world_run(fleet->world, SECONDS(2));
        memory_broker_set_link(pair[0]->broker, BROKER_LINK_UP);
        memory_broker_set_link(pair[1]->broker, BROKER_LINK_UP);
        world_run(fleet->world, SECONDS(1));
        assert_int_not_equal(fleet_status(pair[0]->fleet).joined, fleet_status(pair[1]->fleet).joined);
        assert_true(round < 4 || fleet_status(pair[0]->fleet).joined);
        machine_stop(pair[0]);
        machine_stop(pair[1]);
    }
}

TEST(a_node_or_a_service_that_restarts_at_once_is_not_refused) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    machine_kill(&fleet->nodes[0]);
    machine_start(fleet, &fleet->nodes[0]);
    machine_kill(&fleet->service);
    machine_start(fleet, &fleet->service);
    assert_all_stay(fleet, 1);
}

TEST(a_node_with_another_key_is_refused_and_the_service_names_it) {
    FleetWorld *fleet = *state;
    const Path key = world_write_key(fleet->world, "other.key");
    fleet->nodes[1].settings.key_file = key.text;
    machine_start(fleet, &fleet->nodes[1]);
    world_run(fleet->world, SECONDS(3)); /* it cannot know until there is a service */
    fleet_world_start(fleet, 1);
    assert_contains(await_refusal(fleet, &fleet->nodes[1]).text, "records service has another key");
    assert_contains(captured_log_text(fleet->world->log), "The node b is refused: it has another key");
    assert_all_stay(fleet, 1);
}

TEST(a_service_of_another_version_turns_a_new_node_away_but_stops_no_node_that_has_worked) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    machine_stop(&fleet->service);
    machine_start(fleet, &fleet->nodes[1]);
    Broker *newer = memory_broker_connect(fleet->hub);
    uint8_t sealed[ENVELOPE_OVERHEAD];
    const size_t size = envelope_seal(&(CipherKey){{0}}, (Envelope){.version = FLEET_VERSION + 1}, (Bytes){0}, sealed);
    for (uint32_t i = 0; i < 20; i++) {
        newer->publish(newer, fleet_subject(FLEET_ALL_NODES).text, (Bytes){sealed, size});
        world_run(fleet->world, MILLISECONDS(250));
    }
    newer->close(newer);
    assert_contains(await_refusal(fleet, &fleet->nodes[1]).text, "Run the same release");
    assert_true(fleet_status(fleet->nodes[0].fleet).joined);
    assert_contains(captured_log_text(fleet->world->log), "A records service is refused: it speaks version");
}

static void count_message(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    if (message->body.size == sizeof WORDS) {
        assert_string_equal(message->name, "a");
        assert_memory_equal(message->body.data, WORDS, sizeof WORDS);
        ++*(uint32_t *)context;
    }
}

static void listen_on(const Machine *machine, uint32_t *heard) {
    fleet_add_part(machine->fleet, PART_CONSOLE, (FleetPart){.context = heard, .receive = count_message});
}

static void say(FleetWorld *fleet, NodeId to) {
    fleet_send(fleet->nodes[0].fleet, to, PART_CONSOLE, 0, (Bytes){(const uint8_t *)WORDS, sizeof WORDS});
}

TEST(a_message_goes_to_the_service_to_one_node_or_to_all_the_others) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 3);
    uint32_t heard[4] = {0};
    for (uint32_t i = 0; i < 4; i++) {
        listen_on(i < 3 ? &fleet->nodes[i] : &fleet->service, &heard[i]);
    }
    say(fleet, FLEET_SERVICE);
    say(fleet, fleet_id_of("c"));
    say(fleet, FLEET_ALL_NODES);
    world_step(fleet->world);
    assert_memory_equal(heard, ((uint32_t[]){0, 1, 2, 1}), sizeof heard);
}

static void deliver(FleetWorld *fleet, Broker *broker, NodeId to, BrokerMessage message) {
    broker->publish(broker, fleet_subject(to).text, (Bytes){message.data, message.size});
    world_step(fleet->world);
}

TEST(the_broker_cannot_read_change_misdeliver_or_repeat_a_message) {
    FleetWorld *fleet = *state;
    Machine *service = &fleet->service;
    fleet_world_start(fleet, 2);
    uint32_t heard = 0;
    listen_on(service, &heard);
    listen_on(&fleet->nodes[1], &heard);
    Broker *broker = memory_broker_connect(fleet->hub);
    broker->subscribe(broker, fleet_subject(FLEET_SERVICE).text);
    memory_broker_set_link(service->broker, BROKER_LINK_DEAF);
    say(fleet, FLEET_SERVICE);
    BrokerMessage message;
    REQUIRE(broker->receive(broker, &message));
    assert_null(memmem(message.data, message.size, "service", strlen("service")));
    memory_broker_set_link(service->broker, BROKER_LINK_UP);
    memory_broker_set_link(fleet->nodes[0].broker, BROKER_LINK_MUTE);

    for (size_t i = 0; i < message.size; i++) {
        message.data[i] ^= 0x80U;
        deliver(fleet, broker, FLEET_SERVICE, message);
        message.data[i] ^= 0x80U;
    }
    deliver(fleet, broker, fleet_id_of("b"), message);
    assert_int_equal(heard, 0);
    deliver(fleet, broker, FLEET_SERVICE, message);
    assert_int_equal(heard, 1);
    deliver(fleet, broker, FLEET_SERVICE, message);

    world_run(fleet->world, SECONDS(2));
    machine_kill(service);
    machine_start(fleet, service);
    listen_on(service, &heard);
    RUN_UNTIL(fleet->world, 2, fleet_status(service->fleet).joined);
    deliver(fleet, broker, FLEET_SERVICE, message);
    world_run(fleet->world, SECONDS(MAX_CLOCK_DIFFERENCE_SECONDS));
    deliver(fleet, broker, FLEET_SERVICE, message);
    assert_int_equal(heard, 1);
    free(message.data);
    broker->close(broker);
}

static Error refusal_with_clock_ahead(FleetWorld *fleet, Machine *node, int64_t seconds) {
    World *world = fleet->world;
    machine_start(fleet, node);
    node->frozen_until = INT64_MAX;
    Error reason = {""};
    for (uint32_t i = 0; i < 4 * TICKS_PER_SECOND && !fleet_is_refused(node->fleet, &reason); i++) {
        world_step(world);
        member_update(node->member, world->now, world_unix_seconds(world) + seconds);
    }
    return reason;
}

TEST(a_clock_that_is_far_out_is_named_and_one_that_is_a_little_out_hides_no_duplicate) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    assert_contains(refusal_with_clock_ahead(fleet, &fleet->nodes[1], 60).text, "Set both clocks");
    fleet->nodes[2].settings.node_name[0] = 'a';
    assert_contains(refusal_with_clock_ahead(fleet, &fleet->nodes[2], 20).text, "a node called a already");
}

RUN_TESTS(FLEET_CASE(a_second_node_of_one_name_is_refused_and_the_first_stays),
          FLEET_CASE(a_second_service_is_refused_before_it_joins_whatever_its_key),
          FLEET_CASE(of_two_services_that_start_together_or_apart_exactly_one_stays),
          FLEET_CASE(a_node_or_a_service_that_restarts_at_once_is_not_refused),
          FLEET_CASE(a_node_with_another_key_is_refused_and_the_service_names_it),
          FLEET_CASE(a_service_of_another_version_turns_a_new_node_away_but_stops_no_node_that_has_worked),
          FLEET_CASE(a_message_goes_to_the_service_to_one_node_or_to_all_the_others),
          FLEET_CASE(the_broker_cannot_read_change_misdeliver_or_repeat_a_message),
          FLEET_CASE(a_clock_that_is_far_out_is_named_and_one_that_is_a_little_out_hides_no_duplicate))
