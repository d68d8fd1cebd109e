/* Fills a temporary store through its queues, then times its leaderboards. docs/storage.md has the figures. */
#include <stdlib.h>
#include <string.h>

#include "common/base/file.h"
#include "common/base/memory.h"
#include "common/sim/random.h"
#include "server/store/store.h"

enum {
    RUNS_PER_PLAYER = 10,
    DAYS = 30,
    REPLAY_SIZE = 120,
    IN_FLIGHT = 8192,
    QUERIES = 6000,
};

static const int64_t START = 1900000000;

typedef struct {
    StoreQueues queues;
    Queue *replies;
    uint64_t runs;
    uint64_t players;
} Bench;

/* Scatters consecutive numbers, as real keys and races are scattered. */
static uint64_t scatter(uint64_t number) {
    Random random = random_for(1, number);
    return random_next(&random);
}

static PublicKey player_of(const Bench *bench, uint64_t run) {
    const uint64_t bits = scatter(scatter(run) % bench->players);
    PublicKey key = {0};
    memcpy(key.bytes, &bits, sizeof bits);
    return key;
}

static int64_t moment_of(const Bench *bench, uint64_t run) {
    return START + (int64_t)(run * DAYS * 86400 / bench->runs);
}

/* Mostly low scores, which tie by the thousand, and one in eight a time, which seldom does. */
static Outcome outcome_of(uint64_t run) {
    const uint64_t bits = scatter(~run);
    return (Outcome){.score = (int32_t)(400 / (1 + bits % 199)),
                     .hundredths = (bits >> 16U) % 8 == 0 ? (int32_t)(3000 + (bits >> 24U) % 15000) : 0};
}

static void push_run(const Bench *bench, uint64_t run) {
    const StoreRequest request = {.kind = REQUEST_SAVE_RUN,
                                  .replies = bench->replies,
                                  .player = player_of(bench, run),
                                  .run = {.race = scatter(run),
                                          .started_at = moment_of(bench, run),
                                          .name = "Benchmark",
                                          .ranked = true,
                                          .setup = {.rules_version = rules_latest(RULES_CLASSIC)->version},
                                          .outcome = outcome_of(run),
                                          .replay = memory_new(REPLAY_SIZE, 1),
                                          .replay_size = REPLAY_SIZE}};
    if (!queue_push(bench->queues.saves, &request)) {
        abort();
    }
}

static void await_reply(const Bench *bench) {
    StoreReply reply;
    while (!queue_pop(bench->replies, &reply)) {
        queue_wait(bench->replies, SECONDS(1));
    }
    if (reply.failed) {
        abort();
    }
}

static void time_saves(const Bench *bench, uint64_t first, uint64_t end) {
    const Micros start = clock_now();
    uint64_t sent = first;
    for (uint64_t saved = first; saved < end; saved++) {
        while (sent < end && sent < saved + IN_FLIGHT) {
            push_run(bench, sent++);
        }
        await_reply(bench);
    }
    printf("up to %llu runs: %.0f saved a second\n", (unsigned long long)end,
           (double)(end - first) * 1e6 / (double)(clock_now() - start));
    fflush(stdout);
}

static int compare_times(const void *a, const void *b) {
    return (*(const Micros *)a > *(const Micros *)b) - (*(const Micros *)a < *(const Micros *)b);
}

static void time_pages(const Bench *bench) {
    Micros times[QUERIES];
    for (uint64_t i = 0; i < QUERIES; i++) {
        const BoardQuery query = {.period = (Period)(i % PERIOD_COUNT),
                                  .scope = (BoardScope)(i / PERIOD_COUNT % SCOPE_COUNT)};
        const uint64_t run = scatter(i) % bench->runs;
        const Micros start = clock_now();
        queue_push(bench->queues.queries, &(StoreRequest){.kind = REQUEST_BOARD,
                                                          .replies = bench->replies,
                                                          .player = player_of(bench, run),
                                                          .board = {.query = query, .now = moment_of(bench, run)}});
        await_reply(bench);
        times[i] = clock_now() - start;
    }
    qsort(times, QUERIES, sizeof times[0], compare_times);
    printf("a page, in microseconds: median %lld, 99th percentile %lld, worst %lld\n", (long long)times[QUERIES / 2],
           (long long)times[QUERIES * 99 / 100], (long long)times[QUERIES - 1]);
}

static bool measure(const char *path, uint64_t runs, Error *error) {
    Store *store = store_open(&(StoreDef){.path = path}, error);
    if (store == NULL) {
        return false;
    }
    const Bench bench = {.queues = store_queues(store),
                         .replies = queue_create(sizeof(StoreReply), IN_FLIGHT),
                         .runs = runs,
                         .players = runs / RUNS_PER_PLAYER};
    for (uint64_t tenth = 0; tenth < 10; tenth++) {
        time_saves(&bench, runs * tenth / 10, runs * (tenth + 1) / 10);
    }
    time_pages(&bench);
    store_close(store);
    queue_destroy(bench.replies);

    FILE *file = fopen(path, "rb");
    if (file != NULL) {
        fseek(file, 0, SEEK_END);
        printf("on disk: %.0f bytes a run, %d of them its replay\n", (double)ftell(file) / (double)runs, REPLAY_SIZE);
        fclose(file);
    }
    const Micros start = clock_now();
    store = store_open(&(StoreDef){.path = path}, error);
    printf("opening it again: %.1f s\n", (double)(clock_now() - start) / 1e6);
    const bool opened = store != NULL;
    store_close(store);
    return opened;
}

int main(int argc, char **argv) {
    uint64_t runs = 0;
    if (argc != 2 || !text_to_number(argv[1], 100000000, &runs) || runs < 1000) {
        fprintf(stderr, "Usage: store_benchmark RUNS, from 1000 to 100000000\n");
        return EXIT_USAGE;
    }
    Error error;
    Path folder;
    Path path;
    const bool made = folder_create_temporary(&folder, &error);
    const bool measured =
        made && path_join(&path, folder.text, "flaprace.db", &error) && measure(path.text, runs, &error);
    if (made) {
        folder_remove(folder.text);
    }
    if (!measured) {
        fprintf(stderr, "%s\n", error.text);
    }
    return measured ? EXIT_OK : EXIT_FAILED;
}
