#include "common/base/os/thread.h"

#include <errno.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "common/base/memory.h"

struct Thread {
    HANDLE handle;
};

struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

typedef struct {
    void (*run)(void *context);
    void *context;
} Task;

static unsigned __stdcall run_task(void *argument) {
    const Task *task = argument;
    task->run(task->context);
    free(argument);
    return 0;
}

Thread *thread_start(void (*run)(void *context), void *context) {
    Task *task = memory_new(1, sizeof *task);
    *task = (Task){.run = run, .context = context};
    const uintptr_t handle = _beginthreadex(NULL, 0, run_task, task, 0, NULL);
    if (handle == 0) {
        fprintf(stderr, "cannot start a thread: %s\n", strerror(errno));
        abort();
    }
    Thread *thread = memory_new(1, sizeof *thread);
    thread->handle = (HANDLE)handle;
    return thread;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    thread_detach(thread);
}

void thread_detach(Thread *thread) {
    CloseHandle(thread->handle);
    free(thread);
}

Monitor *monitor_create(void) {
    Monitor *monitor = memory_new(1, sizeof *monitor);
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    free(monitor);
}

void monitor_lock(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_unlock(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

/* Rounded up, so that a caller who waits out the last microseconds does not spin. */
void monitor_wait(Monitor *monitor, Micros timeout) {
    const int64_t longest_ms = INFINITE - 1;
    const int64_t timeout_ms = timeout > 0 ? (timeout - 1) / MILLISECONDS(1) + 1 : 0;
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock,
                              (DWORD)(timeout_ms < longest_ms ? timeout_ms : longest_ms), 0);
}

void monitor_notify(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}
