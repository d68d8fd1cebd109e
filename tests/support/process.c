#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/base/os/process.h"
#include "tests/support/test.h"

#define LONGEST_WAIT SECONDS(180)
#define POLL_INTERVAL MILLISECONDS(10)

enum {
    MAX_OUTPUT_SIZE = 4 << 20,
    MAX_ARGUMENTS = 48,
};

typedef struct {
    Path path;
    char *text;
} Output;

struct Process {
    Process *next;
    pid_t id;
    bool ended;
    int exit_code;
    Output out;
    Output err;
};

struct Bench {
    Path folder;
    Process *processes;
    uint32_t started;
};

/* The server takes settings from variables, and a test must not depend on those of whoever runs it. */
static void clear_our_variables(void) {
    for (size_t i = 0; process_environment()[i] != NULL;) {
        char name[128];
        text_copy(name, sizeof name, process_environment()[i]);
        name[strcspn(name, "=")] = '\0';
        const bool ours = text_starts_with(name, "FLAPRACE_") && getenv(name) != NULL;
        i += ours && unsetenv(name) == 0 ? 0 : 1;
    }
}

int bench_set_up(void **state) {
    clear_our_variables();
    Bench *bench = memory_new(1, sizeof *bench);
    *state = bench;
    Error error;
    return folder_create_temporary(&bench->folder, &error) ? 0 : -1;
}

int bench_tear_down(void **state) {
    Bench *bench = *state;
    while (bench->processes != NULL) {
        Process *process = bench->processes;
        bench->processes = process->next;
        if (!process->ended) {
            kill(process->id, SIGKILL);
            waitpid(process->id, NULL, 0);
        }
        free(process->out.text);
        free(process->err.text);
        free(process);
    }
    folder_remove(bench->folder.text);
    free(bench);
    return 0;
}

Path bench_path(const Bench *bench, const char *name) {
    Path path;
    Error error;
    REQUIRE(path_join(&path, bench->folder.text, name, &error));
    return path;
}

static int open_output(const Bench *bench, Output *output, const char *kind) {
    text_format(output->path.text, sizeof output->path.text, "%s/%u.%s", bench->folder.text, bench->started, kind);
    const int descriptor = open(output->path.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    REQUIRE(descriptor >= 0);
    return descriptor;
}

Process *process_start(Bench *bench, const char *const *arguments) {
    Process *process = memory_new(1, sizeof *process);
    process->next = bench->processes;
    process->ended = true;
    bench->processes = process;
    bench->started++;
    const int out = open_output(bench, &process->out, "out");
    const int err = open_output(bench, &process->err, "err");
    process->id = fork();
    REQUIRE(process->id >= 0);
    if (process->id == 0) {
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        setenv("HOME", bench->folder.text, 1);
        unsetenv("XDG_DATA_HOME");
        execvp(arguments[0], (char *const *)arguments);
        _exit(127);
    }
    process->ended = false;
    close(out);
    close(err);
    return process;
}

static const char *read_output(Output *output) {
    size_t size = 0;
    Error error;
    free(output->text);
    output->text = file_read(output->path.text, MAX_OUTPUT_SIZE, &size, &error);
    REQUIRE(output->text != NULL);
    return output->text;
}

const char *process_stdout(Process *process) {
    return read_output(&process->out);
}

const char *process_stderr(Process *process) {
    return read_output(&process->err);
}

static bool has_ended(Process *process) {
    int status = 0;
    if (!process->ended && waitpid(process->id, &status, WNOHANG) == process->id) {
        process->ended = true;
        process->exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->ended;
}

_Noreturn static void give_up(Process *process, const char *awaited) {
    test_fail(__FILE__, __LINE__, "waited in vain for %s\nstdout: %.400s\nstderr: %.500s", awaited,
              process_stdout(process), process_stderr(process));
}

static const char *await_output(Process *process, Output *output, const char *text) {
    for (const Micros deadline = clock_now() + LONGEST_WAIT;; clock_sleep_until(clock_now() + POLL_INTERVAL)) {
        const bool hopeless = has_ended(process) || clock_now() > deadline;
        const char *found = strstr(read_output(output), text);
        if (found != NULL && strchr(found, '\n') != NULL) {
            return found + strlen(text);
        }
        if (hopeless) {
            give_up(process, text);
        }
    }
}

const char *process_await_stdout(Process *process, const char *text) {
    return await_output(process, &process->out, text);
}

const char *process_await_stderr(Process *process, const char *text) {
    return await_output(process, &process->err, text);
}

int process_wait(Process *process) {
    for (const Micros deadline = clock_now() + LONGEST_WAIT; !has_ended(process);
         clock_sleep_until(clock_now() + POLL_INTERVAL)) {
        if (clock_now() > deadline) {
            give_up(process, "the program to end");
        }
    }
    return process->exit_code;
}

void process_signal(const Process *process, int signal_number) {
    if (!process->ended) {
        kill(process->id, signal_number);
    }
}

pid_t process_id(const Process *process) {
    return process->id;
}

RunningServer server_start(Bench *bench, const char *port, const char *const *flags) {
    const Path data = bench_path(bench, "server");
    const char *program = FLAPRACE_SERVER;
    const char *arguments[MAX_ARGUMENTS] = {program,   "--bind", "127.0.0.1", "--port",      port, "--data-dir",
                                            data.text, "--http", "0",         "--play-http", "0"};
    for (size_t count = 11; *flags != NULL; count++) {
        REQUIRE(count + 1 < MAX_ARGUMENTS);
        arguments[count] = *flags++;
    }
    RunningServer server = {.process = process_start(bench, arguments)};
    const char *digits = process_await_stderr(server.process, "listening on 127.0.0.1:");
    text_format(server.port, sizeof server.port, "%.*s", (int)strspn(digits, "0123456789"), digits);
    text_format(server.address, sizeof server.address, "127.0.0.1:%s", server.port);
    return server;
}
