/* One rival, flown from its input with the server's own step, and shown a little behind.
 *
 * Its client sends each press at once, and otherwise only a heartbeat. So the delay need only cover a press's journey
 * here, and between heartbeats no news is taken to mean no press. That guess never runs past the next heartbeat or
 * into a crash: there the bird fades until the news comes. */
#pragma once

#include "client/play/race/race_frame.h"
#include "common/wire/message.h"

typedef struct {
    Run confirmed; /* as far as its input is final */
    Tick needed;   /* its input is known to go on to here, so a log is needed if `confirmed` is short of that */
    Tick horizon;  /* the last tick that may be shown */
    Run shown;

    /* In ticks. */
    double tick;      /* being shown */
    double delay;     /* of that, behind the room's clock; 0 until its flight has been heard of */
    double usual_age; /* of news, as it arrives */
    double worst_age; /* lately */
    float opacity;
    InputLog input;
} Rival;

void rival_start(Rival *rival, const Course *course);

/* Takes one span of a list, which arrived when the room's clock read `clock`. */
void rival_hear(Rival *rival, const Course *course, const SpanList *list, const InputSpan *span, double clock);

/* False if its run at `tick` does not have that hash. It then starts afresh, and needs its log. */
bool rival_check(Rival *rival, const Course *course, Tick tick, uint16_t hash);

/* Whether the snapshots have left a gap after `confirmed`. */
bool rival_needs_log(const Rival *rival);

/* Moves the playback on by `elapsed` ticks of a room clock that now reads `clock`, and says what came into view. */
RunEvents rival_play(Rival *rival, const Course *course, double clock, double elapsed);

/* Fills in all but the seat and the place. */
void rival_frame(const Rival *rival, const Course *course, BirdFrame *frame);

/* How it would stand at `clock` if it held its pace, for comparing birds that are known to different ticks. Pellets
 * cannot be foreseen, so they count as they are shown. */
int64_t rival_merit(const Rival *rival, const Course *course, Tick clock);
