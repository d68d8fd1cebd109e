#include "server/admin/admin.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/admin_socket.h"
#include "common/base/os/process.h"
#include "common/base/os/thread.h"
#include "server/admin/admin_commands.h"
#include "server/admin/drain.h"
#include "server/admin/moderation.h"
#include "server/admin/node_calls.h"
#include "server/admin/seasons.h"
#include "server/admin/status.h"

#define SOCKET_NAME "admin.sock"
#define TURN MILLISECONDS(250)

enum {
    REOPEN_TURNS = 6, /* for a data folder that was removed to be written back */
};

/* A request is its words, each ended by a NUL, after ADMIN_JSON_FLAG if the answer is wanted so. An answer is the exit
 * code as a digit, and then its text. */
struct Admin {
    Monitor *monitor; /* guards the call */
    AdminCall call;
    AdminSocket *control;
    Thread *thread;
    Thread *relay_thread; /* a game node's, for the commands of the records service */
    Path socket_path;
    SeasonWatch season;
    uint32_t turns_without_socket;
    atomic_bool drained;
    atomic_bool stopping;
};

static size_t split_words(char *request, size_t size, const char *words[MAX_OPERANDS]) {
    size_t count = 0;
    request[size] = '\0';
    for (size_t at = 0; at < size && count < MAX_OPERANDS; at += strlen(request + at) + 1) {
        words[count++] = request + at;
    }
    return count;
}

static void answer_request(Admin *admin, char *request, size_t size) {
    const char *words[MAX_OPERANDS];
    const size_t count = split_words(request, size, words);
    const size_t flags = count > 0 && strcmp(words[0], ADMIN_JSON_FLAG) == 0 ? 1 : 0;
    const ExitCode exit_code = admin_carry_out(&admin->call, words + flags, count - flags);
    char *text = answer_format(&admin->call.answer, flags > 0);
    const size_t length = strlen(text);
    char *reply = memory_new(length + 2, 1);
    text_format(reply, length + 2, "%d%s", (int)exit_code, text);
    admin_socket_answer(admin->control, reply, length + 1);
    free(reply);
    free(text);
    answer_free(&admin->call.answer);
}

static void reopen_if_gone(Admin *admin) {
    admin->turns_without_socket = file_exists(admin->socket_path.text) ? 0 : admin->turns_without_socket + 1;
    if (admin->turns_without_socket >= REOPEN_TURNS) {
        Error ignored;
        admin_socket_close(admin->control);
        admin->control = admin_socket_open(admin->call.data.folder.text, SOCKET_NAME, &ignored);
    }
}

/* What the command would print is in the log, whether it works or not. */
static void reload_on_signal(AdminCall *call) {
    admin_carry_out(call, (const char *const[]){"reload"}, 1);
    answer_free(&call->answer);
}

/* What is done with no command, several times a second. */
static void tend(Admin *admin) {
    AdminCall *call = &admin->call;
    if (process_take_reload_request()) {
        reload_on_signal(call);
    }
    reopen_if_gone(admin);
    seasons_follow_schedule(call, &admin->season, clock_unix_seconds());
    moderation_follow_store(call);
    nodes_say_unanswered(call);
    answer_free(&call->answer);
    Error causes;
    status_check_health(call, &causes);
    drain_watch(call);
    admin->drained = call->drain.over;
}

static void serve(void *context) {
    Admin *admin = context;
    while (!admin->stopping) {
        monitor_lock(admin->monitor);
        tend(admin);
        monitor_unlock(admin->monitor);
        char request[ADMIN_MAX_REQUEST + 1];
        size_t size = 0;
        if (admin->control == NULL) {
            clock_sleep_until(clock_now() + TURN);
        } else if (admin_socket_receive(admin->control, TURN, request, &size)) {
            monitor_lock(admin->monitor);
            answer_request(admin, request, size);
            monitor_unlock(admin->monitor);
        }
    }
}

