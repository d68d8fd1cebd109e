#include "common/base/os/thread.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"

struct Thread {
    pthread_t handle;
};

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

typedef struct {
    void (*run)(void *context);
    void *context;
} Task;

static void *run_task(void *argument) {
    const Task task = *(Task *)argument;
    free(argument);
    /* A library that writes to a connection which the other side has closed must get an error, not end the program. */
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    task.run(task.context);
    return NULL;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Task *task = memory_new(1, sizeof *task);
    *task = (Task){.run = run, .context = context};
    Thread *thread = memory_new(1, sizeof *thread);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, FLAPRACE_STACK_BYTES);
    const int failure = pthread_create(&thread->handle, &attributes, run_task, task);
    pthread_attr_destroy(&attributes);
    if (failure != 0) {
        fprintf(stderr, "cannot start a thread: %s\n", strerror(failure));
        abort();
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_detach(Thread *thread) {
    pthread_detach(thread->handle);
    free(thread);
}

Monitor *monitor_create(void) {
    Monitor *monitor = memory_new(1, sizeof *monitor);
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifndef __APPLE__
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
#endif
    pthread_cond_init(&monitor->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    free(monitor);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

static struct timespec to_timespec(Micros time) {
    return (struct timespec){.tv_sec = (time_t)(time / SECONDS(1)), .tv_nsec = (long)(time % SECONDS(1)) * 1000};
}

void monitor_wait(Monitor *monitor, Micros timeout) {
#ifdef __APPLE__
    const struct timespec span = to_timespec(timeout);
    pthread_cond_timedwait_relative_np(&monitor->condition, &monitor->mutex, &span);
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const struct timespec deadline = to_timespec(SECONDS(now.tv_sec) + now.tv_nsec / 1000 + timeout);
    pthread_cond_timedwait(&monitor->condition, &monitor->mutex, &deadline);
#endif
}

void monitor_notify(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
