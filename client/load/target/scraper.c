#include "client/load/target/scraper.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/tcp.h"
#include "common/base/os/thread.h"

#define INTERVAL SECONDS(1)
#define PATIENCE SECONDS(3) /* for all the servers, which are asked at once */
#define POLL_INTERVAL MILLISECONDS(5)

enum {
    MAX_ANSWER_BYTES = 4 * 1024 * 1024,
};

/* One request. It is HTTP/1.0, so the answer is never in chunks, and ends with the connection. */
typedef struct {
    bool open;
    int descriptor;
    char request[sizeof(AddressText) + 64];
    size_t sent;
    char *answer;
    size_t received;
} Fetch;

struct Scraper {
    Servers servers;
    Fetch fetches[MAX_SERVERS];
    MetricValues readings[MAX_SERVERS];
    MetricValues latest[MAX_SERVERS];
    ServerMetrics metrics;
    Thread *thread;
    Monitor *monitor;
    bool stopping; /* under the monitor */
};

static void begin_fetch(Fetch *fetch, const Endpoint *server) {
    *fetch = (Fetch){.answer = memory_reserve(MAX_ANSWER_BYTES + 1)};
    text_format(fetch->request, sizeof fetch->request, "GET /metrics HTTP/1.0\r\nHost: %s\r\n\r\n",
                endpoint_format(server).text);
    Address address = {.port = server->port};
    Error ignored;
    fetch->open = ip_parse(server->host, &address.ip) && tcp_connect(address, &fetch->descriptor, &ignored);
}

/* False once it is over. */
static bool advance_fetch(Fetch *fetch) {
    const Bytes unsent = {(const uint8_t *)fetch->request + fetch->sent, strlen(fetch->request) - fetch->sent};
    size_t moved = 0;
    if (unsent.size > 0) {
        const bool alive = tcp_send(fetch->descriptor, unsent, &moved);
        fetch->sent += moved;
        return alive;
    }
    const bool alive = tcp_receive(fetch->descriptor, (uint8_t *)fetch->answer + fetch->received,
                                   MAX_ANSWER_BYTES - fetch->received, &moved);
    fetch->received += moved;
    return alive;
}

static void await_fetches(Fetch *fetches, uint32_t count) {
    const Micros deadline = clock_now() + PATIENCE;
    for (bool any_open = count > 0; any_open;) {
        clock_sleep_until(clock_now() + POLL_INTERVAL);
        const bool is_late = clock_now() > deadline;
        any_open = false;
        for (Fetch *fetch = fetches; fetch < fetches + count; fetch++) {
            if (fetch->open && (is_late || !advance_fetch(fetch))) {
                tcp_close(fetch->descriptor);
                fetch->open = false;
                /* Part of an answer would look like counters that fell. */
                fetch->received = is_late || fetch->received == MAX_ANSWER_BYTES ? 0 : fetch->received;
            }
            any_open = any_open || fetch->open;
        }
    }
}

/* Returns a server that gave no metrics, or NULL. */
static const Endpoint *read_all(Scraper *scraper) {
    const uint32_t count = scraper->servers.count;
    for (uint32_t i = 0; i < count; i++) {
        begin_fetch(&scraper->fetches[i], &scraper->servers.items[i]);
    }
    await_fetches(scraper->fetches, count);
    const Endpoint *silent = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Fetch *fetch = &scraper->fetches[i];
        fetch->answer[fetch->received] = '\0';
        silent = metric_values_parse(fetch->answer, &scraper->readings[i]) ? silent : &scraper->servers.items[i];
        free(fetch->answer);
    }
    server_metrics_add(&scraper->metrics, scraper->latest, scraper->readings, count);
    return silent;
}

static void work(void *context) {
    Scraper *scraper = context;
    for (bool is_last = false; !is_last;) {
        monitor_lock(scraper->monitor);
        if (!scraper->stopping) {
            monitor_wait(scraper->monitor, INTERVAL);
        }
        is_last = scraper->stopping;
        monitor_unlock(scraper->monitor);
        read_all(scraper);
    }
}

Scraper *scraper_start(const Servers *servers, Error *error) {
    Scraper *scraper = memory_new(1, sizeof *scraper);
    scraper->servers = *servers;
    if (servers->count == 0) {
        return scraper;
    }
    const Endpoint *silent = read_all(scraper);
    if (silent != NULL) {
        error_format(error, "http://%s/metrics gives no metrics of a Flaprace server. Is that its --http address?",
                     endpoint_format(silent).text);
        free(scraper);
        return NULL;
    }
    scraper->monitor = monitor_create();
    scraper->thread = thread_start(work, scraper);
    return scraper;
}

ServerMetrics scraper_finish(Scraper *scraper) {
    if (scraper->thread != NULL) {
        monitor_lock(scraper->monitor);
        scraper->stopping = true;
        monitor_notify(scraper->monitor);
        monitor_unlock(scraper->monitor);
        thread_join(scraper->thread);
        monitor_destroy(scraper->monitor);
    }
    const ServerMetrics metrics = scraper->metrics;
    free(scraper);
    return metrics;
}
