#include "server/race/race.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/model/party.h"
#include "common/sim/mode.h"

/* A bot that was still flying when the last person left beats everyone who had not finished. Otherwise a moment's lead
 * could be cashed in as a win. */
#define MERIT_OF_WALKOVER (MERIT_OF_FINISHING - (int64_t)MAX_RUN_TICKS * 100 / TICKS_PER_SECOND - 1)

enum {
    RETRY_COUNTDOWN = TICKS_PER_SECOND,
    /* Once only bots are left they are watched this long, and then flown to their end at once: nobody waits. */
    BOTS_ALONE_TICKS = 2 * TICKS_PER_SECOND,
    HURRIED_STEPS_PER_UPDATE = 8000,
    IDLE_TICKS = 20 * TICKS_PER_SECOND, /* without a press */
    /* No bird gets further ahead of another than this or the grace, so none has flown past a race's close by the time
     * that the finish which sets it is known. */
    MAX_HURRIED_TICKS = MAX_GRACE_TICKS,

    STALL_TICKS = TICKS_PER_SECOND / 4, /* a longer gap between updates may have overflowed the socket's buffer */
    EXCUSE_DECAY = 3, /* it wears off this many times slower than it builds, for clients to send again */
    HARMLESS_STALL_TICKS = 2 * TICKS_PER_SECOND, /* under a grace so long that it leaves less room for an excuse */
};

typedef struct {
    const Entrant *entrant;
    Outcome outcome;
} Finisher;

Race *race_create(const RaceDef *def, const ShardTime *time) {
    Race *race = memory_new(1, sizeof *race);
    race->id = def->id;
    race->record_id = def->record_id;
    race->started_at = time->unix_seconds;
    race->go = time->tick + (def->is_retry ? RETRY_COUNTDOWN : mode_get(def->setup.mode)->countdown);
    race->grace = def->grace;
    race->seen_at = time->tick;
    race->closes_at = MAX_RUN_TICKS;
    race->entrants = memory_new(def->count, sizeof *race->entrants);
    course_init(&race->course, def->setup);
    return race;
}

Entrant *race_enter(Race *race, uint32_t seat, const Avatar *avatar) {
    Entrant *entrant = &race->entrants[race->count++];
    entrant->seat = seat;
    entrant->avatar = *avatar;
    entrant->timeline.run = run_start(&race->course);
    return entrant;
}

void race_destroy(Race *race) {
    if (race != NULL) {
        for (uint32_t i = 0; i < race->count; i++) {
            timeline_free(&race->entrants[i].timeline);
        }
        free(race->entrants);
        free(race);
    }
}

const Entrant *race_entrant(const Race *race, uint32_t seat) {
    for (const Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (entrant->seat == seat) {
            return entrant;
        }
    }
    return NULL;
}

Tick race_clock(const Race *race, ServerTick now) {
    /* A server that was suspended can wake to any time at all. */
    const ServerTick clock = now - race->go;
    return clock < 2 * (ServerTick)MAX_RUN_TICKS ? (Tick)clock : 2 * MAX_RUN_TICKS;
}

/* Only the server's own absence counts, so nothing that anyone sends it can stretch the grace. */
static void excuse_stall(Race *race, ServerTick now) {
    const Tick gap = race_clock(race, now) - race_clock(race, race->seen_at);
    race->seen_at = now;
    race->excuse = max_i32(race->excuse + (gap > STALL_TICKS ? gap : -gap / EXCUSE_DECAY), 0);
    if (race->called_off_by == 0 && race->excuse > max_i32(MAX_GRACE_TICKS - race->grace, HARMLESS_STALL_TICKS)) {
        race->called_off_by = race->excuse;
        race->ranked = false;
        for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
            timeline_stop(&entrant->timeline, END_CLOSED);
        }
    }
}

static Tick grace_now(const Race *race) {
    return min_i32(race->grace + race->excuse, MAX_GRACE_TICKS);
}

static void advance(Race *race, Entrant *entrant, Tick clock, Tick grace) {
    Run *run = &entrant->timeline.run;
    if (entrant->bot) {
        timeline_fly(&entrant->timeline, &race->course, &entrant->pilot, min_i32(clock, race->closes_at));
    } else {
        timeline_advance(&entrant->timeline, &race->course, min_i32(clock, race->closes_at), clock - grace);
    }
    if (run->end == END_FINISHED && race->course.mode->closes_after > 0) {
        race->closes_at = min_i32(race->closes_at, run->tick + race->course.mode->closes_after);
    } else if (run->tick >= race->closes_at) {
        run_stop(run, END_CLOSED);
    }
}

static bool is_idle(const Timeline *timeline) {
    const Tick tick = timeline->run.tick;
    return tick >= IDLE_TICKS && timeline_presses_before(timeline, tick - IDLE_TICKS) == timeline->run.presses;
}

/* Where a crash only costs time, a bird that nobody is flying would keep the others waiting until the limit. */
static bool waits_only_for_the_idle(const Race *race) {
    bool someone_waits = false;
    for (const Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        const bool flying = entrant->timeline.run.end == END_NONE;
        if (!entrant->bot && flying && !is_idle(&entrant->timeline)) {
            return false;
        }
        someone_waits = someone_waits || (!entrant->bot && !flying);
    }
    return someone_waits && race->closes_at == MAX_RUN_TICKS;
}

