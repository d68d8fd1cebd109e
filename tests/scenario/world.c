#include "tests/scenario/world.h"

#include <sqlite3.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/replay.h"

#define FIRST_CLIENT_IP UINT32_C(0xC6120001) /* 198.18.0.1, of a range kept for tests */
#define START_TIME SECONDS(1000)
#define START_UNIX_SECONDS INT64_C(1900000000)

World *world_create(uint64_t seed) {
    World *world = memory_new(1, sizeof *world);
    world->now = START_TIME;
    world->unix_offset = START_UNIX_SECONDS - START_TIME / SECONDS(1);
    world->entropy = entropy_from_seed(seed);
    world->network = memory_network_create();
    world->server_host = memory_network_host(world->network, SERVER_IP);
    Error error;
    REQUIRE(folder_create_temporary(&world->folder, &error));
    world->settings = server_default_settings();
    world->settings.data_dir = world->folder.text;
    world->settings.game.max_players = MAX_WORLD_CLIENTS;
    world->settings.game.rank_automatic = true;
    world->log = captured_log_create(LOG_LEVEL_WARNING);
    return world;
}

void world_destroy(World *world) {
    for (uint32_t i = 0; i < world->client_count; i++) {
        client_quit(world->clients[i]);
        free(world->clients[i]);
    }
    world_stop_server(world);
    memory_network_destroy(world->network);
    folder_remove(world->folder.text);
    captured_log_destroy(world->log);
    free(world);
}

int world_set_up(void **state) {
    *state = world_create(1);
    return 0;
}

int world_tear_down(void **state) {
    world_destroy(*state);
    return 0;
}

int64_t world_unix_seconds(const World *world) {
    return world->unix_offset + world->now / SECONDS(1);
}

Path world_path(const World *world, const char *name) {
    Path path;
    REQUIRE(path_join(&path, world->folder.text, name, &(Error){""}));
    return path;
}

Path world_write_key(World *world, const char *name) {
    const Path path = world_path(world, name);
    const KeyPair keys = keys_generate(&world->entropy);
    REQUIRE(keys_save(path.text, &keys, &(Error){""}));
    return path;
}

void world_start_server(World *world) {
    Error error;
    world->server = server_create(&(ServerDef){.settings = world->settings,
                                               .network = &world->server_host.network,
                                               .entropy = entropy_split(&world->entropy),
                                               .log = world->log->log,
                                               .threadless = true},
                                  &error);
    if (world->server == NULL) {
        test_fail(__FILE__, __LINE__, "%s", error.text);
    }
}

void world_stop_server(World *world) {
    if (world->server != NULL) {
        server_destroy(world->server);
        world->server = NULL;
    }
}

void world_kill_server(World *world) {
    world->server_host.ip = NOWHERE_IP; /* its farewells come from a stranger, and are ignored */
    world_stop_server(world);
    world->server_host.ip = SERVER_IP;
}

Client *world_add(World *world, ClientDef def) {
    if (world->server == NULL && world->servers == NULL && world->client_count == 0) {
        world_start_server(world);
    }
    REQUIRE(world->client_count < MAX_WORLD_CLIENTS);
    const uint32_t index = world->client_count++;
    Client *client = world->clients[index] = memory_new(1, sizeof *client);
    client->host =
        memory_network_host(world->network, !ip_is_any(def.ip) ? def.ip : ip_from_v4(FIRST_CLIENT_IP + index));
    client->line = impairment_new(&client->host.network, def.faults, entropy_number(&world->entropy));
    client->drift_per_mille = def.drift_per_mille;
    client->in_person = def.in_person;
    client->flaps_once = def.flaps_once;
    client->hand = autopilot_new(def.skill, world->client_count);
    /* No two machines' clocks agree. */
    client->now = SECONDS(1) + (Micros)(entropy_number(&world->entropy) % (uint64_t)SECONDS(1000000));
    client->def = (PlayDef){.network = &client->line.network,
                            .server = {"192.0.2.1", DEFAULT_PORT},
                            .identity = keys_generate(&world->entropy),
                            .automatic = !def.manual && !def.in_person,
                            .skill = def.skill};
    text_format(client->def.avatar.name, sizeof client->def.avatar.name, "Bird %u", index);
    if (def.server != NULL) {
        text_copy(client->def.server.host, sizeof client->def.server.host, def.server);
    }
    if (def.name != NULL) {
        text_copy(client->def.avatar.name, sizeof client->def.avatar.name, def.name);
    }
    client->def.trust.kind = def.remembers_keys ? TRUST_FIRST_KEY : TRUST_ANY_KEY;
    client_start(world, client);
    return client;
}

