/* A real server and real clients in one process: real ENet, over a network in memory, on a virtual clock. The same seed
 * gives the same run every time, and an hour takes moments. */
#pragma once

#include "client/play/play.h"
#include "common/base/os/file.h"
#include "common/net/fake/impairment.h"
#include "common/net/fake/memory_network.h"
#include "server/server.h"
#include "tests/support/captured_log.h"
#include "tests/support/test.h"

#define SERVER_IP IPV4(192, 0, 2, 1) /* 192.0.2.1, of a range kept for examples; nothing leaves the process */
#define NOWHERE_IP IPV4(192, 0, 2, 2)

enum {
    MAX_WORLD_CLIENTS = 320,
    PLAY_EVENT_KINDS = 32,
};

typedef struct {
    const char *name;
    bool manual;     /* the test flaps for it; otherwise an autopilot does */
    bool in_person;  /* the world presses its key, with that skill, and the server takes it for a person */
    bool flaps_once; /* a manual one does, early in each race: it is not idle, and scores nothing */
    uint32_t skill;
    Faults faults;
    int32_t drift_per_mille; /* how fast its clock runs */
    bool remembers_keys;
    const char *server; /* its address; NULL for SERVER_IP */
    Ip ip;              /* IP_ANY gives it one of its own */
} ClientDef;

typedef struct {
    Play *play;
    const PlayState *state;
    PlayDef def;
    MemoryHost host;
    Impairment line;
    bool in_person;
    bool flaps_once;
    Autopilot hand;
    int32_t drift_per_mille;
    Micros now;          /* on its own clock */
    Micros frozen_until; /* on the world's: it misses its frames until then */

    uint32_t events[PLAY_EVENT_KINDS]; /* how many of each have come */
    PlayEvent refusal;                 /* the latest */
    PlayEvent notice;
} Client;

typedef struct {
    Micros now;
    int64_t frames;
    int64_t unix_offset; /* the wall clock is this plus `now` */
    Entropy entropy;
    MemoryNetwork *network;
    MemoryHost server_host;
    Path folder;
    ServerSettings settings; /* change them before the server starts */
    CapturedLog *log;        /* its warnings and errors */
    Server *server;          /* NULL while it is down */
    Micros server_frozen_until;
    void (*step_servers)(void *servers); /* for a world that has others in place of `server` */
    void *servers;
    uint32_t client_count;
    Client *clients[MAX_WORLD_CLIENTS];
} World;

/* For a test whose state is a World, with its server not yet started. */
int world_set_up(void **state);
int world_tear_down(void **state);
#define WORLD_CASE(name) cmocka_unit_test_setup_teardown(name, world_set_up, world_tear_down)

/* The same, for tests that want many. */
World *world_create(uint64_t seed);
void world_destroy(World *world);

/* What the server's wall clock reads. */
int64_t world_unix_seconds(const World *world);

/* A file in the server's data folder. The second makes it, with a new key in it. */
Path world_path(const World *world, const char *name);
Path world_write_key(World *world, const char *name);

void world_start_server(World *world);
void world_stop_server(World *world);

/* With no word to its clients, as in a crash. */
void world_kill_server(World *world);

/* Starts the server too, if it has never run. The client is only beginning to connect. */
Client *world_add(World *world, ClientDef def);

/* Quits the game with a goodbye, or is killed without one. */
void client_quit(Client *client);
void client_kill(Client *client);

/* Starts the game again, as the same player. */
void client_start(World *world, Client *client);

/* client_quit() or client_kill(), and then client_start(). */
void client_restart(World *world, Client *client);
void client_restart_after_crash(World *world, Client *client);

/* Gives a machine an address that no other has. */
void host_move(MemoryHost *host);

/* Cuts its line, from now on. */
void client_cut_off(Client *client, OutageKind kind, bool up, bool down, Micros duration);

/* One server tick, and then one frame of each client. */
void world_step(World *world);
void world_run(World *world, Micros duration);

/* Steps until the condition holds, and fails the test if that takes over `seconds` of virtual time. */
#define RUN_UNTIL(world, seconds, condition)                                                    \
    for (const Micros until = (world)->now + SECONDS(seconds); !(condition); world_step(world)) \
    world_check_deadline(world, until, #condition, __FILE__, __LINE__)
void world_check_deadline(const World *world, Micros deadline, const char *awaited, const char *file, int line);

/* The first makes a private room and the others join it. Returns when everyone sees everyone. */
void world_gather(World *world, Client *const *clients, uint32_t count, RoomSettings settings);

/* Readies them all, and returns when the countdown has reached every one. */
void world_begin_race(World *world, Client *const *clients, uint32_t count);

/* world_gather(), and then world_begin_race(). */
void world_begin_private_race(World *world, Client *const *clients, uint32_t count, RoomSettings settings);

/* Returns when each has its results and its receipt. */
void world_finish_race(World *world, Client *const *clients, uint32_t count);

/* Flies until it has this score, and gives up. Returns the stored run's id. */
uint64_t world_fly_to(World *world, Client *client, int32_t score);

void set_draining(Server *server, bool draining);

/* As the operator would, in place of any order before it. */
void world_moderate(World *world, ModerationEntry order);

ShardStats world_stats(const World *world);
uint64_t world_count(const World *world, Counter counter);
uint64_t world_rejections(const World *world, Rejection rejection);
uint64_t world_refusals(const World *world, RefusalReason reason);

/* One number from the server's database. */
int64_t world_query(const World *world, const char *sql);

/* Flies the client's latest stored run again, from its replay in the database. */
Run world_stored_run(const World *world, const Client *client);

/* That run is, to the last bit of its state, the one that the client showed. */
void assert_stored_as_seen(const World *world, const Client *client);

/* The worst link that must cost nothing: 300 ms, 50 ms of jitter, 20% loss each way, and outages of up to 1.2 s. */
Faults bad_link(void);

const Standing *client_standing(const Client *client);
const SeatInfo *client_seat(const Client *client);
bool client_is_host(const Client *client);
bool client_is_flying(const Client *client);
uint32_t client_count_seats(const Client *client, SeatStatus status);
double client_tick(const Client *client);

#define CLASSIC(mode_id) ((RoomSettings){.mode = (mode_id), .rules = RULES_CLASSIC})
#define CLASSIC_SURVIVAL CLASSIC(MODE_SURVIVAL)