static void close_out_people(Race *race) {
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (!entrant->bot) {
            timeline_stop(&entrant->timeline, END_CLOSED);
        }
    }
}

void race_advance(Race *race, ServerTick now) {
    excuse_stall(race, now);
    if (waits_only_for_the_idle(race)) {
        close_out_people(race);
    }
    const Tick clock = race_clock(race, now);
    const Tick grace = grace_now(race);
    Tick bots = 0;
    for (const Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        const bool flying = entrant->timeline.run.end == END_NONE;
        race->people_last_flew = flying && !entrant->bot ? clock : race->people_last_flew;
        bots += flying && entrant->bot ? 1 : 0;
    }
    if (bots > 0 && clock - race->people_last_flew > BOTS_ALONE_TICKS) {
        race->bots_lead += min_i32(HURRIED_STEPS_PER_UPDATE / bots, MAX_HURRIED_TICKS);
    }
    for (Entrant *entrant = race->entrants; entrant < race->entrants + race->count; entrant++) {
        if (entrant->timeline.run.end == END_NONE) {
            advance(race, entrant, clock + (entrant->bot ? race->bots_lead : 0), grace);
        }
    }
}

void race_withdraw(Race *race, Entrant *entrant, ServerTick now, RunEnd reason) {
    excuse_stall(race, now);
    advance(race, entrant, race_clock(race, now), grace_now(race));
    timeline_stop(&entrant->timeline, reason);
}

static uint32_t count_people(const Race *race) {
    uint32_t people = 0;
    for (uint32_t i = 0; i < race->count; i++) {
        people += race->entrants[i].bot ? 0 : 1;
    }
    return people;
}

void race_leave(Race *race, Entrant *entrant, ServerTick now) {
    Run *run = &entrant->timeline.run;
    const bool was_in = run->end == END_NONE;
    race_withdraw(race, entrant, now, END_LEFT);
    if (was_in && run->end == END_NO_START && race->ranked && !entrant->unasked && count_people(race) > 1) {
        run->end = END_LEFT;
        entrant->forfeit = ++race->forfeits;
    }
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

bool entrant_is_unattended(const Entrant *entrant) {
    return entrant->unasked && entrant->timeline.run.tick > 0 && entrant->timeline.run.presses == 0;
}

static int compare_finishers(const void *left, const void *right) {
    const Finisher *a = left;
    const Finisher *b = right;
    if (a->outcome.merit != b->outcome.merit) {
        return a->outcome.merit > b->outcome.merit ? -1 : 1;
    }
    return a->entrant->seat < b->entrant->seat ? -1 : 1;
}

/* For a series: one point for starting, one for each bird beaten, and one more for winning. */
static void give_points(Standing *standings, uint32_t count, uint32_t forfeits) {
    uint32_t beaten = 0;
    uint32_t behind = 0;
    for (uint32_t i = count; i-- > 0;) {
        beaten = behind > 0 && standings[i].place == standings[i + 1].place ? beaten : behind;
        standings[i].points = 1 + forfeits + beaten + (standing_is_win(&standings[i]) ? 1 : 0);
        behind++;
    }
}

static bool anyone_scored(const Standing *standings, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (standings[i].score > 0) {
            return true;
        }
    }
    return false;
}

void race_standings(const Race *race, Standing *standings) {
    Finisher finishers[MAX_BIRDS];
    for (uint32_t i = 0; i < race->count; i++) {
        finishers[i] = (Finisher){&race->entrants[i], run_outcome(&race->entrants[i].timeline.run, &race->course)};
        if (finishers[i].outcome.end == END_NO_START || entrant_is_unattended(&race->entrants[i])) {
            finishers[i].outcome.merit = INT64_MIN;
        } else if (race->entrants[i].forfeit > 0) {
            finishers[i].outcome.merit = INT64_MIN + race->entrants[i].forfeit;
        } else if (race->entrants[i].bot && finishers[i].outcome.end == END_LEFT) {
            finishers[i].outcome.merit = MERIT_OF_WALKOVER;
        }
    }
    qsort(finishers, race->count, sizeof finishers[0], compare_finishers);
    uint32_t place = 0;
    uint32_t starters = 0;
    for (uint32_t i = 0; i < race->count; i++) {
        const Entrant *entrant = finishers[i].entrant;
        const Outcome *outcome = &finishers[i].outcome;
        place = i > 0 && outcome->merit == finishers[i - 1].outcome.merit ? place : i + 1;
        starters += outcome->merit != INT64_MIN ? 1 : 0;
        standings[i] = (Standing){.place = outcome->merit == INT64_MIN ? 0 : place,
                                  .seat = entrant->seat,
                                  .bot = entrant->bot,
                                  .player = key_player_id(&entrant->key),
                                  .avatar = entrant->avatar,
                                  .end = outcome->end,
                                  .ticks = outcome->ticks,
                                  .score = outcome->score,
                                  .hundredths = outcome->hundredths};
    }
    const uint32_t fliers = starters - race->forfeits;
    if (anyone_scored(standings, fliers)) {
        give_points(standings, fliers, race->forfeits);
    } else {
        for (uint32_t i = 0; i < fliers; i++) {
            standings[i].place = fliers;
        }
    }
}
