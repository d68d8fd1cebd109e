/* The store across the broker: what players of game nodes get while the service and the links come and go. */
#include <string.h>

#include "common/base/memory.h"
#include "server/fleet/records/batch.h"
#include "server/fleet/records/codec.h"
#include "server/store/api/request_codec.h"
#include "server/store/store.h"
#include "tests/scenario/fleet_world.h"

static const BoardQuery SURVIVAL_BOARD = {.mode = MODE_SURVIVAL, .rules = RULES_CLASSIC};

static Client *add_person(FleetWorld *fleet, uint32_t node, const char *name) {
    Client *client = fleet_world_add(fleet, node, (ClientDef){.name = name, .manual = true, .flaps_once = true});
    RUN_UNTIL(fleet->world, 10, client->state->status == PLAY_ONLINE || client->state->status == PLAY_FAILED);
    return client;
}

static void begin_race(FleetWorld *fleet, Client *pair[2]) {
    pair[0] = add_person(fleet, 0, "Ada");
    pair[1] = add_person(fleet, 0, "Bob");
    world_begin_private_race(fleet->world, pair, 2, CLASSIC_SURVIVAL);
}

static uint32_t waiting(const Machine *node) {
    const StoreQueues store = server_store(node->server);
    return store.health->waiting + (uint32_t)queue_length(store.saves);
}

static void assert_races_stored_once(World *world, int64_t races) {
    assert_int_equal(world_query(world, "SELECT count(*) FROM races"), races);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 2 * races);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs WHERE place > 0"), 2 * races);
    assert_int_equal(world_query(world, "SELECT sum(rated_races) FROM players"), 2 * races);
}

static void queue_save(const Machine *machine, StoreRequest request) {
    REQUIRE(queue_push(server_store(machine->server).saves, &request));
}

static PublicKey key_of(uint32_t number) {
    PublicKey key = {{0}};
    bytes_put(key.bytes, number + 1, sizeof(PlayerId));
    return key;
}

static void queue_run(const Machine *node, uint32_t player, uint64_t race, int64_t started_at) {
    queue_save(node, (StoreRequest){.kind = REQUEST_SAVE_RUN,
                                    .player = key_of(player),
                                    .run = {.race = race,
                                            .started_at = started_at,
                                            .name = "Cy",
                                            .replay = memory_new(120, 1),
                                            .replay_size = 120}});
}

static void queue_race(const Machine *node, uint32_t number) {
    Placing *people = memory_new(2, sizeof *people);
    for (uint32_t i = 0; i < 2; i++) {
        people[i] = (Placing){.key = key_of(number % 8 * 2 + i), .place = i + 1};
        queue_run(node, number % 8 * 2 + i, number, 1);
    }
    queue_save(
        node,
        (StoreRequest){
            .kind = REQUEST_SAVE_RACE,
            .race = {
                .race = number, .started_at = 1, .ranked = true, .birds = 2, .people = people, .people_count = 2}});
}

static void moderate(FleetWorld *fleet, ModerationEntry entry) {
    queue_save(&fleet->service, (StoreRequest){.kind = REQUEST_MODERATE, .moderate.entry = entry});
}

TEST(a_race_on_one_node_is_on_the_boards_profiles_and_replays_of_another) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Client *pair[2];
    fleet_world_start(fleet, 2);
    begin_race(fleet, pair);
    world_finish_race(world, pair, 2);
    RUN_UNTIL(world, 2, pair[0]->state->progress.change.after.races == 1);
    assert_stored_as_seen(world, pair[0]);
    assert_races_stored_once(world, 1);

    Client *cy = add_person(fleet, 1, "Cy");
    play_request_board(cy->play, SURVIVAL_BOARD);
    play_request_profile(cy->play, pair[1]->state->player);
    play_request_replay(cy->play, pair[0]->state->receipt.run);
    RUN_UNTIL(world, 2,
              cy->events[PLAY_EVENT_BOARD] + cy->events[PLAY_EVENT_PROFILE] + cy->events[PLAY_EVENT_REPLAY] == 3);
    assert_int_equal(cy->state->board.row_count, 2);
    assert_string_equal(cy->state->profile.name, "Bob");
    play_request_profile(cy->play, 7);
    RUN_UNTIL(world, 2, cy->events[PLAY_EVENT_REFUSED] == 1);
    assert_contains(cy->refusal.text, "No race has been finished");

    play_report(cy->play, (Report){.player = pair[1]->state->player});
    play_export_data(pair[0]->play);
    RUN_UNTIL(world, 2, cy->events[PLAY_EVENT_REPORTED] == 1 && pair[0]->events[PLAY_EVENT_EXPORTED] == 1);
    const Bytes file = pair[0]->state->data.export;
    char *text = memcpy(memory_new(file.size + 1, 1), file.data, file.size);
    assert_contains(text, "198.18.0.1");
    free(text);
    play_delete_data(pair[0]->play);
    RUN_UNTIL(world, 5, pair[0]->state->status == PLAY_FAILED);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players WHERE name = 'Ada'"), 0);
}

