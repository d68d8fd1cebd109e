#include "server/fleet/console/console.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/queue.h"
#include "common/base/os/thread.h"

enum {
    COMMAND_QUEUE_LENGTH = 8,
    NUMBER_SIZE = sizeof(uint64_t),
    LENGTH_SIZE = sizeof(uint32_t),
    ANSWER_HEADER_SIZE = NUMBER_SIZE + 2 * LENGTH_SIZE,
    ANSWER_PIECE_SIZE = FLEET_MAX_BODY - ANSWER_HEADER_SIZE,
};

typedef struct {
    char *text;
    size_t size; /* so far */
    bool whole;
} PartialAnswer;

typedef struct {
    NodeView view;
    uint64_t instance;
    PartialAnswer answer;
} Node;

struct Console {
    Fleet *fleet;
    Queue *commands; /* of ConsoleCommand, on a node */

    Monitor *monitor; /* guards the rest, which is the service's */
    Node *nodes;
    size_t node_count;
    uint64_t races;
    uint64_t command_number;
};

static bool is_service(const Console *console) {
    return fleet_id(console->fleet) == FLEET_SERVICE;
}

static Node *find_node(const Console *console, const char *name) {
    for (size_t i = 0; i < console->node_count; i++) {
        if (strcmp(console->nodes[i].view.name, name) == 0) {
            return &console->nodes[i];
        }
    }
    return NULL;
}

static Node *add_node(Console *console, const char *name) {
    console->nodes = memory_grow(console->nodes, console->node_count, console->node_count + 1, sizeof(Node));
    Node *node = &console->nodes[console->node_count++];
    text_copy(node->view.name, sizeof node->view.name, name);
    return node;
}

static void remove_node(Console *console, Node *node) {
    free(node->answer.text);
    *node = console->nodes[--console->node_count];
}

static void hear_report(Console *console, Node *node, const FleetMessage *message, Micros now) {
    NodeFigures report;
    if (!node_figures_decode(message->body, &report) || (node == NULL && console->node_count == CONSOLE_MAX_NODES)) {
        return;
    }
    node = node != NULL ? node : add_node(console, message->name);
    const uint64_t counted = node->instance == message->instance ? node->view.report.races : 0;
    console->races += report.races > counted ? report.races - counted : 0;
    node->instance = message->instance;
    node->view.report = report;
    node->view.heard_at = now;
}

/* After a lost piece the rest do not fit, so the answer is never whole. */
static void hear_answer(const Console *console, PartialAnswer *answer, Bytes body) {
    if (body.size < ANSWER_HEADER_SIZE || bytes_get(body.data, NUMBER_SIZE) != console->command_number) {
        return;
    }
    const uint64_t total = bytes_get(body.data + NUMBER_SIZE, LENGTH_SIZE);
    const uint64_t offset = bytes_get(body.data + NUMBER_SIZE + LENGTH_SIZE, LENGTH_SIZE);
    const size_t size = body.size - ANSWER_HEADER_SIZE;
    if (answer->whole || offset != answer->size || offset + size > total || total > CONSOLE_MAX_ANSWER) {
        return;
    }
    answer->text = memory_grow(answer->text, answer->size, answer->size + size + 1, 1);
    memcpy(answer->text + answer->size, body.data + ANSWER_HEADER_SIZE, size);
    answer->size += size;
    answer->whole = answer->size == total;
    monitor_notify(console->monitor);
}

static void receive_at_service(void *context, const FleetMessage *message, Micros now) {
    Console *console = context;
    monitor_lock(console->monitor);
    Node *node = find_node(console, message->name);
    if (message->kind == CONSOLE_REPORT && message->from != FLEET_SERVICE) {
        hear_report(console, node, message, now);
    } else if (message->kind == CONSOLE_ANSWER && node != NULL) {
        hear_answer(console, &node->answer, message->body);
    } else if (message->kind == CONSOLE_LEAVING && node != NULL && node->instance == message->instance) {
        remove_node(console, node);
    }
    monitor_unlock(console->monitor);
}

static void receive_at_node(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    const Bytes body = message->body;
    if (message->kind == CONSOLE_COMMAND && message->from == FLEET_SERVICE && body.size >= NUMBER_SIZE &&
        body.size - NUMBER_SIZE <= ADMIN_MAX_REQUEST) {
        ConsoleCommand command = {.number = bytes_get(body.data, NUMBER_SIZE), .size = body.size - NUMBER_SIZE};
        memcpy(command.text, body.data + NUMBER_SIZE, command.size);
        queue_push(((Console *)context)->commands, &command);
    }
}

Console *console_create(Fleet *fleet) {
    Console *console = memory_new(1, sizeof *console);
    console->fleet = fleet;
    console->commands = queue_create(sizeof(ConsoleCommand), COMMAND_QUEUE_LENGTH);
    console->monitor = monitor_create();
    return console;
}

FleetPart console_part(Console *console) {
    return (FleetPart){.context = console, .receive = is_service(console) ? receive_at_service : receive_at_node};
}

void console_destroy(Console *console) {
    if (console == NULL) {
        return;
    }
    if (!is_service(console)) {
        fleet_send(console->fleet, FLEET_SERVICE, PART_CONSOLE, CONSOLE_LEAVING, (Bytes){(const uint8_t *)"", 0});
    }
    for (size_t i = 0; i < console->node_count; i++) {
        free(console->nodes[i].answer.text);
    }
    free(console->nodes);
    monitor_destroy(console->monitor);
    queue_destroy(console->commands);
    free(console);
}

