/* The rule sets, as data. A released row never changes, since stored runs depend on it: new physics is a new row
 * with the next version. */
#pragma once

#include "common/sim/units.h"

/* These numbers are in replays, the database and the protocol. */
typedef enum {
    RULES_CLASSIC = 0,
    RULES_CRUISE = 1,
    RULES_WILD = 2,
    RULES_COUNT,
} RulesId;

typedef struct {
    Tick lap_ticks; /* or as near under it as whole pipes come */
    int32_t pellets_per_pipe;
    int32_t power_pellets;
    Tick freeze_ticks;
    bool missed_pellets_move; /* to the end of the trail, rather than waiting for the next lap */
} FeastRules;

typedef struct {
    RulesId id;
    uint32_t version;
    const char *name; /* as typed and stored */
    const char *title;

    Speed flap_speed;
    Speed gravity; /* per tick */
    Speed max_fall;
    Speed forward_speed;

    Length start_y;
    Length ground;
    Length top;
    bool top_crashes; /* otherwise it only stops the climb */

    Length first_pipe_x;
    Length pipe_spacing;
    Length pipe_width;
    Length gap;
    Length narrowest_gap;
    Length lowest_centre;
    Length highest_centre;

    Length bird_width;
    Length bird_height;

    Speed maze_speed; /* a multiple of 7, for the spooks' four sevenths of it */
    bool spooks_hunt; /* in a maze, by turns with patrolling */

    bool set_pieces; /* its courses are strung from them */
    FeastRules feast;
} Rules;

/* NULL if this build does not know that rule set or version. */
const Rules *rules_find(uint32_t id, uint32_t version);

/* The version that new races use. */
const Rules *rules_latest(RulesId id);
