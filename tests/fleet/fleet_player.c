/* fleet_player NAME HOST new|quick|CODE
 *
 * The game's own client on the worst autopilot, in short races of Survival until it is stopped. It prints a line of
 * JSON for each thing that happens to it, which is what faults.test.js judges a fleet by. */
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/play/auto_player.h"
#include "common/base/os/clock.h"
#include "common/base/os/process.h"

#define FRAME (SECONDS(1) / 30)

/* `number` is a run's id for "saved", and how the run ended for "result". */
static void print(const PlayState *state, const char *event, const char *text, uint64_t number) {
    char seed[24]; /* as SQLite shows it */
    text_format(seed, sizeof seed, "%" PRId64, (int64_t)state->course.seed);
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "event", event);
    cJSON_AddStringToObject(line, "text", text);
    cJSON_AddNumberToObject(line, "number", (double)number);
    cJSON_AddStringToObject(line, "node", state->server_name);
    cJSON_AddStringToObject(line, "code", state->room.code.text);
    cJSON_AddNumberToObject(line, "race", state->race);
    cJSON_AddStringToObject(line, "seed", seed);
    cJSON_AddNumberToObject(line, "ticks", state->run.tick);
    char *json = cJSON_PrintUnformatted(line);
    puts(json);
    fflush(stdout);
    cJSON_free(json);
    cJSON_Delete(line);
}

static void print_result(const PlayState *state) {
    for (uint32_t i = 0; i < state->results.count; i++) {
        if (state->results.standings[i].player == state->player) {
            print(state, "result", "", state->results.standings[i].end);
        }
    }
}

static void print_event(const PlayState *state, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_JOINED) {
        print(state, "joined", "", 0);
    } else if (event->kind == PLAY_EVENT_COUNT && event->count == 0 && state->entered) {
        print(state, "go", "", 0);
    } else if (event->kind == PLAY_EVENT_FLOWN) {
        print(state, "flown", "", 0);
    } else if (event->kind == PLAY_EVENT_RESULTS && state->entered) {
        print_result(state);
    } else if (event->kind == PLAY_EVENT_SAVED) {
        print(state, "saved", "", event->receipt.run);
    } else if (event->kind == PLAY_EVENT_NOTICE || event->kind == PLAY_EVENT_REFUSED) {
        print(state, event->kind == PLAY_EVENT_NOTICE ? "notice" : "refused", event->text, 0);
    } else if (event->kind == PLAY_EVENT_STATUS && state->status != PLAY_ONLINE) {
        print(state, state->status == PLAY_FAILED ? "failed" : "offline", state->problem, 0);
    }
}

static AutoPlayer auto_player_for(const char *room) {
    AutoPlayer player = {.room = ROOM_BY_CODE, .settings = {.mode = MODE_SURVIVAL, .rounds = 1}, .company = 2};
    if (strcmp(room, "new") == 0) {
        player.room = ROOM_NEW;
    } else if (strcmp(room, "quick") == 0) {
        player.room = ROOM_BY_QUICK_PLAY;
        player.company = 0;
    } else {
        text_copy(player.code.text, sizeof player.code.text, room);
    }
    return player;
}

int main(int count, char **words) {
    Network network = network_udp();
    Entropy entropy = entropy_from_system();
    PlayDef def = {.network = &network, .identity = keys_generate(&entropy), .automatic = true, .hasty = true};
    def.entropy = entropy;
    Error error = {"Usage: fleet_player NAME HOST new|quick|CODE"};
    if (count != 4 || !endpoint_parse(words[2], &def.server, &error)) {
        fprintf(stderr, "%s\n", error.text);
        return EXIT_FAILURE;
    }
    text_copy(def.avatar.name, sizeof def.avatar.name, words[1]);
    AutoPlayer player = auto_player_for(words[3]);

    process_catch_stop();
    Play *play = play_create(&def, clock_now());
    const PlayState *state = play_state(play);
    for (uint64_t corrections = 0; !process_stop_requested();) {
        const Micros now = clock_now();
        play_update(play, now);
        for (PlayEvent event; play_next_event(play, &event);) {
            print_event(state, &event);
        }
        for (; corrections < state->stats.corrections; corrections++) {
            print(state, "correction", "", 0);
        }
        auto_player_update(&player, play, now);
        clock_sleep_until(now + FRAME);
    }
    play_destroy(play);
    return EXIT_SUCCESS;
}