TEST(with_the_service_down_players_are_told_and_their_receipts_come_when_it_is_back) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Client *pair[2];
    fleet_world_start(fleet, 1);
    begin_race(fleet, pair);
    machine_kill(&fleet->service);
    play_request_board(pair[1]->play, SURVIVAL_BOARD);
    RUN_UNTIL(world, 3, pair[1]->events[PLAY_EVENT_REFUSED] == 1);
    assert_contains(pair[1]->refusal.text, "cannot read its leaderboards");
    RUN_UNTIL(world, 20, pair[0]->state->has_results && strstr(pair[0]->notice.text, "not saved yet") != NULL);
    assert_contains(pair[0]->notice.text, "out of reach");
    play_request_board(pair[1]->play, SURVIVAL_BOARD);
    world_run(world, MILLISECONDS(200));
    assert_int_equal(pair[1]->events[PLAY_EVENT_REFUSED], 2);
    world_run(world, SECONDS(60));
    assert_false(pair[0]->state->has_receipt);

    machine_start(fleet, &fleet->service);
    RUN_UNTIL(world, 2, pair[0]->state->has_receipt && pair[1]->state->has_receipt && waiting(&fleet->nodes[0]) == 0);
    assert_races_stored_once(world, 1);
}

TEST(saves_whose_receipts_are_lost_count_once_even_through_a_restart_of_the_node) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    fleet_world_start(fleet, 1);
    memory_broker_set_link(node->broker, BROKER_LINK_DEAF);
    queue_race(node, 1);
    world_run(fleet->world, SECONDS(5));
    assert_int_equal(world_query(fleet->world, "SELECT count(*) FROM runs"), 2);
    assert_int_equal(world_query(fleet->world, "SELECT count(*) FROM races"), 0);

    /* It is on the disk already, and not only at a stop. */
    Path outbox;
    Error error;
    REQUIRE(path_join(&outbox, node->folder.text, "flaprace.db-outbox-wal", &error));
    assert_true(file_stamp(outbox.text).size > 0);
    machine_kill(node);
    machine_start(fleet, node);
    world_step(fleet->world);
    assert_int_equal(waiting(node), 3);
    RUN_UNTIL(fleet->world, 3, waiting(node) == 0);
    assert_races_stored_once(fleet->world, 1);
    machine_stop(node);
    REQUIRE(path_join(&outbox, node->folder.text, "flaprace.db-outbox", &error));
    assert_false(file_exists(outbox.text));
}

TEST(races_keep_their_places_and_are_rated_once_over_links_that_fail_at_random) {
    enum {
        RACES = 240,
    };
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    fleet_world_start(fleet, 2);
    for (uint32_t race = 0; race < RACES; race++) {
        const uint64_t dice = entropy_number(&world->entropy);
        Machine *node = &fleet->nodes[race % 2];
        Machine *victim = dice % 3 == 0 ? &fleet->service : node;
        if (race % 40 == 39) {
            machine_kill(victim);
            machine_start(fleet, victim);
        }
        memory_broker_set_link(victim->broker, (dice >> 8U) % 2 == 0 ? BROKER_LINK_UP : (BrokerLink)((dice >> 9U) % 4));
        queue_race(node, race);
        world_run(world, MILLISECONDS((dice >> 16U) % 200));
    }
    memory_broker_set_link(fleet->service.broker, BROKER_LINK_UP);
    memory_broker_set_link(fleet->nodes[0].broker, BROKER_LINK_UP);
    memory_broker_set_link(fleet->nodes[1].broker, BROKER_LINK_UP);
    RUN_UNTIL(world, 5, waiting(&fleet->nodes[0]) + waiting(&fleet->nodes[1]) == 0);
    assert_races_stored_once(world, RACES);
}

