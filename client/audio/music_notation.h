/* The text of a score, read into notes for the synthesiser. */
#pragma once

#include "common/base/error.h"

enum {
    SCORE_MAX_NOTES = 2048,
    SCORE_MAX_SECONDS = 120,
    INSTRUMENT_PARTIALS = 4,
};

typedef struct {
    float ratio; /* to the note's frequency */
    float level;
    float decay; /* seconds to fall to 1/e */
} Partial;

typedef struct {
    const char *name;
    float attack;  /* seconds */
    float release; /* seconds, after the note's end */
    float vibrato; /* as a share of the frequency */
    Partial noise; /* a band of it, around its ratio */
    Partial partials[INSTRUMENT_PARTIALS];
} Instrument;

typedef struct {
    const Instrument *instrument;
    float start; /* seconds */
    float length;
    float pitch; /* in semitones, with middle C at 60 */
    float last_pitch;
    float level;
    float pan; /* from -1, left, to 1 */
} Note;

typedef struct {
    float length; /* of its longest part, in seconds */
    float room;   /* how much reverberation */
    bool loop;
    size_t count;
    Note notes[SCORE_MAX_NOTES];
} Score;

/* `score` starts zeroed. */
bool score_parse(const char *text, Score *score, Error *error);
