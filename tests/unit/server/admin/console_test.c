/* The console's two ends, over a broker in memory and on a virtual clock. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/admin/answer.h"
#include "server/fleet/console/console.h"
#include "tests/support/broker/memory_broker.h"
#include "tests/support/test.h"

typedef struct {
    Broker *broker;
    Fleet *fleet;
    Console *console;
} End;

typedef struct {
    MemoryBroker *hub;
    Log *log;
    Micros now;
    uint64_t starts;
    End service;
    End node;
} Pair;

static void pass(Pair *pair, Micros time) {
    for (const Micros until = pair->now + time; pair->now < until; pair->now += MILLISECONDS(100)) {
        fleet_update(pair->service.fleet, pair->now, pair->now / SECONDS(1));
        fleet_update(pair->node.fleet, pair->now, pair->now / SECONDS(1));
    }
}

static End start(Pair *pair, const char *name) {
    End end = {.broker = memory_broker_connect(pair->hub)};
    end.fleet = fleet_create(
        &(FleetDef){end.broker, name, keys_from_secret((uint8_t[KEY_SIZE]){1}), ++pair->starts, pair->log});
    end.console = console_create(end.fleet);
    fleet_add_part(end.fleet, PART_CONSOLE, console_part(end.console));
    return end;
}

static void stop(const End *end) {
    console_destroy(end->console);
    fleet_destroy(end->fleet);
    end->broker->close(end->broker);
}

static Pair open_pair(void) {
    Pair pair = {.hub = memory_broker_create(), .log = log_create_on_stderr(LOG_LEVEL_ERROR), .now = SECONDS(1000)};
    pair.service = start(&pair, "");
    pair.node = start(&pair, "north");
    pass(&pair, SECONDS(2));
    return pair;
}

static void close_pair(const Pair *pair) {
    stop(&pair->node);
    stop(&pair->service);
    memory_broker_destroy(pair->hub);
    log_destroy(pair->log);
}

static FleetFigures figures_after(Pair *pair, NodeFigures report) {
    console_report(pair->node.console, &report);
    pass(pair, MILLISECONDS(100));
    return console_figures(pair->service.console, pair->now);
}

TEST(a_silent_nodes_players_are_not_counted_and_it_is_forgotten_in_an_hour) {
    Pair pair = open_pair();
    assert_int_equal(figures_after(&pair, (NodeFigures){.players = 7}).players, 7);
    assert_int_equal(figures_after(&pair, (NodeFigures){.players = 7, .draining = true}).nodes[NODE_DRAINING], 1);
    const FleetFigures later = console_figures(pair.service.console, pair.now + NODE_SILENT_AFTER);
    assert_int_equal(later.nodes[NODE_SILENT], 1);
    assert_int_equal(later.players, 0);
    assert_int_equal(console_figures(pair.service.console, pair.now + NODE_FORGOTTEN_AFTER).nodes[NODE_SILENT], 0);
    close_pair(&pair);
}

TEST(a_node_that_stops_leaves_the_list_and_its_races_stay_in_the_count) {
    Pair pair = open_pair();
    figures_after(&pair, (NodeFigures){.races = 4});
    assert_int_equal(figures_after(&pair, (NodeFigures){.races = 5}).races, 5);
    stop(&pair.node);
    pair.node = start(&pair, "north");
    pass(&pair, SECONDS(2));
    assert_int_equal(console_figures(pair.service.console, pair.now).nodes[NODE_READY], 0);
    assert_int_equal(figures_after(&pair, (NodeFigures){.races = 2}).races, 7);
    close_pair(&pair);
}

static ConsoleCommand deliver(Pair *pair, const char *text) {
    figures_after(pair, (NodeFigures){0});
    console_send_command(pair->service.console, &(NodeView){.name = "north"}, 1,
                         (Bytes){(const uint8_t *)text, strlen(text)});
    pass(pair, MILLISECONDS(100));
    ConsoleCommand command;
    REQUIRE(console_receive_command(pair->node.console, 0, &command));
    assert_string_equal(command.text, text);
    return command;
}

TEST(an_answer_larger_than_a_message_arrives_whole_and_a_late_one_is_dropped) {
    Pair pair = open_pair();
    const ConsoleCommand earlier = deliver(&pair, "rooms");
    const ConsoleCommand command = deliver(&pair, "players");
    console_answer(pair.node.console, &earlier, (Bytes){(const uint8_t *)"late", 4});
    pass(&pair, MILLISECONDS(100));
    assert_null(console_await_answer(pair.service.console, "north", 0));

    const size_t size = 2 * (size_t)BROKER_MAX_MESSAGE;
    uint8_t *sent = memory_new(size + 1, 1);
    for (size_t i = 0; i < size; i++) {
        sent[i] = (uint8_t)('a' + i % 23);
    }
    console_answer(pair.node.console, &command, (Bytes){sent, size});
    pass(&pair, MILLISECONDS(100));
    char *received = console_await_answer(pair.service.console, "north", 0);
    REQUIRE(received != NULL);
    assert_memory_equal(received, sent, size + 1);
    free(received);
    free(sent);
    close_pair(&pair);
}

TEST(what_is_no_answer_or_could_take_over_a_terminal_is_not_parsed) {
    char refused[][40] = {
        "", "[]", "{\"ok\":1}", "{\"ok\":true", "{\"ok\":true,\"a\":\"\\u001b\"}", "{\"ok\":true,\"a\":\"\\"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_null(answer_parse(refused[i]));
    }
    cJSON *answer = answer_parse((char[]){"{\"ok\":true,\"a\":\"\x1b \\\\u \\\"Zoë\\\"\"}\n"});
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(answer, "a")), "? \\u \"Zoë\"");
    cJSON_Delete(answer);
}

RUN_TESTS(CASE(a_silent_nodes_players_are_not_counted_and_it_is_forgotten_in_an_hour),
          CASE(a_node_that_stops_leaves_the_list_and_its_races_stay_in_the_count),
          CASE(an_answer_larger_than_a_message_arrives_whole_and_a_late_one_is_dropped),
          CASE(what_is_no_answer_or_could_take_over_a_terminal_is_not_parsed))