TEST(a_long_outbox_drains_in_a_few_large_commits) {
    enum {
        RACES = 1200, /* a minute of a node with 2,000 players */
    };
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    machine_start(fleet, node);
    for (uint32_t race = 0; race < RACES; race++) {
        queue_race(node, race);
    }
    machine_start(fleet, &fleet->service);
    const StoreHealth *store = server_store(fleet->service.server).health;
    for (const Micros until = fleet->world->now + SECONDS(3); waiting(node) > 0; world_step(fleet->world)) {
        REQUIRE(fleet->world->now < until);
        assert_in_range(queue_length(server_store(fleet->service.server).saves), 0, 512);
    }
    assert_in_range(store->commits, 1, 20);
    assert_races_stored_once(fleet->world, RACES);
}

TEST(a_node_whose_outbox_is_nearly_full_says_that_new_races_are_not_saved) {
    FleetWorld *fleet = *state;
    machine_start(fleet, &fleet->nodes[0]);
    for (uint32_t i = 0; i < STORE_SAVE_CAPACITY / 4 * 3; i++) {
        queue_save(&fleet->nodes[0], (StoreRequest){.kind = REQUEST_MARK_TOLD});
    }
    Client *pair[2];
    begin_race(fleet, pair);
    RUN_UNTIL(fleet->world, 2, strstr(pair[0]->notice.text, "will not be saved") != NULL);
    assert_contains(pair[0]->notice.text, "out of reach");
}

static bool remove_outbox_file(void *context, const char *folder, const char *name, Error *error) {
    Path path;
    *(uint32_t *)context +=
        text_starts_with(name, "flaprace.db-outbox") && path_join(&path, folder, name, error) && file_remove(path.text)
            ? 1
            : 0;
    return true;
}

TEST(an_outbox_that_is_removed_under_a_node_is_written_again_when_it_stops) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    machine_start(fleet, node);
    queue_race(node, 1);
    world_step(fleet->world);
    uint32_t removed = 0;
    REQUIRE(folder_list(node->folder.text, remove_outbox_file, &removed, &(Error){""}) && removed > 0);
    machine_stop(node);
    fleet_world_start(fleet, 1);
    RUN_UNTIL(fleet->world, 2, waiting(node) == 0);
    assert_races_stored_once(fleet->world, 1);
}

TEST(a_save_that_the_service_cannot_read_is_kept_aside_and_holds_up_no_other) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    fleet_world_start(fleet, 1);
    queue_run(node, 0, 1, INT64_MAX);
    for (uint32_t race = 2; race < 202; race++) { /* more saves than may be on their way at one time */
        queue_race(node, race);
    }
    RUN_UNTIL(fleet->world, 3, waiting(node) == 0);
    assert_races_stored_once(fleet->world, 200);
    RUN_UNTIL(fleet->world, 4, server_store(node->server).health->outbox_age > SECONDS(3));
    assert_contains(captured_log_text(fleet->world->log), "which waits in");
    Path deferred;
    REQUIRE(path_join(&deferred, node->folder.text, "flaprace.db.deferred-outbox", &(Error){""}));
    assert_true(file_exists(deferred.text));
}

/* A service of another release, whose receipts the node cannot read. */
static void answer_unreadably(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    Batch receipts = {.fleet = context, .to = message->from, .kind = RECORDS_RECEIPTS};
    uint64_t id = 0;
    for (Bytes rest = message->body, item; message->kind == RECORDS_SAVES && batch_next(&rest, &id, &item);) {
        batch_add(&receipts, id, memory_new(1, 1), 0);
    }
    batch_finish(&receipts);
}

