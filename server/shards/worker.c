#include "server/shards/worker.h"

/* An idle worker still wakes this often: to stop when asked, and to show that it is not stuck. */
#define LONGEST_SLEEP MILLISECONDS(400)

enum {
    REPLY_QUEUE_LENGTH = 16384,
};

void worker_init(Worker *worker) {
    worker->replies = queue_create(sizeof(StoreReply), REPLY_QUEUE_LENGTH);
    worker->turn = monitor_create();
    worker->next = monitor_create();
    worker->last_turn = clock_now();
}

void worker_free(Worker *worker) {
    for (StoreReply reply; queue_pop(worker->replies, &reply);) {
        store_reply_free(&reply);
    }
    queue_destroy(worker->replies);
    monitor_destroy(worker->turn);
    monitor_destroy(worker->next);
}

/* With one lock alone, an overloaded worker that never sleeps would take it back every time. */
void worker_hold(const Worker *worker) {
    monitor_lock(worker->next);
    monitor_lock(worker->turn);
    monitor_unlock(worker->next);
}

void worker_release(const Worker *worker) {
    monitor_unlock(worker->turn);
}

static void run(void *context) {
    Worker *worker = context;
    for (Micros due = clock_now(); !worker->stopping; clock_sleep_until(due)) {
        worker_hold(worker);
        const Micros now = clock_now();
        shard_update(worker->shard, now, clock_unix_seconds());
        const Micros work = clock_now() - now;
        shard_note_work(worker->shard, work);
        histogram_add(&worker->tick_time, work);
        histogram_add(&worker->tick_lateness, now > due ? now - due : 0);
        const bool idle = shard_is_idle(worker->shard);
        worker_release(worker);
        worker->last_turn = now;
        /* To a deadline and not for a span, so that ticks do not drift. One that is missed is skipped. */
        due = SECONDS((now - worker->phase) * TICKS_PER_SECOND / SECONDS(1) + 1) / TICKS_PER_SECOND + 1 + worker->phase;
        if (idle && worker->socket->wait != NULL) {
            worker->socket->wait(worker->socket, LONGEST_SLEEP);
            const Micros woken = clock_now();
            due = woken > due ? woken : due;
        }
    }
}

void worker_start(Worker *worker, Micros phase) {
    worker->phase = phase;
    worker->stopping = false;
    worker->thread = thread_start(run, worker);
}

void worker_stop(Worker *worker) {
    worker->stopping = true;
    thread_join(worker->thread);
}

void worker_add_stats(const Worker *worker, ShardStats *stats) {
    worker_hold(worker);
    shard_add_stats(worker->shard, stats);
    histogram_merge(&stats->tick_time, &worker->tick_time);
    histogram_merge(&stats->tick_lateness, &worker->tick_lateness);
    worker_release(worker);
}
