#include <stdlib.h>

#include "client/play/race/predictor.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "server/race/timeline.h"
#include "tests/scenario/series_audit.h"
#include "tests/scenario/world.h"

enum {
    GRACE = 2 * TICKS_PER_SECOND,
    IN_FLIGHT = 256,
    CROWD = 8,
    PARTY = 6, /* the last is the witness, and the one before it comes late */
};

typedef struct {
    Tick arrives;
    InputMessage input;
} Parcel;

/* Loses, delays, repeats and reorders at will, so long as something confirms each tick within the grace. */
static void post(Parcel *parcels, const Predictor *client, Tick now, Tick *covered_until, Random *random) {
    const bool last_chance = now + 1 >= *covered_until;
    for (int32_t copies = last_chance ? 1 : random_between(random, -30, 2); copies > 0; copies--) {
        Parcel *parcel = &parcels[now % (IN_FLIGHT / 2) * 2 + copies % 2];
        *parcel = (Parcel){.arrives = now + (last_chance ? 0 : random_between(random, 0, GRACE))};
        predictor_write_input(client, &parcel->input);
        *covered_until = parcel->arrives < *covered_until ? now + GRACE : *covered_until;
    }
}

TEST(any_schedule_of_packets_under_the_grace_gives_the_same_run) {
    Predictor *client = memory_new(1, sizeof *client);
    Parcel *parcels = memory_new(IN_FLIGHT, sizeof *parcels);
    for (uint64_t seed = 0; seed < 300; seed++) {
        Random random = {seed};
        Course course;
        REQUIRE(course_init(&course, setup_new((ModeId)(seed / 2 % MODE_COUNT), (RulesId)(seed % RULES_COUNT), seed)));
        const Autopilot pilot = autopilot_new(45, seed);
        predictor_start(client, &course, &pilot, false);
        Timeline server = {.run = run_start(&course)};
        Tick covered_until = GRACE;
        for (size_t i = 0; i < IN_FLIGHT; i++) {
            parcels[i].arrives = -1;
        }
        for (Tick now = 1; server.run.end == END_NONE; now++) {
            predictor_advance(client, now);
            post(parcels, client, now, &covered_until, &random);
            for (size_t i = 0; i < IN_FLIGHT; i++) {
                if (parcels[i].arrives == now) {
                    assert_int_equal(timeline_confirm(&server, &parcels[i].input, now), INPUT_TAKEN);
                }
            }
            timeline_advance(&server, &course, now, now - GRACE);
            const OwnSnapshot own = {.tick = server.run.tick, .hash = snapshot_hash(&server.run)};
            if (random_between(&random, 0, 40) == 0) {
                assert_int_equal(predictor_check_snapshot(client, &own), VERDICT_AGREES);
            }
        }
        assert_int_equal(run_hash(&server.run), run_hash(&client->run));
        InputLog accepted;
        timeline_write_log(&server, &accepted);
        timeline_free(&server);
        assert_memory_equal(&accepted, &client->input, sizeof accepted);
    }
    free(parcels);
    free(client);
}

static void act_at_random(World *world, Client *client, Random *random) {
    const Client *other = world->clients[random_between(random, 0, CROWD - 1)];
    const RoomSettings settings = {.mode = (ModeId)random_between(random, 0, MODE_COUNT - 1),
                                   .rounds = (uint32_t)random_between(random, 0, 2),
                                   .format = (FormatId)random_between(random, 0, FORMAT_COUNT - 1),
                                   .teams = (uint32_t)random_between(random, 0, MAX_TEAMS)};
    const int32_t choice = random_between(random, 0, 15);
    if (choice == 0) {
        play_create_room(client->play, settings);
    } else if (choice == 1) {
        play_quick(client->play, settings);
    } else if (choice == 2) {
        play_leave_room(client->play);
    } else if (choice == 3) {
        play_set_settings(client->play, settings);
    } else if (choice == 4) {
        (random_between(random, 0, 1) == 0 ? client_quit : client_kill)(client);
        client_start(world, client);
    } else if (choice == 5) {
        client_cut_off(client, OUTAGE_BURST, true, true, MILLISECONDS(random_between(random, 0, 20000)));
    } else if (choice == 6) {
        host_move(&client->host);
    } else if (choice < 10 && other->state->in_room && !other->state->room.is_public) {
        play_join_room(client->play, other->state->room.code);
    } else {
        play_set_ready(client->play, choice != 10);
    }
}