TEST(saves_that_were_kept_aside_outlast_the_node_and_are_stored_by_the_next_service) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Machine *node = &fleet->nodes[0];
    Fleet **service = &fleet->service.fleet;
    Client *pair[2];
    fleet_world_start(fleet, 1);
    begin_race(fleet, pair);
    fleet_add_part(*service, PART_RECORDS, (FleetPart){.context = *service, .receive = answer_unreadably});
    RUN_UNTIL(world, 20, pair[0]->state->has_results && waiting(node) == 0);
    world_run(world, SECONDS(1));
    assert_contains(pair[0]->notice.text, "not saved yet");
    assert_false(pair[0]->state->has_receipt);

    machine_kill(node);
    machine_start(fleet, node);
    world_run(world, SECONDS(3));
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 0);
    machine_stop(&fleet->service);
    machine_start(fleet, &fleet->service);
    RUN_UNTIL(world, 3, world_query(world, "SELECT count(*) FROM races") == 1 && waiting(node) == 0);
    assert_races_stored_once(world, 1);
    assert_int_equal(server_store(node->server).health->outbox_age, 0);
}

/* A service of another release, which can read no run. It counts the races that it is sent. */
typedef struct {
    Fleet *fleet;
    uint32_t races;
} RunRefuser;

static void refuse_runs(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    RunRefuser *refuser = context;
    Batch receipts = {.fleet = refuser->fleet, .to = message->from, .kind = RECORDS_RECEIPTS};
    uint64_t id = 0;
    for (Bytes rest = message->body, item; message->kind == RECORDS_SAVES && batch_next(&rest, &id, &item);) {
        StoreRequest save;
        REQUIRE(request_decode(item.data, item.size, &save));
        refuser->races += save.kind == REQUEST_SAVE_RACE ? 1 : 0;
        size_t size = 0;
        uint8_t *receipt =
            reply_encode(&(StoreReply){.kind = save.kind, .failed = save.kind == REQUEST_SAVE_RUN}, &size);
        batch_add(&receipts, id, receipt, size);
        store_request_free(&save);
    }
    batch_finish(&receipts);
}

TEST(a_race_is_kept_aside_with_its_runs_and_so_is_rated_when_they_are_stored) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    fleet_world_start(fleet, 1);
    RunRefuser refuser = {.fleet = fleet->service.fleet};
    fleet_add_part(refuser.fleet, PART_RECORDS, (FleetPart){.context = &refuser, .receive = refuse_runs});
    queue_race(node, 1);
    RUN_UNTIL(fleet->world, 3, waiting(node) == 0);
    machine_stop(&fleet->service);
    assert_int_equal(refuser.races, 0);
    machine_start(fleet, &fleet->service);
    RUN_UNTIL(fleet->world, 3, world_query(fleet->world, "SELECT count(*) FROM races") == 1 && waiting(node) == 0);
    assert_races_stored_once(fleet->world, 1);
}

static void note_answers(void *context, const FleetMessage *message, Micros now) {
    (void)now;
    uint64_t *answered = context; /* a bit for each id */
    uint64_t id = 0;
    for (Bytes rest = message->body, item; message->kind == RECORDS_ANSWERS && batch_next(&rest, &id, &item);) {
        *answered |= UINT64_C(1) << id % 64;
    }
}

TEST(a_query_that_cannot_be_read_is_passed_over_and_the_rest_of_its_batch_is_answered) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    uint64_t answered = 0;
    fleet_world_start(fleet, 1);
    fleet_add_part(node->fleet, PART_RECORDS, (FleetPart){.context = &answered, .receive = note_answers});
    Batch queries = {.fleet = node->fleet, .to = FLEET_SERVICE, .kind = RECORDS_QUERIES};
    size_t size = 0;
    uint8_t *readable = query_encode(&(StoreRequest){.kind = REQUEST_REPLAY, .run_id = 1}, &size);
    batch_add(&queries, 0, memset(memory_new(size, 1), UINT8_MAX, size), size);
    batch_add(&queries, 1, readable, size);
    batch_finish(&queries);
    world_run(fleet->world, SECONDS(1));
    machine_kill(node);
    assert_int_equal(answered, 1U << 1U);
}