static void answer_service(AdminCall *call, ConsoleCommand *command) {
    const char *words[MAX_OPERANDS];
    call->relayed = true;
    admin_carry_out(call, words, split_words(command->text, command->size, words));
    call->relayed = false;
    char *text = answer_format(&call->answer, true);
    console_answer(call->def.console, command, (Bytes){(const uint8_t *)text, strlen(text)});
    free(text);
    answer_free(&call->answer);
}

static void serve_service(void *context) {
    Admin *admin = context;
    while (!admin->stopping) {
        ConsoleCommand command;
        if (console_receive_command(admin->call.def.console, TURN, &command)) {
            monitor_lock(admin->monitor);
            answer_service(&admin->call, &command);
            monitor_unlock(admin->monitor);
        }
    }
}

Admin *admin_start(const AdminDef *def, Error *error) {
    Admin *admin = memory_new(1, sizeof *admin);
    admin->call = (AdminCall){.def = *def, .started_at = clock_now()};
    if (!data_folder_at(def->config->settings.data_dir, &admin->call.data, error) ||
        !path_join(&admin->socket_path, admin->call.data.folder.text, SOCKET_NAME, error)) {
        free(admin);
        return NULL;
    }
    admin->call.health = health_create(server_store(def->server), clock_now());
    admin->call.health.fleet.role = admin_role(&admin->call);
    admin->control = admin_socket_open(admin->call.data.folder.text, SOCKET_NAME, error);
    if (admin->control == NULL) {
        log_warning(def->log, "%s The admin commands will not work until it can be made.", error->text);
    }
    admin->monitor = monitor_create();
    admin->thread = thread_start(serve, admin);
    admin->relay_thread = def->config->settings.role == ROLE_GAME ? thread_start(serve_service, admin) : NULL;
    return admin;
}

void admin_stop(Admin *admin) {
    if (admin == NULL) {
        return;
    }
    admin->stopping = true;
    thread_join(admin->thread);
    if (admin->relay_thread != NULL) {
        thread_join(admin->relay_thread);
    }
    monitor_destroy(admin->monitor);
    admin_socket_close(admin->control);
    config_free(&admin->call.reloaded);
    health_destroy(&admin->call.health);
    free(admin);
}

bool admin_is_drained(const Admin *admin) {
    return admin->drained;
}

void admin_print_error(const Error *error, bool as_json) {
    Answer answer = {0};
    answer_fail(&answer, error->text);
    char *text = answer_format(&answer, as_json);
    fprintf(as_json ? stdout : stderr, "%s%s", as_json ? "" : "flaprace-server: ", text);
    free(text);
    answer_free(&answer);
}

ExitCode admin_call(const DataFolder *data, const Operands *words, bool as_json) {
    char request[ADMIN_MAX_REQUEST] = ADMIN_JSON_FLAG;
    size_t size = as_json ? sizeof ADMIN_JSON_FLAG : 0;
    Error error;
    for (size_t i = 1; i < words->count; i++) {
        if (!text_copy(request + size, sizeof request - 1 - size, words->items[i]) ||
            (size += strlen(request + size) + 1) >= sizeof request - 1) {
            error_format(&error, "An admin command can be %d bytes long at most.", ADMIN_MAX_REQUEST - 2);
            admin_print_error(&error, as_json);
            return EXIT_USAGE;
        }
    }
    char *answer = admin_socket_call(data->folder.text, SOCKET_NAME, request, size, &error);
    if (answer == NULL) {
        admin_print_error(&error, as_json);
        return EXIT_FAILED;
    }
    const ExitCode exit_code = answer[0] == '0' || answer[0] == '2' ? (ExitCode)(answer[0] - '0') : EXIT_FAILED;
    fputs(answer + 1, exit_code == EXIT_OK || as_json ? stdout : stderr);
    free(answer);
    return exit_code;
}