/* What it believes of its room is what everyone in that room believes of themselves. */
static void assert_sees_the_truth(const World *world, const Client *client) {
    const PlayState *own = client->state;
    assert_int_equal(own->status, PLAY_ONLINE);
    assert_false(own->joining);
    uint32_t mates = 0;
    for (uint32_t i = 0; i < world->client_count && own->in_room; i++) {
        const PlayState *other = world->clients[i]->state;
        if (other->in_room && other->room.serial == own->room.serial) {
            mates++;
            assert_int_equal(own->seats[other->room.own_seat].player, other->player);
            assert_int_equal(own->room.host_seat, other->room.host_seat);
            assert_int_equal(own->room.settings.mode, other->room.settings.mode);
            assert_memory_equal(&own->room.series, &other->room.series, sizeof own->room.series);
            assert_int_equal(own->seats[other->room.own_seat].points, other->seats[other->room.own_seat].points);
        }
    }
    uint32_t people = 0;
    for (uint32_t i = 0; i < own->seat_count; i++) {
        people += own->seats[i].status != SEAT_EMPTY && own->seats[i].status != SEAT_LEFT && !own->seats[i].bot ? 1 : 0;
    }
    assert_int_equal(people, mates);
    assert_true(!own->in_room || own->room.is_public || own->seats[own->room.host_seat].status == SEAT_PRESENT);
}

/* A game that is started while its line is cut rightly gives up, and its player starts it again. */
static void restart_those_that_found_no_server(World *world) {
    for (uint32_t i = 0; i < world->client_count; i++) {
        Client *client = world->clients[i];
        if (client->state->status == PLAY_FAILED) {
            assert_contains(client->state->problem, "No server answered");
            client_restart(world, client);
        }
    }
}

static bool all_is_calm(const World *world) {
    bool calm = true;
    for (uint32_t i = 0; i < CROWD; i++) {
        const PlayState *own = world->clients[i]->state;
        calm = calm && (!own->in_room || (own->room.phase == PHASE_LOBBY && own->starts_at == 0));
    }
    return calm;
}

TEST(rooms_survive_any_order_of_joins_leaves_readies_and_drops) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        World *world = world_create(seed);
        world->settings.game.max_players = CROWD;
        world->settings.game.room_size = 5;
        Random random = {seed};
        for (uint32_t i = 0; i < CROWD; i++) {
            world_add(world, (ClientDef){.faults = faults_symmetric(MILLISECONDS(30 * i), MILLISECONDS(5 * i), 2 * i)});
        }
        for (uint32_t action = 0; action < 300; action++) {
            act_at_random(world, world->clients[random_between(&random, 0, CROWD - 1)], &random);
            world_run(world, MILLISECONDS(random_between(&random, -300, 900)));
        }
        world_run(world, SECONDS(30));
        restart_those_that_found_no_server(world);
        world_run(world, SECONDS(10));
        RUN_UNTIL(world, 400, all_is_calm(world));
        world_run(world, SECONDS(3));
        for (uint32_t i = 0; i < CROWD; i++) {
            assert_sees_the_truth(world, world->clients[i]);
        }
        const Counters counters = world_stats(world).counters;
        assert_true(counters.counts[COUNT_RACES] > 0);
        assert_int_equal(world_query(world, "SELECT count(*) FROM runs"), counters.counts[COUNT_RUNS_QUEUED]);
        for (uint32_t i = 0; i < CROWD; i++) {
            client_quit(world->clients[i]);
        }
        RUN_UNTIL(world, 80, world_stats(world).players == 0 && world_stats(world).rooms == 0);
        world_destroy(world);
    }
}