TEST(a_late_outbox_neither_brings_a_deleted_player_back_nor_deletes_them_again) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    Machine *nodes = fleet->nodes;
    fleet_world_start(fleet, 2);
    memory_broker_set_link(nodes[0].broker, BROKER_LINK_CUT);
    queue_run(&nodes[0], 0, 1, 100);
    memory_broker_set_link(nodes[1].broker, BROKER_LINK_DEAF);
    queue_save(&nodes[1], (StoreRequest){.kind = REQUEST_REMOVE_PLAYER, .player_id = 1, .removed_at = 200});
    world_run(world, SECONDS(4));
    memory_broker_set_link(nodes[0].broker, BROKER_LINK_UP);
    RUN_UNTIL(world, 3, waiting(&nodes[0]) == 0);
    assert_int_equal(world_query(world, "SELECT count(*) FROM players"), 0);

    queue_run(&nodes[0], 0, 2, 300);
    RUN_UNTIL(world, 3, waiting(&nodes[0]) == 0);
    assert_int_equal(waiting(&nodes[1]), 1);
    memory_broker_set_link(nodes[1].broker, BROKER_LINK_UP);
    RUN_UNTIL(world, 3, waiting(&nodes[1]) == 0);
    assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), 1);
}

TEST(a_name_that_was_lost_on_the_way_does_not_undo_a_later_one) {
    FleetWorld *fleet = *state;
    Machine *node = &fleet->nodes[0];
    fleet_world_start(fleet, 1);
    queue_run(node, 0, 1, 100);
    RUN_UNTIL(fleet->world, 1, waiting(node) == 0);
    memory_broker_set_link(node->broker, BROKER_LINK_MUTE);
    queue_save(node, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(0), .name = "First"});
    world_step(fleet->world);
    memory_broker_set_link(node->broker, BROKER_LINK_UP);
    queue_save(node, (StoreRequest){.kind = REQUEST_RENAME, .player = key_of(0), .name = "Second"});
    RUN_UNTIL(fleet->world, 2, waiting(node) == 0);
    assert_int_equal(world_query(fleet->world, "SELECT name = 'Second' FROM players"), 1);
}

static void assert_kept_out(FleetWorld *fleet, uint32_t node, Client *client) {
    client_quit(client);
    text_copy(client->def.server.host, sizeof client->def.server.host, fleet->nodes[node].ip);
    client_start(fleet->world, client);
    RUN_UNTIL(fleet->world, 5, client->state->status == PLAY_FAILED);
    assert_contains(client->state->problem, "banned from this server: Rude");
}

TEST(a_ban_reaches_every_node_even_those_that_start_while_the_service_is_down) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 2);
    Client *ada = add_person(fleet, 1, "Ada");
    /* Enough that the list comes in two pieces. */
    for (PlayerId other = 1; other <= 1200; other++) {
        ModerationEntry entry = {.kind = MODERATION_BAN_PLAYER, .subject = other};
        memset(entry.words, 'x', sizeof entry.words - 1);
        moderate(fleet, entry);
    }
    moderate(fleet, (ModerationEntry){.kind = MODERATION_BAN_PLAYER, .subject = ada->state->player, .words = "Rude"});
    RUN_UNTIL(fleet->world, 1, ada->state->status == PLAY_FAILED);
    assert_kept_out(fleet, 0, ada);

    machine_kill(&fleet->service);
    machine_kill(&fleet->nodes[0]);
    machine_kill(&fleet->nodes[1]);
    machine_start(fleet, &fleet->nodes[0]);
    assert_kept_out(fleet, 0, ada); /* by its own disk */
    machine_start(fleet, &fleet->nodes[2]);
    world_run(fleet->world, SECONDS(2));
    assert_kept_out(fleet, 2, ada); /* by the other node's word */
}

TEST(a_forced_name_and_a_new_season_reach_a_node) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    Client *ada = add_person(fleet, 0, "Ada");
    world_gather(fleet->world, &ada, 1, CLASSIC_SURVIVAL);
    moderate(fleet, (ModerationEntry){.kind = MODERATION_NAME, .subject = ada->state->player, .words = "Quiet"});
    queue_save(&fleet->service, (StoreRequest){.kind = REQUEST_START_SEASON, .season = {.name = "Spring", .now = 5}});
    RUN_UNTIL(fleet->world, 1, strcmp(ada->state->seats[0].avatar.name, "Quiet") == 0);
    play_request_board(ada->play, (BoardQuery){.mode = MODE_SPRINT, .period = PERIOD_SEASON});
    RUN_UNTIL(fleet->world, 1, ada->events[PLAY_EVENT_BOARD] == 1);
    assert_string_equal(ada->state->board.season.name, "Spring");
}