void client_start(World *world, Client *client) {
    client->def.entropy = entropy_split(&world->entropy);
    client->play = play_create(&client->def, client->now);
    client->state = play_state(client->play);
}

void client_quit(Client *client) {
    play_destroy(client->play);
    client->play = NULL;
}

void client_kill(Client *client) {
    const Ip ip = client->host.ip;
    client->host.ip = NOWHERE_IP;
    client_quit(client);
    client->host.ip = ip;
}

void client_restart(World *world, Client *client) {
    client_quit(client);
    client_start(world, client);
}

void client_restart_after_crash(World *world, Client *client) {
    client_kill(client);
    client_start(world, client);
}

void host_move(MemoryHost *host) {
    host->ip.bytes[13]++;
}

void client_cut_off(Client *client, OutageKind kind, bool up, bool down, Micros duration) {
    client->line.forced =
        (Outage){.kind = kind, .ways = {up, down}, .from = client->now, .until = client->now + duration};
}

static void step_client(Client *client) {
    play_update(client->play, client->now);
    const PlayState *state = client->state;
    const bool flying = client->in_person && state->entered && state->run.tick > 0;
    const Press press = flying ? autopilot_press(&client->hand, &state->run, &state->course) : PRESS_NONE;
    if (press != PRESS_NONE) {
        play_press(client->play, press, client->now);
    }
    if (client->flaps_once && state->entered && state->run.tick >= 10 && state->run.presses == 0) {
        play_press(client->play, PRESS_FLAP, client->now);
    }
    for (PlayEvent event; play_next_event(client->play, &event);) {
        client->events[event.kind]++;
        if (event.kind == PLAY_EVENT_SERVER_KEY) {
            client->def.trust = (KeyTrust){TRUST_THIS_KEY, state->server_key};
        }
        client->refusal = event.kind == PLAY_EVENT_REFUSED ? event : client->refusal;
        client->notice = event.kind == PLAY_EVENT_NOTICE ? event : client->notice;
    }
}

void world_step(World *world) {
    const Micros before = world->now;
    world->now = START_TIME + SECONDS(++world->frames) / TICKS_PER_SECOND + 1;
    if (world->server != NULL && world->now >= world->server_frozen_until) {
        server_update(world->server, world->now, world_unix_seconds(world));
    }
    if (world->servers != NULL) {
        world->step_servers(world->servers);
    }
    for (uint32_t i = 0; i < world->client_count; i++) {
        Client *client = world->clients[i];
        client->now += (world->now - before) * (1000 + client->drift_per_mille) / 1000;
        if (client->play != NULL && world->now >= client->frozen_until) {
            step_client(client);
        }
    }
}

void world_run(World *world, Micros duration) {
    for (const Micros until = world->now + duration; world->now < until;) {
        world_step(world);
    }
}

void world_check_deadline(const World *world, Micros deadline, const char *awaited, const char *file, int line) {
    if (world->now > deadline) {
        test_fail(file, line, "waited in vain for %s", awaited);
    }
}

const SeatInfo *client_seat(const Client *client) {
    return &client->state->seats[client->state->room.own_seat];
}

bool client_is_host(const Client *client) {
    return client->state->in_room && client->state->room.host_seat == client->state->room.own_seat;
}

bool client_is_flying(const Client *client) {
    return client->state->entered && client->state->run.tick > 0 && client->state->run.end == END_NONE;
}

uint32_t client_count_seats(const Client *client, SeatStatus status) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < client->state->seat_count; i++) {
        count += client->state->seats[i].status == status ? 1 : 0;
    }
    return count;
}

void world_gather(World *world, Client *const *clients, uint32_t count, RoomSettings settings) {
    play_create_room(clients[0]->play, settings);
    RUN_UNTIL(world, 20, clients[0]->state->in_room);
    for (uint32_t i = 1; i < count; i++) {
        play_join_room(clients[i]->play, clients[0]->state->room.code);
    }
    for (uint32_t i = 0; i < count; i++) {
        RUN_UNTIL(world, 20, client_count_seats(clients[i], SEAT_PRESENT) == count);
    }
}

void world_begin_race(World *world, Client *const *clients, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        RUN_UNTIL(world, 20, clients[i]->state->room.phase == PHASE_LOBBY);
    }
    const uint32_t race = clients[0]->state->room.next_race;
    for (uint32_t i = 0; i < count; i++) {
        play_set_ready(clients[i]->play, true);
    }
    for (uint32_t i = 0; i < count; i++) {
        RUN_UNTIL(world, 30, clients[i]->state->entered && clients[i]->state->race == race);
    }
}

