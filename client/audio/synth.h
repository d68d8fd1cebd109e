/* A small synthesiser, which turns a score into samples. docs/sound.md describes how scores are written. */
#pragma once

#include "common/base/error.h"

enum {
    SYNTH_RATE = 44100,
    SYNTH_CHANNELS = 2,
};

typedef struct {
    int16_t *samples; /* left, right, left...; release them with free() */
    size_t frames;
} Recording;

/* The same score always gives the same samples. `transpose` is in semitones. */
bool synth_render(const char *score, int transpose, Recording *recording, Error *error);