TEST(a_challenger_hears_of_being_beaten_on_another_node) {
    FleetWorld *fleet = *state;
    World *world = fleet->world;
    fleet_world_start(fleet, 2);
    Client *ada = fleet_world_add(fleet, 0, (ClientDef){.name = "Ada", .in_person = true, .skill = MAX_SKILL});
    Client *bo = fleet_world_add(fleet, 1, (ClientDef){.name = "Bo", .in_person = true, .skill = 75});
    play_quick(ada->play, CLASSIC(MODE_SPRINT));
    const uint64_t run = world_fly_to(world, ada, 1);
    play_share(ada->play, run, (Bytes){0});
    RUN_UNTIL(world, 2, !ada->state->share.pending);
    assert_int_equal(ada->state->share.run, run);
    play_challenge(bo->play, run);
    world_fly_to(world, bo, 3);
    RUN_UNTIL(world, 1, ada->events[PLAY_EVENT_BEATEN] == 1);
    assert_string_equal(ada->state->own_challenges.rows[0].rival, "Bo");
    RUN_UNTIL(world, 1, world_query(world, "SELECT untold_try FROM challenges") == 0);
}

TEST(the_age_of_an_outbox_is_that_of_its_oldest_save) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    const Machine *node = &fleet->nodes[0];
    const StoreHealth *health = server_store(node->server).health;
    memory_broker_set_link(node->broker, BROKER_LINK_CUT);
    queue_race(node, 1);
    RUN_UNTIL(fleet->world, 6, health->outbox_age >= SECONDS(5));
    queue_race(node, 2);
    RUN_UNTIL(fleet->world, 2, health->outbox_age >= SECONDS(6));
    memory_broker_set_link(node->broker, BROKER_LINK_UP);
    RUN_UNTIL(fleet->world, 10, waiting(node) == 0);
    assert_int_equal(health->outbox_age, 0);
}

TEST(the_service_never_looks_stuck_to_its_watchdog) {
    FleetWorld *fleet = *state;
    fleet_world_start(fleet, 1);
    const Micros before = clock_now();
    const Micros turn = server_last_turn(fleet->service.server);
    assert_between(turn, before, clock_now());
}

RUN_TESTS(FLEET_CASE(a_race_on_one_node_is_on_the_boards_profiles_and_replays_of_another),
          FLEET_CASE(with_the_service_down_players_are_told_and_their_receipts_come_when_it_is_back),
          FLEET_CASE(saves_whose_receipts_are_lost_count_once_even_through_a_restart_of_the_node),
          FLEET_CASE(races_keep_their_places_and_are_rated_once_over_links_that_fail_at_random),
          FLEET_CASE(the_age_of_an_outbox_is_that_of_its_oldest_save),
          FLEET_CASE(the_service_never_looks_stuck_to_its_watchdog),
          FLEET_CASE(a_long_outbox_drains_in_a_few_large_commits),
          FLEET_CASE(a_node_whose_outbox_is_nearly_full_says_that_new_races_are_not_saved),
          FLEET_CASE(an_outbox_that_is_removed_under_a_node_is_written_again_when_it_stops),
          FLEET_CASE(a_save_that_the_service_cannot_read_is_kept_aside_and_holds_up_no_other),
          FLEET_CASE(saves_that_were_kept_aside_outlast_the_node_and_are_stored_by_the_next_service),
          FLEET_CASE(a_race_is_kept_aside_with_its_runs_and_so_is_rated_when_they_are_stored),
          FLEET_CASE(a_query_that_cannot_be_read_is_passed_over_and_the_rest_of_its_batch_is_answered),
          FLEET_CASE(a_late_outbox_neither_brings_a_deleted_player_back_nor_deletes_them_again),
          FLEET_CASE(a_name_that_was_lost_on_the_way_does_not_undo_a_later_one),
          FLEET_CASE(a_ban_reaches_every_node_even_those_that_start_while_the_service_is_down),
          FLEET_CASE(a_forced_name_and_a_new_season_reach_a_node),
          FLEET_CASE(a_challenger_hears_of_being_beaten_on_another_node))
