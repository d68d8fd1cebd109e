/* A race as one client lives it: its clock, its own bird, its rivals and its results. */
#pragma once

#include "client/play/connection/uplink.h"
#include "client/play/race/ghosts.h"
#include "client/play/race/predictor.h"
#include "client/play/race/race_clock.h"
#include "client/play/race/rival.h"
#include "client/play/state/play_events.h"

typedef struct {
    PlayState *state;
    PlayEvents *events;
    Uplink *uplink;
    uint32_t skill; /* these three are as in PlayDef */
    bool hasty;
    bool ignores_rivals;
    Tick grace; /* the server's */

    RaceClock clock;
    double tick;         /* its reading at the last update */
    uint32_t count_told; /* the countdown number last announced */
    uint32_t own_seat;
    Tick closes_at;
    Predictor predictor;
    bool has_news; /* that the server should be told at once */
    Micros next_log_request;
    bool published; /* the run's replay */
    uint8_t *replay;
    Rival *rivals[MAX_SEATS]; /* NULL where there is none */
    uint32_t seat_count;      /* up to the last of them */
    GhostSet ghosts;
} Racing;

void racing_forget(Racing *racing);
void racing_free(Racing *racing);

/* True if a race begins with it. */
bool racing_hear_snapshot(Racing *racing, const Snapshot *snapshot);
void racing_hear_log(Racing *racing, const SpanList *list);
void racing_hear_results(Racing *racing, const ResultPage *page);

void racing_press(Racing *racing, Press press, Micros when);
void racing_update(Racing *racing);

/* From the countdown until the server has agreed the end of the player's run. */
bool racing_owes_input(const Racing *racing);
/* Until the start, or the press that the autopilot has planned. Long, if neither is to come. */
Micros racing_time_to_news(const Racing *racing);
void racing_write_input(Racing *racing, InputMessage *input);

/* The run of one of the results' standings. False until all its input has come. `replay` may be NULL. */
bool racing_replay(const Racing *racing, const Standing *standing, Replay *replay);
