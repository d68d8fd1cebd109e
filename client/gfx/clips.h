/* Animation as data: the clips of assets/clips.txt, and the one function that picks among them. */
#pragma once

#include "client/gfx/layout.h"
#include "common/base/error.h"

enum {
    MAX_CLIPS = 128,
    MAX_CLIP_KEYS = 16,
    MAX_CLIP_DRAWINGS = 96,
    FRAME_DRAWINGS = 3,
    CLIP_WORD_CAPACITY = 64,
};

/* Each layer picks its clip without regard to the others. */
typedef enum {
    LAYER_FRAMES,
    LAYER_TILT,
    LAYER_OFFSET,
    LAYER_COUNT,
} ClipLayer;

typedef struct {
    uint32_t drawing_count; /* of a frame */
    uint32_t drawings[FRAME_DRAWINGS];
    Point value; /* an offset, or a tilt in x */
} ClipKey;

typedef struct {
    ClipLayer layer;
    char name[CLIP_WORD_CAPACITY];
    bool loops; /* otherwise it rests on its last key */
    uint32_t key_ms;
    uint32_t key_count;
    ClipKey keys[MAX_CLIP_KEYS];
} Clip;

typedef struct {
    uint32_t count;
    Clip clips[MAX_CLIPS];
    uint32_t drawing_count;
    char drawings[MAX_CLIP_DRAWINGS][CLIP_WORD_CAPACITY]; /* files under assets, less their ".svg" */
} Clips;

/* What someone is doing. Any part but the actor may be NULL. */
typedef struct {
    const char *actor;
    const char *status;
    const char *action;
    const char *direction;
} Act;

bool clips_parse(Clips *clips, const char *text, Error *error);

/* The clip named actor.status.action.direction, or else by the longest start of that name. NULL if there is none. */
const Clip *clips_pick(const Clips *clips, ClipLayer layer, Act act);

/* The key that is showing `seconds` into the clip, with its value blended toward the next. Zeroed for a NULL clip. */
ClipKey clip_sample(const Clip *clip, float seconds);
