/* One race: a course, a clock, and a timeline for each bird. It knows nothing of connections. */
#pragma once

#include "common/model/key.h"
#include "common/sim/autopilot.h"
#include "server/players/shard_time.h"
#include "server/race/timeline.h"

enum {
    /* A snapshot repeats the input that was new in this many snapshots, itself included. */
    SHORT_OVERLAP = 3,
    LONG_OVERLAP = 20, /* for a player whose link loses them */
};

typedef struct {
    uint32_t seat;
    bool bot;
    bool automatic;
    bool unasked;     /* its player was entered with no ready mark */
    bool reported;    /* race_next_ended() has given it */
    uint32_t forfeit; /* 1 if it was the first to be forfeited, and so on; 0 if it was not */
    PublicKey key;
    Avatar avatar;            /* as the room shows it */
    char name[NAME_CAPACITY]; /* as it is stored, which differs for a hidden player */
    Autopilot pilot;          /* a bot's */
    Timeline timeline;
    uint16_t told[LONG_OVERLAP + 1]; /* how far each recent snapshot told its input, as a ring */
    uint32_t told_end;               /* in how many */
} Entrant;

typedef struct {
    uint32_t id;
    uint64_t record_id; /* its name in the store */
    int64_t started_at; /* Unix seconds */
    ServerTick go;
    bool ranked;
    uint64_t challenge; /* the run that it is a try at, or 0 */
    bool unkept;        /* the store had no room for it */
    Tick grace;
    ServerTick seen_at;    /* when the server last looked at it */
    Tick excuse;           /* added to the grace: input that the server was not there to hear is not late */
    Tick called_off_by;    /* the stall, if one was too long to excuse; the race then ended where it stood, unranked */
    Tick closes_at;        /* MAX_RUN_TICKS until a finish brings it forward */
    Tick people_last_flew; /* on the room's clock */
    Tick bots_lead;        /* how far they have been hurried ahead of it */
    uint32_t forfeits;
    uint32_t snapshots;
    uint32_t next_in_snapshot[2]; /* of each overlap */
    bool skipped_snapshot;        /* the last one, under overload */
    uint32_t count;
    Entrant *entrants; /* by seat */
    Course course;
} Race;

typedef struct {
    uint32_t id;
    uint64_t record_id;
    Setup setup;
    bool is_retry; /* of a course that has just been flown, so the countdown is short */
    Tick grace;
    uint32_t count;
} RaceDef;

/* Begins the countdown. The caller then enters `count` birds, in the order of their seats. */
Race *race_create(const RaceDef *def, const ShardTime *time);
Entrant *race_enter(Race *race, uint32_t seat, const Avatar *avatar);
void race_destroy(Race *race);

/* NULL if the seat has no bird in it. */
const Entrant *race_entrant(const Race *race, uint32_t seat);

Tick race_clock(const Race *race, ServerTick now);

/* Steps every timeline as far as it may go. */
void race_advance(Race *race, ServerTick now);

/* Steps a bird over what it has confirmed, and ends its run there. */
void race_withdraw(Race *race, Entrant *entrant, ServerTick now, RunEnd reason);

/* For a player who chooses to leave. If their bird has not moved, they had asked to race and another person is in it,
 * they lose to all who stayed longer. Otherwise it is as race_withdraw(). */
void race_leave(Race *race, Entrant *entrant, ServerTick now);

/* Each ended run once, or NULL. */
Entrant *race_next_ended(Race *race);

/* Every timeline has ended, so no packet still on its way can change a place. */
bool race_is_over(const Race *race);

/* It was entered unasked, and ran without one press. Such a run has no place, and is not kept. */
bool entrant_is_unattended(const Entrant *entrant);

/* Fills `count` standings, by place. If no bird scored, all that flew share the last place and none earns points. */
void race_standings(const Race *race, Standing *standings);
