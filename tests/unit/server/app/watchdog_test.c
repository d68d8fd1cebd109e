#include "server/app/watchdog.h"

#include "common/base/os/thread.h"
#include "common/net/fake/memory_network.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

static bool is_set(void *flag) {
    return *(atomic_bool *)flag;
}

static void set(void *flag) {
    *(atomic_bool *)flag = true;
}

typedef struct {
    Server *server;
    atomic_bool stopping;
} Loop;

static void turn(void *context) {
    Loop *loop = context;
    server_run(loop->server, is_set, &loop->stopping);
}

TEST(a_stuck_tick_loop_is_noticed_and_a_turning_one_is_not) {
    const Path folder = bench_path(*state, "data");
    MemoryNetwork *network = memory_network_create();
    MemoryHost host = memory_network_host(network, IP_LOOPBACK);
    ServerDef def = {.settings = server_default_settings(), .network = &host.network, .entropy = entropy_from_seed(1)};
    def.settings.data_dir = folder.text;
    Error error;
    Loop loop = {.server = server_create(&def, &error)};
    REQUIRE(loop.server != NULL);
    Thread *thread = thread_start(turn, &loop);
    atomic_bool noticed = false;
    Watchdog *watchdog = watchdog_start(
        &(WatchdogDef){.server = loop.server, .patience = SECONDS(1), .on_stuck = set, .context = &noticed});
    for (const Micros start = clock_now(); server_last_turn(loop.server) < start + MILLISECONDS(1500);) {
        clock_sleep_until(clock_now() + MILLISECONDS(20));
    }
    assert_false(noticed);

    server_borrow(loop.server);
    for (const Micros deadline = clock_now() + SECONDS(60); !is_set(&noticed);
         clock_sleep_until(clock_now() + MILLISECONDS(20))) {
        REQUIRE(clock_now() < deadline);
    }
    server_return(loop.server);

    watchdog_stop(watchdog);
    loop.stopping = true;
    thread_join(thread);
    server_destroy(loop.server);
    memory_network_destroy(network);
}

RUN_TESTS(BENCH_CASE(a_stuck_tick_loop_is_noticed_and_a_turning_one_is_not))
