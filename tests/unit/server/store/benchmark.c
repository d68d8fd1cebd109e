/* Fills a temporary store through its queues, then times its queries. docs/storage.md has the figures. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/thread.h"
#include "common/base/text/unicode.h"
#include "common/sim/random.h"
#include "server/store/sqlite/migrations.h"
#include "server/store/sqlite/schema.h"
#include "server/store/store.h"
#include "server/store/tables/friends.h"

enum {
    RUNS_PER_PLAYER = 10,
    DAYS = 30,
    REPLAY_SIZE = 120,
    USUAL_RACE = 4, /* people */
    FULL_RACE = 200,
    PRIVATE_SHARE = 4, /* one race in this many */
    IN_FLIGHT = 8192,
    SAMPLES = 1000,
    SEARCHED_PLAYERS = 500000,
    RELEASED_FORMAT = 2,
    SOCIABLE_PLAYERS = 50, /* have as many friends as one can */
};

static const int64_t START = 1900000000;

typedef struct {
    StoreQueues queues;
    Queue *replies;
    uint64_t runs;
    uint64_t players;
    uint64_t sent;   /* runs */
    uint32_t tenths; /* of `runs` that are saved */
    atomic_bool flooding;
    uint64_t flood_answers;
} Bench;

/* Processor time is of all threads. It tells the store's own work from that of others on the machine. */
typedef struct {
    Micros wall;
    Micros processor;
} Times;

static Times times_since(Times start) {
    return (Times){clock_now() - start.wall, (Micros)((double)clock() * 1e6 / CLOCKS_PER_SEC) - start.processor};
}

static Times times_now(void) {
    return times_since((Times){0});
}

/* Scatters consecutive numbers, as real keys and races are scattered. */
static uint64_t scatter(uint64_t number) {
    Random random = random_for(1, number);
    return random_next(&random);
}

static PublicKey key_of(uint64_t player) {
    const uint64_t bits = scatter(player);
    PublicKey key = {0};
    memcpy(key.bytes, &bits, sizeof bits);
    return key;
}

static PublicKey player_of(const Bench *bench, uint64_t run) {
    return key_of(scatter(run) % bench->players);
}

