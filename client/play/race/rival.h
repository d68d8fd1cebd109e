/* One rival's flight, pieced together from snapshots and played back a little behind.
 *
 * A sighting gives the whole arc that the bird is on, back to its last flap. If the arc before meets it there, nothing
 * was missed and the path between is exact. Where it does not, or where the news has run out, the bird fades: it is
 * only ever drawn where it really was. */
#pragma once

#include "client/play/race/race_frame.h"
#include "common/wire/message.h"

enum {
    RIVAL_STRETCHES = 16,
};

/* Ticks that are known, on one arc and at one speed. */
typedef struct {
    Tick from;
    Tick to;
    Arc arc;
    Tick arc_began;
    Length arc_y;
    Length x; /* at `to` */
    Speed speed_x;
} Stretch;

typedef struct {
    bool seen;
    RunEnd end;
    bool has_score; /* otherwise it is the pipes passed */
    int32_t score;
    int32_t hundredths;
    uint32_t count;
    Stretch stretches[RIVAL_STRETCHES]; /* oldest first */

    double tick;      /* being shown */
    double delay;     /* of that, behind the room's clock */
    double usual_age; /* of the newest news */
    double worst_age; /* lately */
    float opacity;
    bool shown_crashed;
    bool shown_ended;
} Rival;

void rival_sight(Rival *rival, const Course *course, const Sighting *sighting);

/* Moves the playback on by `elapsed` ticks of a room clock that now reads `clock`, and says what came into view. */
RunEvents rival_play(Rival *rival, double clock, double elapsed);

/* Fills in all but the seat and the place. */
void rival_frame(const Rival *rival, const Course *course, BirdFrame *frame);

/* Its run as it would stand at `clock` if it held its pace, for comparing birds that are seen at different ticks. */
Run rival_projected(const Rival *rival, const Course *course, Tick clock);
