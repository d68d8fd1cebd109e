/* The files that the game is drawn from, and where they are found. */
#pragma once

#include "client/gfx/clips.h"
#include "common/base/os/file.h"

/* A drawing is an SVG file with a viewBox that starts at 0 0. One that code asks for has a name here and a row in
 * assets.c; one that only clips use needs neither. */
typedef enum {
    ART_NONE,
    ART_BIRD_BODY,
    ART_BIRD_EYE,
    ART_BIRD_EYE_DEAD,
    ART_BIRD_WING_UP,
    ART_BIRD_WING_LEVEL,
    ART_BIRD_WING_DOWN,
    ART_HAT_CREST,
    ART_HAT_CAP,
    ART_HAT_TOP_HAT,
    ART_HAT_PARTY,
    ART_HAT_VIKING,
    ART_HAT_BOBBLE,
    ART_HAT_WIZARD,
    ART_HAT_DAISY,
    ART_PIPE,
    ART_PIPE_CAP,
    ART_SKY,
    ART_SUN,
    ART_CLOUD,
    ART_HILLS,
    ART_TOWN,
    ART_BUSHES,
    ART_GROUND,
    ART_THORNS,
    ART_SKY_DUSK,
    ART_SKY_NIGHT,
    ART_MOON,
    ART_TOWN_LIGHTS,
    ART_FEATHER,
    ART_PUFF,
    ART_SPARK,
    ART_BURST,
    ART_FALL,
    ART_FLAG,
    ART_YOU,
    ART_PAUSE,
    ART_LEAVE,
    ART_TAP,
    ART_GO,
    ART_DISC,
    ART_TICK,
    ART_CROWN,
    ART_ARROW,
    ART_PIP,
    ART_STAR,
    ART_RESTART,
    ART_GHOST_ICON,
    ART_RING_BACK,
    ART_RING_FRONT,
    ART_RING_TAKEN,
    ART_RING_MISSED,
    ART_CHEQUER,
    ART_FINISH,
    ART_CHEVRON,
    ART_PELLET,
    ART_HEDGE_POST_EDGE,
    ART_HEDGE_POST_SIDE,
    ART_HEDGE_POST_TOP,
    ART_HEDGE_ROW_EDGE,
    ART_HEDGE_ROW_SIDE,
    ART_HEDGE_ROW_TOP,
    ART_HEDGE_COLUMN_EDGE,
    ART_HEDGE_COLUMN_SIDE,
    ART_HEDGE_COLUMN_TOP,
    ART_BLOSSOM,
    ART_TUFT,
    ART_PEN,
    ART_PEN_GATE,
    ART_POINTER,
    ART_SWIPE,
    ART_EMOTE_HELLO, /* the emotes, in the order of their numbers */
    ART_EMOTE_WELL_FLOWN,
    ART_EMOTE_LAUGH,
    ART_EMOTE_OOPS,
    ART_EMOTE_HURRY,
    ART_EMOTE_LOVE,
    ART_LOGO,
    ART_ICON_PLAY,
    ART_ICON_FRIENDS,
    ART_ICON_JOIN,
    ART_ICON_HOST,
    ART_ICON_SOLO,
    ART_ICON_PRACTICE,
    ART_ICON_TROPHY,
    ART_ICON_SETTINGS,
    ART_ICON_QUIT,
    ART_ICON_SERVER,
    ART_ICON_WATCH,
    ART_ICON_GHOST,
    ART_ICON_CARD,
    ART_ICON_KEY,
    ART_ICON_FILM,
    ART_ICON_PENCIL,
    ART_ICON_DICE,
    ART_ICON_COPY,
    ART_ICON_LOCKED,
    ART_ICON_UNLOCKED,
    ART_ICON_CROSS,
    ART_ICON_ROBOT,
    ART_ICON_FLAG,
    ART_ICON_AGAIN,
    ART_ICON_BACK,
    ART_ICON_SPEECH,
    ART_ICON_MUTED,
    ART_ICON_WARNING,
    ART_ICON_SURVIVAL,
    ART_ICON_SPRINT,
    ART_ICON_FEAST,
    ART_ICON_DAILY,
    ART_ICON_MAZE,
    ART_DIGIT_0, /* and the other nine */
    ART_COUNT = ART_DIGIT_0 + 10,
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
