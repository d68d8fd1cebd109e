#include "tests/scenario/marathon.h"

#include <math.h>
#include <stdlib.h>

#include "client/play/race/pose.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    PLAYERS = 4,
    SKILL = 55,
    MISHAP_FRAME = 7 * TICKS_PER_SECOND,
    RACES_PER_ROOM = 5, /* then all start the game again, so that connecting and joining are tried often too */
};

/* The truth about one player: each tick of their bird, as their own client flew it. */
typedef struct {
    Bird birds[MAX_RUN_TICKS + 1];
    uint64_t hashes[MAX_RUN_TICKS + 1];
    uint32_t presses[MAX_RUN_TICKS + 1];
    Tick known;
    Tick trusted;     /* after a mishap the server may overrule its client, so later ticks are not compared */
    double last_tick; /* of the watcher's playback, or 0 if it was not visible */
    double last_clock;
} Track;

static void record(Track *track, const Client *client) {
    const Run *run = &client->state->run;
    /* A frame can step two ticks. The skipped one is marked unknown, and not compared. */
    for (Tick tick = track->known + 1; tick < run->tick; tick++) {
        track->birds[tick].state = BIRD_DOWN;
    }
    track->birds[run->tick] = run->bird;
    track->hashes[run->tick] = run_hash(run);
    track->presses[run->tick] = run->presses;
    track->known = run->tick;
}

static bool lives_in_a_pipe(const Pose *pose, const Course *course, Tick tick) {
    const Bird bird = pose_bird(pose);
    if (course->mode->pipe == NULL) {
        return false;
    }
    const Pipe pipe = course_pipe_ahead(course, bird.x);
    return bird_alive(&bird) && course_hits(course, &pipe, &bird, tick);
}

static void compare(Marathon *marathon, Track *track, const BirdFrame *rival, const Course *course, double clock) {
    const Tick tick = (Tick)floor(rival->tick);
    const bool living =
        tick >= 0 && tick < track->known && bird_alive(&track->birds[tick]) && bird_alive(&track->birds[tick + 1]);
    const double last_tick = track->last_tick;
    track->last_tick = living && rival->opacity > 0 ? rival->tick : 0;
    marathon->rival_frames += living ? 1 : 0;
    marathon->faded_frames += living && rival->opacity < 0.5F ? 1 : 0;
    marathon->total_delay += living ? clock - rival->tick : 0;

    marathon->frames_in_pipe += rival->opacity > 0 && lives_in_a_pipe(&rival->pose, course, rival->run.tick) ? 1 : 0;
    const bool compared = track->last_tick > 0 && tick < track->trusted;
    /* A guess is of the step that it is in, too. */
    const bool wrong = compared && (run_hash(&rival->run) != track->hashes[tick] ||
                                    (rival->guessed && track->presses[tick + 1] > track->presses[tick]));
    *(rival->guessed ? &marathon->wrong_guesses : &marathon->wrong_runs) += wrong ? 1 : 0;
    if (compared && !wrong) {
        /* Where the line between two ticks cuts a pipe, the bird must be at the first. */
        Pose truth = pose_between(&track->birds[tick], &track->birds[tick + 1], rival->tick - tick);
        truth =
            lives_in_a_pipe(&truth, course, tick) ? pose_between(&track->birds[tick], &track->birds[tick], 0) : truth;
        const double error = hypot((double)(truth.x - rival->pose.x), (double)(truth.y - rival->pose.y));
        marathon->worst_error = fmax(marathon->worst_error, error);
    }
    if (track->last_tick > 0 && last_tick > 0) {
        const double pace = (rival->tick - last_tick) / (clock - track->last_clock);
        marathon->slowest_pace = fmin(marathon->slowest_pace, pace);
        marathon->fastest_pace = fmax(marathon->fastest_pace, pace);
    }
    track->last_clock = clock;
}

static void watch_frame(Marathon *marathon, Client *const *clients, Track *tracks) {
    RaceFrame frame;
    play_race_frame(clients[0]->play, &frame);
    for (uint32_t i = 1; i < PLAYERS; i++) {
        record(&tracks[i], clients[i]);
        for (const BirdFrame *bird = frame.birds; bird < frame.birds + frame.bird_count; bird++) {
            if (bird->seat == clients[i]->state->room.own_seat) {
                compare(marathon, &tracks[i], bird, &clients[0]->state->course, frame.tick);
            }
        }
    }
}

static void befall(World *world, Client *client, uint64_t which) {
    if (which % 4 == 0) {
        client->frozen_until = world->now + SECONDS(3);
    } else if (which % 4 == 1) {
        host_move(&client->host);
    } else {
        client_cut_off(client, OUTAGE_BURST, true, true, SECONDS(which % 4 == 2 ? 4 : 20));
    }
}

