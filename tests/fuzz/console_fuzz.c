/* Whatever a game node and the records service send to each other's consoles, neither crashes, and a table that is made
 * of a node's answer is printable. A step's action is the message's kind, and its high bits choose the sender. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/admin/answer.h"
#include "server/fleet/console/console.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/broker/memory_broker.h"

enum {
    KIND_BITS = 3,
};

static const char *const SENDERS[] = {"north", "south", "east", ""};

static bool show(char *text) {
    cJSON *parsed = text != NULL ? answer_parse(text) : NULL;
    const bool is_answer = parsed != NULL;
    Answer answer = {0};
    answer_table(&answer, "players", (const Column[]){{.heading = "room"}, {.heading = "name"}}, 2);
    answer_lead_table(&answer, (Column){.heading = "node"});
    const cJSON *row = NULL;
    cJSON_ArrayForEach(row, cJSON_GetObjectItemCaseSensitive(parsed, "players")) {
        answer_copy_row(&answer, value_text("north"), row);
    }
    answer_put(&answer, "nodes", is_answer ? parsed : value_null());
    for (int as_json = 0; as_json < 2; as_json++) {
        char *shown = answer_format(&answer, as_json != 0);
        for (char *end = shown; (end = strchr(end, '\n')) != NULL;) {
            *end = ' ';
        }
        CHECK(is_printable(shown));
        free(shown);
    }
    answer_free(&answer);
    free(text);
    return is_answer;
}

bool fuzz_run(Bytes input) {
    MemoryBroker *hub = memory_broker_create();
    Broker *broker = memory_broker_connect(hub);
    Fleet *fleets[2];
    Console *consoles[2];
    for (size_t i = 0; i < 2; i++) {
        fleets[i] = fleet_create(&(FleetDef){.broker = broker, .name = i == 0 ? "" : "north", .instance = i + 1});
        consoles[i] = console_create(fleets[i]);
    }
    Micros now = 0;
    for (Step step; script_next(&input, &step);) {
        const char *name = SENDERS[(step.action >> KIND_BITS) % COUNT_OF(SENDERS)];
        const FleetMessage message = {fleet_id_of(name), name, step.action >> 7U, step.action % (1U << KIND_BITS),
                                      step.bytes};
        now += step.wait;
        for (size_t i = 0; i < 2; i++) {
            console_part(consoles[i]).receive(consoles[i], &message, now);
        }
    }
    size_t count = 0;
    NodeView *nodes = console_nodes(consoles[0], now, &count);
    for (size_t i = 1; i < count; i++) {
        CHECK(strcmp(nodes[i - 1].name, nodes[i].name) < 0);
    }
    free(nodes);
    const bool answered = show(console_await_answer(consoles[0], "north", 0));
    for (size_t i = 0; i < 2; i++) {
        console_destroy(consoles[i]);
        fleet_destroy(fleets[i]);
    }
    broker->close(broker);
    memory_broker_destroy(hub);
    return answered;
}

void fuzz_seed(Seeds *seeds) {
    static const char ANSWER[] = "{\"ok\":true,\"players\":[{\"room\":1,\"name\":\"Zoë \\\"Z\\\"\"},{\"room\":null}]}";
    uint8_t report[NODE_FIGURES_MAX_SIZE];
    const Bytes reported = {report, node_figures_encode((NodeFigures){.version = "1.0", .players = 2}, report)};
    uint8_t answer[16 + sizeof ANSWER] = {0};
    bytes_put(answer + 8, sizeof ANSWER, 4);
    memcpy(answer + 16, ANSWER, sizeof ANSWER);
    Script script = {0};
    script_add(&script, (Step){.action = CONSOLE_REPORT | 1U << KIND_BITS, .bytes = reported});
    script_add(&script, (Step){.action = CONSOLE_REPORT, .bytes = reported});
    script_add(&script, (Step){.action = CONSOLE_COMMAND | 3U << KIND_BITS, .bytes = fuzz_bytes("12345678players")});
    script_add(&script, (Step){.action = CONSOLE_ANSWER, .bytes = {answer, sizeof answer}});
    script_add(&script, (Step){.action = CONSOLE_LEAVING | 1U << KIND_BITS, .bytes = fuzz_bytes("")});
    seeds_add(seeds, (Bytes){script.data, script.size});
}
