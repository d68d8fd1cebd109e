#include "server/rooms/race.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    /* Once only bots are left they are watched this long, and then flown to their end at once: nobody waits. */
    BOTS_ALONE_TICKS = 2 * TICKS_PER_SECOND,
    HURRIED_STEPS_PER_UPDATE = 4000,
};

typedef struct {
    const Entrant *entrant;
    Outcome outcome;
} Finisher;

Race *race_create(Venue *venue, uint32_t id, Setup setup, uint32_t count) {
    Race *race = memory_new(1, sizeof *race);
    race->id = id;
    race->record_id = entropy_number(&venue->entropy);
    race->started_at = venue->unix_seconds;
    race->go = venue->tick + mode_get(setup.mode)->countdown;
    race->grace = (Tick)(venue->settings.grace_ms * TICKS_PER_SECOND / 1000);
    race->entrants = memory_new(count, sizeof *race->entrants);
    course_init(&race->course, setup);
    return race;
}

Entrant *race_enter(Race *race, uint32_t seat, const Profile *profile) {
    Entrant *entrant = &race->entrants[race->count++];
    entrant->seat = seat;
    entrant->profile = *profile;
    entrant->timeline.run = run_start(&race->course);
    return entrant;
}

void race_destroy(Race *race) {
    if (race != NULL) {
        free(race->entrants);
        free(race);
    }
}

Tick race_clock(const Race *race, ServerTick now) {
    /* A server that was suspended can wake to any time at all. */
    const ServerTick clock = now - race->go;
    return clock < 2 * (ServerTick)MAX_RUN_TICKS ? (Tick)clock : 2 * MAX_RUN_TICKS;
}

/* A bot flies through the same input log as a person. Returns the steps that it took. */
static Tick fly_bot(Entrant *bot, const Course *course, Tick until) {
    Timeline *timeline = &bot->timeline;
    const Tick from = timeline->run.tick;
    while (timeline->run.tick < until && timeline->run.end == END_NONE) {
        const bool flap = autopilot_flaps(&bot->pilot, &timeline->run, course);
        input_log_set(&timeline->input, timeline->run.tick, flap);
        run_step(&timeline->run, course, flap);
    }
    return timeline->run.tick - from;
}

void race_advance(Race *race, ServerTick now) {
    const Tick clock = race_clock(race, now);
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (!entrant->bot && entrant->timeline.run.end == END_NONE) {
            race->people_last_flew = clock;
            timeline_advance(&entrant->timeline, &race->course, clock, race->grace);
        }
    }
    Tick spare_steps = clock - race->people_last_flew > BOTS_ALONE_TICKS ? HURRIED_STEPS_PER_UPDATE : 0;
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (entrant->bot) {
            fly_bot(entrant, &race->course, clock);
            spare_steps -= fly_bot(entrant, &race->course, entrant->timeline.run.tick + spare_steps);
        }
    }
}

void race_withdraw(Race *race, Entrant *entrant, ServerTick now, RunEnd reason) {
    timeline_advance(&entrant->timeline, &race->course, race_clock(race, now), race->grace);
    timeline_stop(&entrant->timeline, reason);
}

Entrant *race_next_ended(Race *race) {
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (!entrant->reported && entrant->timeline.run.end != END_NONE) {
            entrant->reported = true;
            return entrant;
        }
    }
    return NULL;
}

bool race_is_over(const Race *race) {
    for (uint32_t i = 0; i < race->count; i++) {
        if (race->entrants[i].timeline.run.end == END_NONE) {
            return false;
        }
    }
    return true;
}

static int compare_finishers(const void *left, const void *right) {
    const Finisher *a = left;
    const Finisher *b = right;
    if (a->outcome.merit != b->outcome.merit) {
        return a->outcome.merit > b->outcome.merit ? -1 : 1;
    }
    return a->entrant->seat < b->entrant->seat ? -1 : 1;
}

void race_standings(const Race *race, Standing *standings) {
    Finisher finishers[MAX_BIRDS];
    for (uint32_t i = 0; i < race->count; i++) {
        finishers[i] = (Finisher){&race->entrants[i], run_outcome(&race->entrants[i].timeline.run, &race->course)};
        if (finishers[i].outcome.end == END_NO_START) {
            finishers[i].outcome.merit = INT64_MIN;
        }
    }
    qsort(finishers, race->count, sizeof finishers[0], compare_finishers);
    uint32_t place = 0;
    for (uint32_t i = 0; i < race->count; i++) {
        const Entrant *entrant = finishers[i].entrant;
        const Outcome *outcome = &finishers[i].outcome;
        place = i > 0 && outcome->merit == finishers[i - 1].outcome.merit ? place : i + 1;
        standings[i] = (Standing){.place = outcome->end == END_NO_START ? 0 : place,
                                  .seat = entrant->seat,
                                  .bot = entrant->bot,
                                  .player = key_player_id(&entrant->key),
                                  .profile = entrant->profile,
                                  .end = outcome->end,
                                  .ticks = outcome->ticks,
                                  .score = outcome->score,
                                  .hundredths = outcome->hundredths};
    }
}
