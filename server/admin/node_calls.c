#include "server/admin/node_calls.h"

#include <string.h>

#include "common/base/memory.h"

#define NODE_TIMEOUT SECONDS(3)

static bool has_missed(const AdminCall *call, const char *name) {
    const cJSON *missed = NULL;
    cJSON_ArrayForEach(missed, call->unanswered) {
        if (strcmp(missed->valuestring, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Keeps those that are to be asked, and returns how many they are. One that is silent would only be waited for. */
static size_t choose(AdminCall *call, const char *only, NodeView *nodes, size_t count) {
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        if ((only != NULL && strcmp(nodes[i].name, only) != 0) || has_missed(call, nodes[i].name)) {
            continue;
        }
        if (nodes[i].state == NODE_SILENT) {
            cJSON_AddItemToArray(call->unanswered, value_text(nodes[i].name));
        } else {
            nodes[chosen++] = nodes[i];
        }
    }
    return chosen;
}

static void send_words(Console *console, const NodeView *nodes, size_t count, const char *const *words) {
    char request[ADMIN_MAX_REQUEST];
    size_t size = 0;
    for (; *words != NULL && size < sizeof request; words++) {
        text_copy(request + size, sizeof request - size, *words);
        size += strlen(request + size) + 1;
    }
    console_send_command(console, nodes, count, (Bytes){(const uint8_t *)request, size});
}

cJSON *nodes_ask(AdminCall *call, const char *only, const char *const *words) {
    if (admin_role(call) != ROLE_RECORDS) {
        return NULL;
    }
    Console *console = call->def.console;
    call->unanswered = call->unanswered != NULL ? call->unanswered : cJSON_CreateArray();
    size_t count = 0;
    NodeView *nodes = console_nodes(console, clock_now(), &count);
    count = choose(call, only, nodes, count);
    send_words(console, nodes, count, words);
    const Micros deadline = clock_now() + NODE_TIMEOUT;
    cJSON *answers = cJSON_CreateObject();
    for (const NodeView *node = nodes; node < nodes + count; node++) {
        char *text = console_await_answer(console, node->name, deadline - clock_now());
        cJSON *answer = text != NULL ? answer_parse(text) : NULL;
        if (answer != NULL) {
            cJSON_AddItemToObject(answers, node->name, answer);
        } else {
            cJSON_AddItemToArray(call->unanswered, value_text(node->name));
        }
        free(text);
    }
    free(nodes);
    return answers;
}

cJSON *nodes_gather(AdminCall *call, const char *const *words) {
    cJSON *answers = nodes_ask(call, NULL, words);
    for (cJSON *answer = answers != NULL ? answers->child : NULL, *next = NULL; answer != NULL; answer = next) {
        next = answer->next;
        const char *cause = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(answer, "error"));
        if (cause != NULL) {
            admin_say(call, "%s: %.800s\n", answer->string, cause);
            cJSON_AddItemToArray(call->unanswered, value_text(answer->string));
            cJSON_Delete(cJSON_DetachItemViaPointer(answers, answer));
        }
    }
    return answers;
}

uint32_t nodes_sum(const cJSON *answers, const char *key) {
    uint32_t sum = 0;
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, answers) {
        const cJSON *number = cJSON_GetObjectItemCaseSensitive(answer, key);
        sum += cJSON_IsNumber(number) && number->valueint > 0 ? (uint32_t)number->valueint : 0;
    }
    return sum;
}

uint32_t nodes_count(AdminCall *call, const char *const *words, const char *key) {
    cJSON *answers = nodes_gather(call, words);
    const uint32_t sum = nodes_sum(answers, key);
    cJSON_Delete(answers);
    return sum;
}

uint32_t nodes_announce(AdminCall *call, const char *words) {
    const uint32_t told = admin_ops_announce(server_borrow(call->def.server), words);
    server_return(call->def.server);
    return told + nodes_count(call, WORDS("announce", words), "told");
}

Column nodes_column(const cJSON *answers) {
    Column column = {.heading = "node", .width = (int)strlen("node")};
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, answers) {
        column_fit(&column, answer->string);
    }
    return column;
}

void nodes_add_rows(AdminCall *call, const char *command) {
    cJSON *answers = nodes_gather(call, WORDS(command));
    if (answers != NULL) {
        answer_lead_table(&call->answer, nodes_column(answers));
    }
    const cJSON *answer = NULL;
    cJSON_ArrayForEach(answer, answers) {
        const cJSON *row = NULL;
        cJSON_ArrayForEach(row, cJSON_GetObjectItemCaseSensitive(answer, command)) {
            answer_copy_row(&call->answer, value_text(answer->string), row);
        }
    }
    cJSON_Delete(answers);
}

void nodes_say_unanswered(AdminCall *call) {
    if (call->unanswered == NULL) {
        return;
    }
    const cJSON *name = NULL;
    cJSON_ArrayForEach(name, call->unanswered) {
        admin_say(call, "%s%s%s", name == call->unanswered->child ? "Nodes that did not answer: " : "",
                  name->valuestring, name->next != NULL ? ", " : ".\n");
    }
    if (!console_figures(call->def.console, clock_now()).connected) {
        admin_say(call, NO_BROKER_WORDS);
    }
    answer_put(&call->answer, "unanswered", call->unanswered);
    call->unanswered = NULL;
}
