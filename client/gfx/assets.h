/* The files that the game is drawn from, and where they are found. */
#pragma once

#include "client/gfx/clips.h"
#include "common/base/os/file.h"

/* A drawing is an SVG file with a viewBox that starts at 0 0. One that code asks for has a row here; one that only
 * clips use needs none. Code counts on the order of the hedges, the emotes and the digits. */
#define NAMED_ART(X)                                   \
    X(ART_BIRD_BODY, "bird/body.svg")                  \
    X(ART_BIRD_EYE, "bird/eye.svg")                    \
    X(ART_BIRD_EYE_DEAD, "bird/eye_dead.svg")          \
    X(ART_BIRD_WING_UP, "bird/wing_up.svg")            \
    X(ART_BIRD_WING_LEVEL, "bird/wing_level.svg")      \
    X(ART_HAT_CREST, "hats/crest.svg")                 \
    X(ART_HAT_CAP, "hats/cap.svg")                     \
    X(ART_HAT_TOP_HAT, "hats/top_hat.svg")             \
    X(ART_HAT_PARTY, "hats/party.svg")                 \
    X(ART_HAT_VIKING, "hats/viking.svg")               \
    X(ART_HAT_BOBBLE, "hats/bobble.svg")               \
    X(ART_HAT_WIZARD, "hats/wizard.svg")               \
    X(ART_HAT_DAISY, "hats/daisy.svg")                 \
    X(ART_HAT_AVIATOR, "hats/aviator.svg")             \
    X(ART_HAT_CHEF, "hats/chef.svg")                   \
    X(ART_HAT_EXPLORER, "hats/explorer.svg")           \
    X(ART_HAT_PIRATE, "hats/pirate.svg")               \
    X(ART_HAT_HALO, "hats/halo.svg")                   \
    X(ART_HAT_LAUREL, "hats/laurel.svg")               \
    X(ART_TRAIL_SPARKS, "trails/sparks.svg")           \
    X(ART_TRAIL_LEAVES, "trails/leaves.svg")           \
    X(ART_TRAIL_STARS, "trails/stars.svg")             \
    X(ART_TRAIL_HEARTS, "trails/hearts.svg")           \
    X(ART_TRAIL_BUBBLES, "trails/bubbles.svg")         \
    X(ART_TRAIL_RAINBOWS, "trails/rainbows.svg")       \
    X(ART_MEDAL, "awards/medal.svg")                   \
    X(ART_TIER, "awards/tier.svg")                     \
    X(ART_EGG, "awards/egg.svg")                       \
    X(ART_PIPE, "world/pipe.svg")                      \
    X(ART_PIPE_CAP, "world/pipe_cap.svg")              \
    X(ART_SKY, "world/sky.svg")                        \
    X(ART_SUN, "world/sun.svg")                        \
    X(ART_CLOUD, "world/cloud.svg")                    \
    X(ART_HILLS, "world/hills.svg")                    \
    X(ART_TOWN, "world/town.svg")                      \
    X(ART_BUSHES, "world/bushes.svg")                  \
    X(ART_GROUND, "world/ground.svg")                  \
    X(ART_THORNS, "world/thorns.svg")                  \
    X(ART_SKY_DUSK, "world/sky_dusk.svg")              \
    X(ART_SKY_NIGHT, "world/sky_night.svg")            \
    X(ART_MOON, "world/moon.svg")                      \
    X(ART_TOWN_LIGHTS, "world/town_lights.svg")        \
    X(ART_MEADOW, "world/meadow.svg")                  \
    X(ART_SKY_CAVE, "world/sky_cave.svg")              \
    X(ART_CAVE_ROOF, "world/cave_roof.svg")            \
    X(ART_CAVE_FLOOR, "world/cave_floor.svg")          \
    X(ART_CAVE_ROCKS, "world/cave_rocks.svg")          \
    X(ART_GROUND_CAVE, "world/ground_cave.svg")        \
    X(ART_SKY_SNOW, "world/sky_snow.svg")              \
    X(ART_PEAKS, "world/peaks.svg")                    \
    X(ART_PINES, "world/pines.svg")                    \
    X(ART_DRIFTS, "world/drifts.svg")                  \
    X(ART_GROUND_SNOW, "world/ground_snow.svg")        \
    X(ART_MIST, "world/mist.svg")                      \
    X(ART_STAIRS, "wild/stairs.svg")                   \
    X(ART_STAIRS_CAP, "wild/stairs_cap.svg")           \
    X(ART_SLALOM, "wild/slalom.svg")                   \
    X(ART_SLALOM_CAP, "wild/slalom_cap.svg")           \
    X(ART_TUNNEL, "wild/tunnel.svg")                   \
    X(ART_TUNNEL_CAP, "wild/tunnel_cap.svg")           \
    X(ART_TUNNEL_BACK, "wild/tunnel_back.svg")         \
    X(ART_LANTERN, "wild/lantern.svg")                 \
    X(ART_GATE, "wild/gate.svg")                       \
    X(ART_GATE_CAP, "wild/gate_cap.svg")               \
    X(ART_JAWS, "wild/jaws.svg")                       \
    X(ART_JAW_LOWER, "wild/jaw_lower.svg")             \
    X(ART_JAW_UPPER, "wild/jaw_upper.svg")             \
    X(ART_FORK, "wild/fork.svg")                       \
    X(ART_FORK_CAP, "wild/fork_cap.svg")               \
    X(ART_UPDRAFT, "wild/updraft.svg")                 \
    X(ART_UPDRAFT_CAP, "wild/updraft_cap.svg")         \
    X(ART_DOWNDRAFT, "wild/downdraft.svg")             \
    X(ART_DOWNDRAFT_CAP, "wild/downdraft_cap.svg")     \
    X(ART_TAILWIND, "wild/tailwind.svg")               \
    X(ART_TAILWIND_CAP, "wild/tailwind_cap.svg")       \
    X(ART_LEAF, "wild/leaf.svg")                       \
    X(ART_SIGN_STAIRS, "wild/sign_stairs.svg")         \
    X(ART_SIGN_SLALOM, "wild/sign_slalom.svg")         \
    X(ART_SIGN_TUNNEL, "wild/sign_tunnel.svg")         \
    X(ART_SIGN_GATES, "wild/sign_gates.svg")           \
    X(ART_SIGN_JAWS, "wild/sign_jaws.svg")             \
    X(ART_SIGN_FORK, "wild/sign_fork.svg")             \
    X(ART_SIGN_UPDRAFT, "wild/sign_updraft.svg")       \
    X(ART_SIGN_DOWNDRAFT, "wild/sign_downdraft.svg")   \
    X(ART_SIGN_TAILWIND, "wild/sign_tailwind.svg")     \
    X(ART_FEATHER, "effects/feather.svg")              \
    X(ART_PUFF, "effects/puff.svg")                    \
    X(ART_SPARK, "effects/spark.svg")                  \
    X(ART_BURST, "effects/burst.svg")                  \
    X(ART_FALL, "marks/fall.svg")                      \
    X(ART_FLAG, "marks/flag.svg")                      \
    X(ART_YOU, "marks/you.svg")                        \
    X(ART_PAUSE, "marks/pause.svg")                    \
    X(ART_LEAVE, "marks/leave.svg")                    \
    X(ART_TAP, "marks/tap.svg")                        \
    X(ART_GO, "digits/go.svg")                         \
    X(ART_DISC, "marks/disc.svg")                      \
    X(ART_TICK, "marks/tick.svg")                      \
    X(ART_CROWN, "marks/crown.svg")                    \
    X(ART_ARROW, "marks/arrow.svg")                    \
    X(ART_PIP, "marks/pip.svg")                        \
    X(ART_STAR, "marks/star.svg")                      \
    X(ART_RESTART, "marks/restart.svg")                \
    X(ART_GHOST_ICON, "ghost/icon.svg")                \
    X(ART_RING_BACK, "sprint/ring_back.svg")           \
    X(ART_RING_FRONT, "sprint/ring_front.svg")         \
    X(ART_RING_TAKEN, "sprint/ring_taken.svg")         \
    X(ART_RING_MISSED, "sprint/ring_missed.svg")       \
    X(ART_CHEQUER, "sprint/chequer.svg")               \
    X(ART_FINISH, "sprint/finish.svg")                 \
    X(ART_CHEVRON, "sprint/chevron.svg")               \
    X(ART_PELLET, "feast/pellet.svg")                  \
    X(ART_HEDGE_POST_EDGE, "maze/post_edge.svg")       \
    X(ART_HEDGE_POST_SIDE, "maze/post_side.svg")       \
    X(ART_HEDGE_POST_TOP, "maze/post_top.svg")         \
    X(ART_HEDGE_ROW_EDGE, "maze/row_edge.svg")         \
    X(ART_HEDGE_ROW_SIDE, "maze/row_side.svg")         \
    X(ART_HEDGE_ROW_TOP, "maze/row_top.svg")           \
    X(ART_HEDGE_COLUMN_EDGE, "maze/column_edge.svg")   \
    X(ART_HEDGE_COLUMN_SIDE, "maze/column_side.svg")   \
    X(ART_HEDGE_COLUMN_TOP, "maze/column_top.svg")     \
    X(ART_BLOSSOM, "maze/blossom.svg")                 \
    X(ART_MAZE_PELLET, "maze/pellet.svg")              \
    X(ART_LAWN, "maze/lawn.svg")                       \
    X(ART_PAVING, "maze/paving.svg")                   \
    X(ART_PEN, "maze/pen.svg")                         \
    X(ART_PEN_GATE, "maze/gate.svg")                   \
    X(ART_POINTER, "maze/pointer.svg")                 \
    X(ART_SWIPE, "marks/swipe.svg")                    \
    X(ART_EMOTE_HELLO, "ui/emote_hello.svg")           \
    X(ART_EMOTE_WELL_FLOWN, "ui/emote_well_flown.svg") \
    X(ART_EMOTE_LAUGH, "ui/emote_laugh.svg")           \
    X(ART_EMOTE_OOPS, "ui/emote_oops.svg")             \
    X(ART_EMOTE_HURRY, "ui/emote_hurry.svg")           \
    X(ART_EMOTE_LOVE, "ui/emote_love.svg")             \
    X(ART_LOGO, "ui/logo.svg")                         \
    X(ART_ICON_PLAY, "ui/play.svg")                    \
    X(ART_ICON_FRIENDS, "ui/friends.svg")              \
    X(ART_ICON_JOIN, "ui/join.svg")                    \
    X(ART_ICON_HOST, "ui/host.svg")                    \
    X(ART_ICON_SOLO, "ui/solo.svg")                    \
    X(ART_ICON_PRACTICE, "ui/practice.svg")            \
    X(ART_ICON_TROPHY, "ui/trophy.svg")                \
    X(ART_ICON_SETTINGS, "ui/settings.svg")            \
    X(ART_ICON_QUIT, "ui/quit.svg")                    \
    X(ART_ICON_SERVER, "ui/server.svg")                \
    X(ART_ICON_WATCH, "ui/watch.svg")                  \
    X(ART_ICON_GHOST, "ui/ghost.svg")                  \
    X(ART_ICON_CARD, "ui/card.svg")                    \
    X(ART_ICON_KEY, "ui/key.svg")                      \
    X(ART_ICON_FILM, "ui/film.svg")                    \
    X(ART_ICON_PENCIL, "ui/pencil.svg")                \
    X(ART_ICON_DICE, "ui/dice.svg")                    \
    X(ART_ICON_COPY, "ui/copy.svg")                    \
    X(ART_ICON_LOCKED, "ui/locked.svg")                \
    X(ART_ICON_UNLOCKED, "ui/unlocked.svg")            \
    X(ART_ICON_CROSS, "ui/cross.svg")                  \
    X(ART_ICON_ROBOT, "ui/robot.svg")                  \
    X(ART_ICON_FLAG, "ui/flag.svg")                    \
    X(ART_ICON_AGAIN, "ui/again.svg")                  \
    X(ART_ICON_BACK, "ui/back.svg")                    \
    X(ART_ICON_SPEECH, "ui/speech.svg")                \
    X(ART_ICON_MUTED, "ui/muted.svg")                  \
    X(ART_ICON_WARNING, "ui/warning.svg")              \
    X(ART_ICON_SURVIVAL, "ui/survival.svg")            \
    X(ART_ICON_SPRINT, "ui/sprint.svg")                \
    X(ART_ICON_FEAST, "ui/feast.svg")                  \
    X(ART_ICON_DAILY, "ui/daily.svg")                  \
    X(ART_ICON_MAZE, "ui/maze.svg")                    \
    X(ART_DIGIT_0, "digits/0.svg")                     \
    X(ART_DIGIT_1, "digits/1.svg")                     \
    X(ART_DIGIT_2, "digits/2.svg")                     \
    X(ART_DIGIT_3, "digits/3.svg")                     \
    X(ART_DIGIT_4, "digits/4.svg")                     \
    X(ART_DIGIT_5, "digits/5.svg")                     \
    X(ART_DIGIT_6, "digits/6.svg")                     \
    X(ART_DIGIT_7, "digits/7.svg")                     \
    X(ART_DIGIT_8, "digits/8.svg")                     \
    X(ART_DIGIT_9, "digits/9.svg")

#define AS_ART_ID(id, file) id,
typedef enum {
    ART_NONE,
    NAMED_ART(AS_ART_ID) ART_COUNT,
    ART_OF_CLIPS = ART_COUNT, /* and one for each further drawing that the clips name */
    ART_LIMIT = ART_OF_CLIPS + MAX_CLIP_DRAWINGS,
} ArtId;

/* Light, main and dark: the colours that a palette replaces. */
extern const char *const PLUMAGE_KEYS[3];

typedef struct {
    char *shapes; /* what stood between the file's svg tags */
    float width;
    float height;
    bool has_plumage; /* a palette changes it */
} Art;

typedef struct {
    Path folder;
    Art art[ART_LIMIT];
    Clips clips;
} Assets;

/* Looks in ../share/flaprace and ./assets beside the program, then in the tree that it was built from. */
bool assets_load(Assets *assets, Error *error);
void assets_free(Assets *assets);
