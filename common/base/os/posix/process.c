#include "common/base/os/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#endif

/* A signal handler has no other way to leave word. */
static atomic_bool stop_requested;
static atomic_bool reload_requested;

static void note_stop(int signal_number) {
    (void)signal_number;
    stop_requested = true;
}

static void note_reload(int signal_number) {
    (void)signal_number;
    reload_requested = true;
}

static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

static void handle_stop(void (*handler)(int)) {
    handle(SIGINT, handler);
    handle(SIGTERM, handler);
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    if (hang_up.sa_handler != SIG_IGN) { /* as under nohup */
        handle(SIGHUP, handler);
    }
}

void process_catch_stop(void) {
    handle_stop(note_stop);
}

void process_release_stop(void) {
    handle_stop(SIG_DFL);
}

void process_catch_reload(void) {
    handle(SIGHUP, note_reload);
    /* Scripts that rotate logs send these too, and they would end the process. */
    handle(SIGUSR1, SIG_IGN);
    handle(SIGUSR2, SIG_IGN);
}

bool process_take_reload_request(void) {
    return atomic_exchange(&reload_requested, false);
}

void process_write_stderr(const char *text) {
    for (ssize_t count = 0; *text != '\0' && (count = write(STDERR_FILENO, text, strlen(text))) > 0;) {
        text += count;
    }
}

bool process_stop_requested(void) {
    return stop_requested;
}

bool process_has_terminal(void) {
    return isatty(STDERR_FILENO) == 1;
}

char *const *process_environment(void) {
#ifdef __APPLE__
    return *_NSGetEnviron();
#else
    return environ;
#endif
}

bool process_user_id(uint32_t *id) {
    *id = (uint32_t)geteuid();
    return true;
}

uint64_t process_raise_file_limit(uint64_t wanted) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < wanted) {
        limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : (rlim_t)wanted;
        setrlimit(RLIMIT_NOFILE, &limit);
        getrlimit(RLIMIT_NOFILE, &limit);
    }
    return limit.rlim_cur;
}

bool process_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

double process_cpu_seconds(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

uint64_t process_resident_bytes(void) {
    char sizes[128]; /* in pages: all that is mapped, then what is resident */
    FILE *file = fopen("/proc/self/statm", "re");
    const char *resident = file != NULL && fgets(sizes, sizeof sizes, file) != NULL ? strchr(sizes, ' ') : NULL;
    if (file != NULL) {
        fclose(file);
    }
    if (resident != NULL) {
        return strtoull(resident, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    }
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (uint64_t)usage.ru_maxrss;
#else
    return (uint64_t)usage.ru_maxrss << 10U;
#endif
}