static void update_states(Console *console, Micros now) {
    for (size_t i = console->node_count; i > 0; i--) {
        NodeView *view = &console->nodes[i - 1].view;
        const NodeState reported = view->report.draining ? NODE_DRAINING : NODE_READY;
        view->state = now - view->heard_at > NODE_SILENT_AFTER ? NODE_SILENT : reported;
        if (now - view->heard_at > NODE_FORGOTTEN_AFTER) {
            remove_node(console, &console->nodes[i - 1]);
        }
    }
}

FleetFigures console_figures(Console *console, Micros now) {
    const FleetStatus status = fleet_status(console->fleet);
    FleetFigures figures = {.role = is_service(console) ? ROLE_RECORDS : ROLE_GAME,
                            .connected = status.connected,
                            .joined = status.joined,
                            .hears_service = status.service != 0};
    monitor_lock(console->monitor);
    update_states(console, now);
    figures.races = console->races;
    for (size_t i = 0; i < console->node_count; i++) {
        const NodeView *view = &console->nodes[i].view;
        figures.nodes[view->state]++;
        if (view->state != NODE_SILENT) {
            figures.players += view->report.players;
            figures.rooms += view->report.rooms;
        }
    }
    monitor_unlock(console->monitor);
    return figures;
}

const char *console_node_name(const Console *console) {
    return fleet_name(console->fleet);
}

void console_report(Console *console, const NodeFigures *report) {
    uint8_t body[NODE_FIGURES_MAX_SIZE];
    fleet_send(console->fleet, FLEET_SERVICE, PART_CONSOLE, CONSOLE_REPORT,
               (Bytes){body, node_figures_encode(*report, body)});
}

bool console_receive_command(Console *console, Micros timeout, ConsoleCommand *command) {
    queue_wait(console->commands, timeout);
    return queue_pop(console->commands, command);
}

void console_answer(Console *console, const ConsoleCommand *command, Bytes answer) {
    uint8_t *body = memory_reserve(FLEET_MAX_BODY);
    bytes_put(body, command->number, NUMBER_SIZE);
    bytes_put(body + NUMBER_SIZE, answer.size, LENGTH_SIZE);
    for (size_t offset = 0; offset < answer.size; offset += ANSWER_PIECE_SIZE) {
        const size_t size = answer.size - offset < ANSWER_PIECE_SIZE ? answer.size - offset : ANSWER_PIECE_SIZE;
        bytes_put(body + NUMBER_SIZE + LENGTH_SIZE, offset, LENGTH_SIZE);
        memcpy(body + ANSWER_HEADER_SIZE, answer.data + offset, size);
        fleet_send(console->fleet, FLEET_SERVICE, PART_CONSOLE, CONSOLE_ANSWER,
                   (Bytes){body, ANSWER_HEADER_SIZE + size});
    }
    free(body);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const NodeView *)a)->name, ((const NodeView *)b)->name);
}

NodeView *console_nodes(Console *console, Micros now, size_t *count) {
    monitor_lock(console->monitor);
    update_states(console, now);
    *count = console->node_count;
    NodeView *views = memory_new(*count, sizeof *views);
    for (size_t i = 0; i < *count; i++) {
        views[i] = console->nodes[i].view;
    }
    monitor_unlock(console->monitor);
    qsort(views, *count, sizeof *views, compare_names);
    return views;
}

void console_forget(Console *console, const char *name) {
    monitor_lock(console->monitor);
    Node *node = find_node(console, name);
    if (node != NULL) {
        remove_node(console, node);
    }
    monitor_unlock(console->monitor);
}

void console_send_command(Console *console, const NodeView *nodes, size_t count, Bytes command) {
    uint8_t *body = memory_reserve(NUMBER_SIZE + command.size);
    memcpy(body + NUMBER_SIZE, command.data, command.size);
    monitor_lock(console->monitor);
    /* From the clock, so that no answer to the service before a restart is taken for one to this. */
    const uint64_t now = (uint64_t)clock_now();
    console->command_number = now > console->command_number ? now : console->command_number + 1;
    bytes_put(body, console->command_number, NUMBER_SIZE);
    for (size_t i = 0; i < console->node_count; i++) {
        free(console->nodes[i].answer.text);
        console->nodes[i].answer = (PartialAnswer){0};
    }
    monitor_unlock(console->monitor);
    for (size_t i = 0; i < count; i++) {
        fleet_send(console->fleet, fleet_id_of(nodes[i].name), PART_CONSOLE, CONSOLE_COMMAND,
                   (Bytes){body, NUMBER_SIZE + command.size});
    }
    free(body);
}

char *console_await_answer(Console *console, const char *name, Micros timeout) {
    const Micros deadline = clock_now() + timeout;
    monitor_lock(console->monitor);
    Node *node = NULL;
    while ((node = find_node(console, name)) != NULL && !node->answer.whole && timeout > 0) {
        monitor_wait(console->monitor, timeout);
        timeout = deadline - clock_now();
    }
    char *text = NULL;
    if (node != NULL && node->answer.whole) {
        text = node->answer.text;
        node->answer.text = NULL;
    }
    monitor_unlock(console->monitor);
    return text;
}
