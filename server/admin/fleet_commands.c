#include "server/admin/fleet_commands.h"

#include <string.h>

#include "common/base/duration.h"
#include "common/base/memory.h"
#include "server/admin/node_calls.h"
#include "server/admin/reload.h"

bool fleet_commands_nodes(AdminCall *call, Error *error) {
    (void)error;
    Column columns[] = {
        {.heading = "node", .width = 4},
        {.heading = "state", .width = 8},
        {.heading = "players", .width = 7},
        {.heading = "rooms", .width = 5},
        {.heading = "outbox", .width = 6},
        {.heading = "heard", .width = 10, .key = "heard_seconds_ago", .unit = " s ago"},
        {.heading = "version", .width = 7},
        {.heading = "address"},
    };
    const Micros now = clock_now();
    size_t count = 0;
    NodeView *nodes = console_nodes(call->def.console, now, &count);
    for (const NodeView *node = nodes; node < nodes + count; node++) {
        column_fit(&columns[0], node->name);
    }
    answer_table(&call->answer, "nodes", columns, COUNT_OF(columns));
    for (const NodeView *node = nodes; node < nodes + count; node++) {
        const NodeFigures *report = &node->report;
        const int64_t seconds = (now - node->heard_at) / SECONDS(1);
        answer_row(&call->answer, (cJSON *[]){value_text(node->name), value_text(node_state_name(node->state)),
                                              value_number(report->players), value_number(report->rooms),
                                              value_number(report->outbox), value_number((double)seconds),
                                              value_text(report->version), value_text(report->address)});
    }
    free(nodes);
    if (!console_figures(call->def.console, now).connected) {
        admin_say(call, NO_BROKER_WORDS);
    } else if (count == 0) {
        admin_say(call, "No game node has joined.\n");
    }
    return true;
}

/* A name in another letter case will do, unless some node has it exactly. */
static bool find_node(const AdminCall *call, const char *typed, NodeView *found) {
    char name[NODE_NAME_CAPACITY];
    size_t count = 0;
    NodeView *nodes = console_nodes(call->def.console, clock_now(), &count);
    const bool fits = text_trim(name, sizeof name, typed);
    bool known = false;
    for (const NodeView *node = nodes; fits && node < nodes + count; node++) {
        if (known ? strcmp(node->name, name) == 0 : text_same(node->name, name)) {
            *found = *node;
            known = true;
        }
    }
    free(nodes);
    return known;
}

bool fleet_commands_forget_node(AdminCall *call, Error *error) {
    NodeView node;
    if (!find_node(call, call->words[0], &node)) {
        return FAIL(error, "No node is called \"%.70s\". \"admin nodes\" lists them.", call->words[0]);
    }
    if (node.state != NODE_SILENT) {
        return FAIL(error, "%s is running. To stop it: flaprace-server admin drain %s", node.name, node.name);
    }
    console_forget(call->def.console, node.name);
    admin_say(call, "Forgot %s. It can join again.\n", node.name);
    return true;
}

/* Which nodes a command is for, and the words that they get. */
typedef struct {
    NodeView node;
    bool is_named; /* otherwise it is for all */
    char rest[128];
} Target;

static bool read_target(const AdminCall *call, Target *target, Error *error) {
    /* As from a script's variable that was not set, which must not be taken to mean every node. */
    if (call->word_count > 0 && call->words[0][0] == '\0') {
        return FAIL(error, "Nothing was changed. The node's name is empty.");
    }
    target->is_named = call->word_count > 0 && find_node(call, call->words[0], &target->node);
    const bool skips = target->is_named || (call->word_count > 0 && text_same(call->words[0], "all"));
    return admin_join_words(call, skips ? 1 : 0, target->rest, sizeof target->rest, error);
}

static bool refuse_words(const Target *target, const char *expected, Error *error) {
    return FAIL(error, "Nothing was changed. \"%s\" is not %s%s.", target->rest,
                target->is_named ? "" : "a node that \"admin nodes\" lists, or ", expected);
}

/* Says what each node said, after its name, and gives their whole answers as "nodes". */
static bool relay(AdminCall *call, const char *command, const Target *target, Error *error) {
    cJSON *answers = nodes_ask(call, target->is_named ? target->node.name : NULL,
                               WORDS(command, target->rest[0] != '\0' ? target->rest : NULL));
    int undone = cJSON_GetArraySize(call->unanswered);
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, answers) {
        const cJSON *cause = cJSON_GetObjectItemCaseSensitive(answer, "error");
        const cJSON *line = NULL;
        cJSON_ArrayForEach(line, cJSON_GetObjectItemCaseSensitive(answer, "messages")) {
            admin_say(call, "%s: %.900s\n", answer->string, cJSON_IsString(line) ? line->valuestring : "");
        }
        if (cJSON_IsString(cause)) {
            admin_say(call, "%s: %.900s\n", answer->string, cause->valuestring);
            undone++;
        }
    }
    if (answers->child == NULL && undone == 0) {
        admin_say(call, "No game node has joined.\n");
    }
    answer_put(&call->answer, "nodes", answers);
    return undone == 0 || FAIL(error, "Nodes that have not confirmed it: %d.", undone);
}

bool fleet_commands_reload(AdminCall *call, Error *error) {
    Target target;
    if (!read_target(call, &target, error)) {
        return false;
    }
    const bool may_open = text_same(target.rest, "open");
    if (!may_open && target.rest[0] != '\0') {
        return refuse_words(&target, "the word open", error);
    }
    return (target.is_named || reload_settings(call, may_open, error)) && relay(call, "reload", &target, error);
}

bool fleet_commands_drain(AdminCall *call, Error *error) {
    Target target;
    int64_t seconds = 0;
    if (!read_target(call, &target, error)) {
        return false;
    }
    if (target.rest[0] != '\0' && !text_same(target.rest, "cancel") && !duration_parse(target.rest, &seconds)) {
        return refuse_words(&target, "a time such as 90s or 10m, or cancel", error);
    }
    return relay(call, "drain", &target, error);
}