static void disturb_party(World *world, Client *client, RoomCode code, Random *random) {
    const int32_t choice = random_between(random, 0, 11);
    if (choice == 0) {
        play_leave_room(client->play);
    } else if (choice == 1) {
        (random_between(random, 0, 1) == 0 ? client_quit : client_kill)(client);
        client_start(world, client);
    } else if (choice == 2) {
        client_cut_off(client, OUTAGE_BURST, true, true, MILLISECONDS(random_between(random, 0, 25000)));
    } else if (choice < 6) {
        play_choose(client->play, (SeatChoice)(choice - 3), (uint32_t)random_between(random, 0, choice == 3 ? 1 : 4));
    } else if (client->state->in_room) {
        play_set_ready(client->play, true);
    } else {
        play_join_room(client->play, code);
    }
}

static void run_audited(World *world, SeriesAudit *audit, Micros duration) {
    for (const Micros until = world->now + duration; world->now < until;) {
        world_step(world);
        series_audit_step(audit);
    }
}

/* Everyone comes back and keeps asking for races, until a series has ended. */
static void finish_party(World *world, SeriesAudit *audit, RoomCode code) {
    const Micros deadline = world->now + SECONDS(2000);
    run_audited(world, audit, SECONDS(30));
    restart_those_that_found_no_server(world);
    for (const uint32_t ended = audit->series; audit->series == ended; run_audited(world, audit, SECONDS(2))) {
        assert_true(world->now < deadline);
        for (uint32_t i = 0; i < PARTY - 1; i++) {
            const Client *client = world->clients[i];
            if (!client->state->in_room) {
                play_join_room(client->play, code);
            } else if (client->state->room.phase == PHASE_LOBBY) {
                play_set_ready(client->play, true);
            }
        }
    }
    run_audited(world, audit, SECONDS(3));
}

TEST(every_format_survives_leaving_joining_late_and_reconnecting) {
    for (uint64_t seed = 0; seed < 2 * (uint64_t)FORMAT_COUNT; seed++) {
        World *world = world_create(seed);
        Random random = {seed};
        for (uint32_t i = 0; i < PARTY; i++) {
            const uint32_t lag = PARTY - 1 - i;
            world_add(world, (ClientDef){.skill = 50, .faults = faults_symmetric(MILLISECONDS(40 * lag), 0, 2 * lag)});
        }
        world_gather(world, world->clients, PARTY,
                     (RoomSettings){.format = (FormatId)(seed % FORMAT_COUNT),
                                    .rounds = 3,
                                    .teams = seed / FORMAT_COUNT % 2 == 0 ? 0 : 2 + (uint32_t)seed % 3,
                                    .playlist_length = 3,
                                    .playlist = {{.rules = RULES_WILD}, {MODE_SPRINT, RULES_CRUISE}}});
        SeriesAudit audit = {.witness = world->clients[PARTY - 1]};
        const RoomCode code = audit.witness->state->room.code;
        play_choose(audit.witness->play, SEAT_CHOICE_SIT_OUT, 1);
        Client *late = world->clients[PARTY - 2];
        play_leave_room(late->play);
        world_begin_race(world, world->clients, PARTY - 2);
        while (audit.races == 0) {
            run_audited(world, &audit, SECONDS(seed < FORMAT_COUNT ? 1 : 12)); /* into the interval, or past it */
        }
        play_join_room(late->play, code);
        run_audited(world, &audit, SECONDS(15));
        for (uint32_t action = 0; action < 40 || audit.races < 2; action++) {
            disturb_party(world, world->clients[random_between(&random, 0, PARTY - 2)], code, &random);
            restart_those_that_found_no_server(world);
            run_audited(world, &audit, MILLISECONDS(random_between(&random, 0, 4000)));
        }
        finish_party(world, &audit, code);
        for (uint32_t i = 0; i < PARTY; i++) {
            assert_sees_the_truth(world, world->clients[i]);
        }
        world_destroy(world);
    }
}

RUN_TESTS(CASE(every_format_survives_leaving_joining_late_and_reconnecting),
          CASE(any_schedule_of_packets_under_the_grace_gives_the_same_run),
          CASE(rooms_survive_any_order_of_joins_leaves_readies_and_drops))