void world_begin_private_race(World *world, Client *const *clients, uint32_t count, RoomSettings settings) {
    world_gather(world, clients, count, settings);
    world_begin_race(world, clients, count);
}

void world_finish_race(World *world, Client *const *clients, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        RUN_UNTIL(world, 620, clients[i]->state->has_results && clients[i]->state->has_receipt);
    }
}

uint64_t world_fly_to(World *world, Client *client, int32_t score) {
    const uint32_t saved = client->events[PLAY_EVENT_SAVED];
    RUN_UNTIL(world, 60, client->state->entered && client->state->run.tick > 0 && client->state->run.score >= score);
    world_run(world, MILLISECONDS(100)); /* for the server to come as far */
    play_leave_room(client->play);
    RUN_UNTIL(world, 10, client->events[PLAY_EVENT_SAVED] == saved + 1);
    return client->state->receipt.run;
}

void set_draining(Server *server, bool draining) {
    admin_ops_drain(server_borrow(server), draining);
    server_return(server);
}

void world_moderate(World *world, ModerationEntry order) {
    ModerationList list = {.entries = memory_new(1, sizeof order), .count = 1};
    list.entries[0] = order;
    admin_ops_moderate(server_borrow(world->server), list);
    server_return(world->server);
}

ShardStats world_stats(const World *world) {
    return server_stats(world->server);
}

uint64_t world_count(const World *world, Counter counter) {
    return world_stats(world).counters.counts[counter];
}

uint64_t world_rejections(const World *world, Rejection rejection) {
    return world_stats(world).rejections[rejection];
}

uint64_t world_refusals(const World *world, RefusalReason reason) {
    return world_stats(world).counters.refusals[reason];
}

static sqlite3_stmt *first_row(const World *world, const char *sql, const PublicKey *key) {
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    REQUIRE(sqlite3_open_v2(world_path(world, "flaprace.db").text, &database, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK);
    REQUIRE(sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK);
    if (key != NULL) {
        sqlite3_bind_blob(statement, 1, key->bytes, KEY_SIZE, SQLITE_STATIC);
    }
    REQUIRE(sqlite3_step(statement) == SQLITE_ROW);
    return statement;
}

static void close_row(sqlite3_stmt *statement) {
    sqlite3 *database = sqlite3_db_handle(statement);
    sqlite3_finalize(statement);
    sqlite3_close(database);
}

int64_t world_query(const World *world, const char *sql) {
    sqlite3_stmt *row = first_row(world, sql, NULL);
    const int64_t value = sqlite3_column_int64(row, 0);
    close_row(row);
    return value;
}

Run world_stored_run(const World *world, const Client *client) {
    sqlite3_stmt *row = first_row(world,
                                  "SELECT replay FROM runs JOIN players ON players.id = runs.player WHERE key = ?"
                                  " ORDER BY runs.id DESC LIMIT 1",
                                  &client->def.identity.public_key);
    Replay replay;
    const uint8_t *bytes = sqlite3_column_blob(row, 0);
    const ReplayStatus status = replay_decode(bytes, (size_t)sqlite3_column_bytes(row, 0), &replay);
    close_row(row);
    assert_int_equal(status, REPLAY_OK);
    Course course;
    Run run;
    assert_int_equal(replay_verify(&replay, &course, &run), REPLAY_OK);
    return run;
}

void assert_stored_as_seen(const World *world, const Client *client) {
    const Run stored = world_stored_run(world, client);
    assert_int_equal(stored.end, client->state->run.end);
    assert_int_equal(stored.tick, client->state->run.tick);
    assert_int_equal(run_hash(&stored), run_hash(&client->state->run));
}

const Standing *client_standing(const Client *client) {
    const Results *results = &client->state->results;
    for (uint32_t i = 0; i < results->count; i++) {
        if (results->standings[i].player == client->state->player) {
            return &results->standings[i];
        }
    }
    test_fail(__FILE__, __LINE__, "%s is not in the results", client->def.avatar.name);
}

double client_tick(const Client *client) {
    RaceFrame frame;
    REQUIRE(client->state->has_race);
    play_race_frame(client->play, &frame);
    return frame.tick;
}

Faults bad_link(void) {
    Faults faults = faults_symmetric(MILLISECONDS(300), MILLISECONDS(50), 20);
    faults.ways[WAY_UP].duplicate_percent = 2;
    faults.ways[WAY_DOWN].duplicate_percent = 2;
    faults.longest_outage = MILLISECONDS(1200);
    return faults;
}
