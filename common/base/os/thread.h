/* Threads, and the lock they share data under. */
#pragma once

#include "common/base/os/clock.h"

typedef struct Thread Thread;

/* Like running out of memory, running out of threads ends the process. */
Thread *thread_start(void (*run)(void *context), void *context);

/* Each thread is given to exactly one of these. */
void thread_join(Thread *thread);
void thread_detach(Thread *thread);

/* A mutex with one condition to wait on. */
typedef struct Monitor Monitor;

Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);

/* Gives up the lock until notified or for `timeout`, and may wake for no reason. */
void monitor_wait(Monitor *monitor, Micros timeout);
void monitor_notify(Monitor *monitor);