static void race(Marathon *marathon, const MarathonDef *def, World *world, Track *tracks) {
    Client *const *clients = world->clients;
    world_begin_race(world, clients, PLAYERS);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        tracks[i].known = -1;
        tracks[i].trusted = MAX_RUN_TICKS;
        tracks[i].last_tick = 0;
    }
    for (uint32_t frame = 0; !clients[0]->state->has_results; frame++, world_step(world)) {
        REQUIRE(frame < 2 * MAX_RUN_TICKS);
        if (def->mishaps && frame == MISHAP_FRAME) {
            befall(world, clients[0], marathon->races);
            befall(world, clients[1], marathon->races + 1);
            tracks[1].trusted = tracks[1].known - TICKS_PER_SECOND;
        }
        if (world->now >= clients[0]->frozen_until) {
            watch_frame(marathon, clients, tracks);
        }
    }
    world_finish_race(world, clients, PLAYERS);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        RUN_UNTIL(world, def->mishaps ? 5 : 0, clients[i]->state->run.tick == client_standing(clients[i])->ticks);
        assert_stored_as_seen(world, clients[i]);
        assert_int_equal(client_standing(clients[i])->score, clients[i]->state->run.score);
    }
    marathon->races++;
}

static void sum_up_and_restart(Marathon *marathon, World *world, Client *client) {
    const PlayStats *stats = &client->state->stats;
    marathon->sum.flaps += stats->flaps;
    marathon->sum.corrections += stats->corrections;
    marathon->sum.rival_mismatches += stats->rival_mismatches;
    marathon->sum.racing_time += stats->racing_time;
    marathon->sum.racing_inputs += stats->racing_inputs;
    marathon->sum.disconnects += stats->disconnects;
    marathon->sum.runs_saved += stats->runs_saved;
    client_quit(client);
    client->def.identity = keys_generate(&world->entropy);
    client_start(world, client);
}

Marathon marathon_run(const MarathonDef *def) {
    Marathon marathon = {.slowest_pace = 1, .fastest_pace = 1};
    World *world = world_create(def->seed);
    world->settings.game.max_players = 8 * PLAYERS;
    Track *tracks = memory_new(PLAYERS, sizeof *tracks);
    Client *clients[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        clients[i] = world_add(world, (ClientDef){.skill = SKILL,
                                                  .faults = def->faults,
                                                  .drift_per_mille = def->mishaps ? 10 - (int32_t)(i % 2) * 20 : 0});
    }
    for (uint32_t room = 0; marathon.sum.flaps < def->flaps; room++) {
        world_gather(world, clients, PLAYERS,
                     (RoomSettings){.mode = def->mode, .rules = (RulesId)((def->rules + room) % RULES_COUNT)});
        for (uint32_t i = 0; i < RACES_PER_ROOM; i++) {
            race(&marathon, def, world, tracks);
        }
        for (uint32_t i = 0; i < PLAYERS; i++) {
            sum_up_and_restart(&marathon, world, clients[i]);
        }
    }
    const Counters counters = world_stats(world).counters;
    assert_int_equal(counters.counts[COUNT_INPUT_TOO_EARLY], 0);
    assert_true(def->mishaps || counters.counts[COUNT_INPUT_TOO_LATE] == 0);
    free(tracks);
    world_destroy(world);
    return marathon;
}

void marathon_check_rivals(const Marathon *marathon) {
    const double frames = (double)marathon->rival_frames;
    print_message("%u races, %u flaps, %u corrections, %u disconnects\n", (unsigned)marathon->races,
                  (unsigned)marathon->sum.flaps, (unsigned)marathon->sum.corrections,
                  (unsigned)marathon->sum.disconnects);
    print_message("rivals: %.0f frames, worst error %g, %.0f ms behind, %.1f%% faded, pace %.2f to %.2f\n", frames,
                  marathon->worst_error, marathon->total_delay / frames * 1000 / TICKS_PER_SECOND,
                  100 * (double)marathon->faded_frames / frames, marathon->slowest_pace, marathon->fastest_pace);
    print_message("%.2f%% of frames wrongly guessed, %.1f inputs a second\n",
                  100 * (double)marathon->wrong_guesses / frames,
                  (double)SECONDS(marathon->sum.racing_inputs) / (double)marathon->sum.racing_time);
    assert_int_equal(marathon->wrong_runs + marathon->sum.rival_mismatches, 0);
    assert_true(marathon->rival_frames > marathon->sum.flaps);
    assert_int_equal(marathon->frames_in_pipe, 0);
    assert_between(marathon->worst_error, 0, 0);
    assert_between(marathon->slowest_pace, 0.85, 1);
    assert_between(marathon->fastest_pace, 1, 1.15);
}

void marathon_check(const Marathon *marathon) {
    marathon_check_rivals(marathon);
    assert_int_equal(marathon->sum.corrections, 0);
    assert_int_equal(marathon->sum.disconnects, 0);
    assert_int_equal(marathon->sum.runs_saved, marathon->races * PLAYERS);
}

void marathon_check_bad_link(const Marathon *marathon) {
    const double frames = (double)marathon->rival_frames;
    marathon_check(marathon);
    assert_between(marathon->total_delay / frames, 0, 0.851 * TICKS_PER_SECOND);
    assert_between((double)marathon->faded_frames / frames, 0, 0.05);
    assert_between((double)marathon->wrong_guesses / frames, 0, 0.02);
}