/* Two words of a few syllables, and for half of the players a number. */
static void name_of(const PublicKey *key, char name[NAME_CAPACITY]) {
    static const char *const FIRST[] = {"A", "Bé", "Cap", "Dó", "Sky", "Лю", "山", "Zo"};
    static const char *const REST[] = {"", "ra", "lin", "to", "ë", "mi", "sha", "ко"};
    const uint8_t *bits = key->bytes;
    text_format(name, NAME_CAPACITY, "%s%s%s %s%s%.0d", FIRST[bits[0] % 8], REST[bits[1] % 8], REST[bits[2] % 8],
                FIRST[bits[3] % 8], REST[bits[4] % 8], bits[5] % 2 * bits[6]);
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

static void push(Queue *queue, const StoreRequest *request) {
    if (!queue_push(queue, request)) {
        abort();
    }
}

/* Its runs and then the race, which alone is answered. The first `auto_players` people are those of the first runs. */
static void push_race(Bench *bench, uint32_t size, uint32_t auto_players, bool is_private) {
    const RaceRecord race = {.race = scatter(bench->sent),
                             .started_at = moment_of(bench, bench->sent),
                             .is_private = is_private,
                             .ranked = true,
                             .birds = size,
                             .people = memory_new(size, sizeof(Placing)),
                             .people_count = size};
    for (uint32_t i = 0; i < size; i++, bench->sent++) {
        race.people[i] = (Placing){.key = player_of(bench, i < auto_players ? i : bench->sent), .place = i + 1};
        StoreRequest request = {.kind = REQUEST_SAVE_RUN,
                                .player = race.people[i].key,
                                .run = {.race = race.race,
                                        .started_at = race.started_at,
                                        .look = {.known = true, .look = {1, 2, 3}},
                                        .ranked = true,
                                        .setup = setup_new(MODE_SURVIVAL, RULES_CLASSIC, race.race),
                                        .outcome = outcome_of(bench->sent),
                                        .replay = memory_new(REPLAY_SIZE, 1),
                                        .replay_size = REPLAY_SIZE}};
        name_of(&request.player, request.run.name);
        push(bench->queues.saves, &request);
    }
    push(bench->queues.saves, &(StoreRequest){.kind = REQUEST_SAVE_RACE, .replies = bench->replies, .race = race});
}

static void await_reply(Queue *replies) {
    StoreReply reply;
    while (!queue_pop(replies, &reply)) {
        queue_wait(replies, SECONDS(1));
    }
    if (reply.failed || reply.missing) {
        abort();
    }
    store_reply_free(&reply);
}

static void time_saves(Bench *bench, const char *title, uint64_t runs, uint32_t race_size) {
    const Times start = times_now();
    const uint64_t races = (runs + race_size - 1) / race_size;
    for (uint64_t saved = 0, sent = 0; saved < races; saved++) {
        for (; sent < races && sent < saved + IN_FLIGHT / race_size; sent++) {
            push_race(bench, race_size, 0, race_size == FULL_RACE || sent % PRIVATE_SHARE == 0);
        }
        await_reply(bench->replies);
    }
    const Times spent = times_since(start);
    const double millions = (double)(races * race_size) * 1e6;
    printf("%s, up to %llu runs: %.0f a second, %.0f a second of processor time\n", title,
           (unsigned long long)bench->sent, millions / (double)spent.wall, millions / (double)spent.processor);
}

static void save_up_to_tenth(Bench *bench, const char *title, uint32_t last) {
    for (; bench->tenths < last; bench->tenths++) {
        time_saves(bench, title, bench->runs / 10, USUAL_RACE);
    }
}

static StoreRequest page(const Bench *bench, uint64_t run, BoardScope scope, uint64_t sample) {
    return (StoreRequest){
        .kind = REQUEST_BOARD,
        .player = player_of(bench, run),
        .board = {.query = {.period = (Period)(sample % PERIOD_SEASON), .scope = scope}, .now = moment_of(bench, run)}};
}

static StoreRequest top_page(const Bench *bench, uint64_t sample) {
    return page(bench, scatter(sample) % bench->runs, SCOPE_TOP, sample);
}

static StoreRequest own_page(const Bench *bench, uint64_t sample) {
    return page(bench, scatter(~sample) % bench->runs, SCOPE_AROUND_ME, sample);
}

static StoreRequest friends_page(const Bench *bench, uint64_t sample) {
    return page(bench, sample % SOCIABLE_PLAYERS, SCOPE_FRIENDS, sample);
}

static StoreRequest profile(const Bench *bench, uint64_t sample) {
    const PublicKey key = player_of(bench, scatter(sample) % bench->runs);
    return (StoreRequest){.kind = REQUEST_PROFILE, .profile = {.player = key_player_id(&key), .now = START}};
}

static StoreRequest replay(const Bench *bench, uint64_t sample) {
    return (StoreRequest){.kind = REQUEST_REPLAY, .run_id = 1 + scatter(sample) % (bench->runs / 2)};
}

/* In turn: a player's first letter, their name, their last word, their tag, and a name that nobody has. */
static StoreRequest search(const Bench *bench, uint64_t sample) {
    const PublicKey key = player_of(bench, scatter(sample) % bench->runs);
    char name[NAME_CAPACITY];
    name_of(&key, name);
    char letter[8];
    text_format(letter, sizeof letter, "%.*s", (int)(unicode_cluster_end(name) - name), name);
    const PlayerTag tag = player_tag(key_player_id(&key));
    const char *const typed[] = {letter, name, strchr(name, ' '), tag.text, "a nobody"};
    StoreRequest request = {.kind = REQUEST_SEARCH};
    text_copy(request.search.text, sizeof request.search.text, typed[sample % COUNT_OF(typed)]);
    return request;
}

static int compare_times(const void *a, const void *b) {
    return (*(const Micros *)a > *(const Micros *)b) - (*(const Micros *)a < *(const Micros *)b);
}

static void print_latency(const char *title, Micros times[SAMPLES]) {
    qsort(times, SAMPLES, sizeof times[0], compare_times);
    printf("  %s, in microseconds: median %lld, 99th percentile %lld, worst %lld\n", title,
           (long long)times[SAMPLES / 2], (long long)times[SAMPLES * 99 / 100], (long long)times[SAMPLES - 1]);
}

/* One at a time. With no `query`, it saves races. */
static void time_each(Bench *bench, const char *title, StoreRequest (*query)(const Bench *, uint64_t)) {
    Micros wall[SAMPLES];
    Micros processor[SAMPLES];
    for (uint64_t i = 0; i < SAMPLES; i++) {
        const Times start = times_now();
        if (query != NULL) {
            StoreRequest request = query(bench, i);
            request.replies = bench->replies;
            push(bench->queues.queries, &request);
        } else {
            push_race(bench, USUAL_RACE, 0, false);
        }
        await_reply(bench->replies);
        const Times spent = times_since(start);
        wall[i] = spent.wall;
        processor[i] = spent.processor;
    }
    printf("%s\n", title);
    print_latency("wall", wall);
    print_latency("processor", processor);
}

/* Keeps the queue of queries full. */
static void flood(void *context) {
    Bench *bench = context;
    Queue *replies = queue_create(sizeof(StoreReply), STORE_QUERY_CAPACITY);
    for (uint64_t sent = 0; bench->flooding || bench->flood_answers < sent; bench->flood_answers++) {
        for (; sent == 0 || (bench->flooding && sent < bench->flood_answers + STORE_QUERY_CAPACITY); sent++) {
            StoreRequest request = own_page(bench, sent);
            request.replies = replies;
            push(bench->queues.queries, &request);
        }
        await_reply(replies);
    }
    queue_destroy(replies);
}

static void time_queries(Bench *bench) {
    for (uint32_t met = 0; met < 2 * MAX_FRIENDS; met += FULL_RACE - SOCIABLE_PLAYERS) {
        push_race(bench, FULL_RACE, SOCIABLE_PLAYERS, true);
        await_reply(bench->replies);
    }
    time_each(bench, "the top, with the asker's rank", top_page);
    time_each(bench, "the page around the asker", own_page);
    time_each(bench, "the page of one with the most friends", friends_page);
    time_each(bench, "a profile", profile);
    time_each(bench, "a replay", replay);
    time_each(bench, "a search", search);
    time_each(bench, "saving one race", NULL);

    bench->flooding = true;
    const Times start = times_now();
    Thread *flooder = thread_start(flood, bench);
    time_each(bench, "saving one race in a flood of queries", NULL);
    time_saves(bench, "saving in that flood", bench->runs / 100, USUAL_RACE);
    bench->flooding = false;
    thread_join(flooder);
    printf("the flood: %.0f queries a second\n", (double)bench->flood_answers * 1e6 / (double)times_since(start).wall);
}

static Store *time_opening(Bench *bench, const char *title, const StoreDef *def) {
    const Times start = times_now();
    Error error;
    Store *store = store_open(def, &error);
    if (store == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return NULL;
    }
    const Times spent = times_since(start);
    printf("%s: %.3f s, %.3f s of processor time\n", title, (double)spent.wall / 1e6, (double)spent.processor / 1e6);
    bench->queues = store_queues(store);
    return store;
}

/* Byte for byte, so that the pages stay as scattered as saving left them. */
static bool copy_file(const char *from, const char *to, Error *error) {
    size_t size = 0;
    void *bytes = file_read(from, (size_t)file_stamp(from).size, &size, error);
    const bool copied = bytes != NULL && file_write(to, bytes, size, FILE_PRIVATE, error);
    free(bytes);
    return copied;
}

/* Saves all but the last tenth of the runs under `place`, and leaves the file at `path`. */
static bool fill_elsewhere(Bench *bench, const char *place, const char *path, Error *error) {
    Path folder;
    Path file;
    if (!path_join(&folder, place, "flaprace-fill", error) || !path_join(&file, folder.text, "flaprace.db", error)) {
        return false;
    }
    if (file_exists(folder.text)) {
        return FAIL(error, "%.200s is there already. Remove it if no benchmark is running.", folder.text);
    }
    if (!folder_create(folder.text, error)) {
        return false;
    }
    Store *store = store_open(&(StoreDef){.path = file.text}, error);
    bool filled = store != NULL;
    if (filled) {
        bench->queues = store_queues(store);
        save_up_to_tenth(bench, "filling", 9);
        store_close(store);
        filled = copy_file(file.text, path, error);
    }
    folder_remove(folder.text);
    return filled;
}

static bool measure(Bench *bench, const char *path) {
    Store *store = time_opening(bench, "opening the file", &(StoreDef){.path = path});
    if (store == NULL) {
        return false;
    }
    save_up_to_tenth(bench, "saving", 10);
    time_queries(bench);
    store_close(store);
    printf("on disk: %.0f bytes a run, %d of them its replay\n", (double)file_stamp(path).size / (double)bench->sent,
           REPLAY_SIZE);

    store = time_opening(bench, "opening it after a clean stop", &(StoreDef){.path = path, .keep_days = DAYS / 2});
    if (store == NULL) {
        return false;
    }
    time_saves(bench, "saving while pruning", bench->runs / 100, USUAL_RACE);
    time_saves(bench, "saving full private rooms while pruning", bench->runs / 100, FULL_RACE);
    store_close(store);

    Path voucher;
    text_format(voucher.text, sizeof voucher.text, "%s-checked", path);
    remove(voucher.text);
    store = time_opening(bench, "opening it with a check, as after a crash", &(StoreDef){.path = path});
    const bool opened = store != NULL;
    store_close(store);
    return opened;
}

/* Players with no runs, in a file from before the index of names. */
static bool fill_with_players(const Bench *bench, const char *path, Error *error) {
    Database *database = schema_open(path, &(Migrations){MIGRATIONS.steps, RELEASED_FORMAT}, 0, error);
    if (database == NULL) {
        return false;
    }
    database_size_cache(database, true);
    database_begin(database, ACCESS_WRITE);
    for (uint64_t player = 0; player < bench->players; player++) {
        const PublicKey key = key_of(player);
        char name[NAME_CAPACITY];
        name_of(&key, name);
        database_run(database, "INSERT INTO players (key, name, first_seen, mu, sigma) VALUES (?1, ?2, 0, 25, 8)",
                     SQL_VALUES(SQL_BLOB(key.bytes, KEY_SIZE), SQL_TEXT(name)));
    }
    const bool filled = database_end(database, error);
    database_close(database);
    return filled;
}

static bool measure_search(Bench *bench, const char *path) {
    Store *store = time_opening(bench, "backing up and upgrading the file", &(StoreDef){.path = path});
    if (store == NULL) {
        return false;
    }
    time_each(bench, "a search", search);
    store_close(store);

    Error error;
    Database *database = schema_open(path, &MIGRATIONS, 0, &error);
    if (database == NULL) {
        fprintf(stderr, "%s\n", error.text);
        return false;
    }
    database_script(database, "UPDATE players SET hidden = TRUE");
    schema_close(database, false);
    store = time_opening(bench, "opening it again", &(StoreDef){.path = path});
    if (store == NULL) {
        return false;
    }
    time_each(bench, "a search that reads the most, as every player is hidden", search);
    store_close(store);
    return true;
}

int main(int argc, char **argv) {
    const bool only_search = argc == 2 && text_same(argv[1], "search");
    uint64_t runs = (uint64_t)SEARCHED_PLAYERS * RUNS_PER_PLAYER;
    if (!only_search && (argc < 2 || argc > 3 || !text_to_number(argv[1], 100000000, &runs) || runs < 10000)) {
        fprintf(stderr, "Usage: store_benchmark RUNS [FOLDER]\n"
                        "       store_benchmark search        times only searches, among 500,000 players\n"
                        "RUNS is from 10000 to 100000000. With a FOLDER in memory, such as /dev/shm, the first nine\n"
                        "tenths are saved there, which spares the disk. The rest is measured under TMPDIR.\n");
        return EXIT_USAGE;
    }
    Error error;
    Path folder;
    Path path;
    if (!folder_create_temporary(&folder, &error) || !path_join(&path, folder.text, "flaprace.db", &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILED;
    }
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    Bench bench = {
        .replies = queue_create(sizeof(StoreReply), IN_FLIGHT), .runs = runs, .players = runs / RUNS_PER_PLAYER};
    const bool ready = only_search ? fill_with_players(&bench, path.text, &error)
                                   : argc == 2 || fill_elsewhere(&bench, argv[2], path.text, &error);
    if (!ready) {
        fprintf(stderr, "%s\n", error.text);
    }
    const bool measured = ready && (only_search ? measure_search : measure)(&bench, path.text);
    queue_destroy(bench.replies);
    folder_remove(folder.text);
    return measured ? EXIT_OK : EXIT_FAILED;
}
