#include "common/base/os/queue.h"
#include "common/base/os/thread.h"
#include "tests/support/test.h"

enum {
    SENDERS = 3,
    ITEMS_EACH = 2000,
};

/* A wait that is not ended shows as the test timing out. */
#define FOREVER SECONDS(24 * 60 * 60)

TEST(items_come_out_in_order_as_the_queue_wraps) {
    Queue *queue = queue_create(sizeof(int32_t), 3);
    int32_t pushed = 0;
    int32_t item = 0;
    assert_false(queue_pop(queue, &item));
    for (int32_t expected = 0; expected < 10; expected++) {
        while (queue_push(queue, &pushed)) {
            pushed++;
        }
        assert_int_equal(queue_length(queue), 3);
        assert_true(queue_pop(queue, &item));
        assert_int_equal(item, expected);
    }
    queue_destroy(queue);
}

TEST(a_wake_or_an_item_that_comes_before_the_wait_ends_it) {
    Queue *queue = queue_create(1, 1);
    queue_wake(queue);
    queue_wait(queue, FOREVER);
    assert_true(queue_push(queue, "x"));
    queue_wait(queue, FOREVER);
    assert_int_equal(queue_length(queue), 1);
    queue_destroy(queue);
}

typedef struct {
    Queue *queue;
    int32_t id;
    int32_t serial;
} Sender;

static void send_all(void *context) {
    for (Sender *sender = context; sender->serial < ITEMS_EACH;) {
        if (queue_push(sender->queue, sender)) {
            sender->serial++;
        } else {
            clock_sleep_until(clock_now() + 100);
        }
    }
}

TEST(nothing_is_lost_or_reordered_between_threads) {
    Queue *queue = queue_create(sizeof(Sender), 64);
    Sender senders[SENDERS];
    Thread *threads[SENDERS];
    for (int32_t id = 0; id < SENDERS; id++) {
        senders[id] = (Sender){.queue = queue, .id = id};
        threads[id] = thread_start(send_all, &senders[id]);
    }
    int32_t next[SENDERS] = {0};
    for (int32_t received = 0; received < SENDERS * ITEMS_EACH; received++) {
        Sender item;
        while (!queue_pop(queue, &item)) {
            queue_wait(queue, FOREVER);
        }
        assert_int_equal(item.serial, next[item.id]++);
    }
    for (int32_t id = 0; id < SENDERS; id++) {
        thread_join(threads[id]);
    }
    assert_int_equal(queue_length(queue), 0);
    queue_destroy(queue);
}

RUN_TESTS(CASE(items_come_out_in_order_as_the_queue_wraps), CASE(a_wake_or_an_item_that_comes_before_the_wait_ends_it),
          CASE(nothing_is_lost_or_reordered_between_threads))
