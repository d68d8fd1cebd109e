#include "common/base/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <crt_externs.h>
#endif

/* A signal handler has no other way to leave word. */
static atomic_bool stop_requested;

static void note_stop(int signal_number) {
    (void)signal_number;
    stop_requested = true;
}

void process_catch_stop(void) {
    struct sigaction action = {.sa_handler = note_stop};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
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
