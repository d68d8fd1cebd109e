#include "client/audio/synth.h"

#include <math.h>
#include <stdlib.h>

#include "client/audio/music_notation.h"
#include "common/base/memory.h"

enum {
    SINE_STEPS = 1024,
    TAIL_FRAMES = 2 * SYNTH_RATE, /* room for the last release and its echoes */
    BLOCK_FRAMES = 32,            /* between changes of pitch */
    FADE_FRAMES = 256,
    LONGEST_DELAY = 2048,
};

static const float TURN = 6.2831853F;
static const float HIGHEST_HZ = 12000;
static const float INAUDIBLE = 0.0003F;

typedef struct {
    float sine[SINE_STEPS + 1];
    float *mix; /* interleaved, as a recording is */
    size_t frames;
    uint32_t noise;
} Studio;

/* A note while it sounds. The last of each array is the noise's. */
typedef struct {
    float phase[INSTRUMENT_PARTIALS];
    float level[INSTRUMENT_PARTIALS + 1];
    float fall[INSTRUMENT_PARTIALS + 1]; /* what is left of the level after a frame */
    float low;                           /* the state of the noise's filter */
    float band;
    float soft;
} Voice;

static size_t frames_of(float seconds) {
    return (size_t)lroundf(seconds * SYNTH_RATE);
}

/* From 0 to 1 with no corner at either end, since a corner is heard as a click. */
static float ease(float share) {
    return share >= 1 ? 1 : share * share * (3 - 2 * share);
}

static void add_partial(const Studio *studio, Voice *voice, size_t index, float hertz, float *block) {
    if (voice->level[index] < INAUDIBLE / 10 || hertz > HIGHEST_HZ) {
        return;
    }
    const float advance = hertz * SINE_STEPS / SYNTH_RATE;
    float phase = voice->phase[index];
    float level = voice->level[index];
    for (size_t i = 0; i < BLOCK_FRAMES; i++) {
        const int whole = (int)phase;
        const float *sine = &studio->sine[whole];
        block[i] += level * (sine[0] + (sine[1] - sine[0]) * (phase - (float)whole));
        level *= voice->fall[index];
        phase += advance;
        phase -= phase >= SINE_STEPS ? SINE_STEPS : 0;
    }
    voice->phase[index] = phase;
    voice->level[index] = level;
}

/* White noise through a state-variable filter, made about as loud at any pitch. */
static void add_noise(Studio *studio, Voice *voice, float hertz, float *block) {
    float *level = &voice->level[INSTRUMENT_PARTIALS];
    const float tuning = fminf(TURN * hertz / SYNTH_RATE, 1);
    for (size_t i = 0; *level > INAUDIBLE / 10 && i < BLOCK_FRAMES; i++) {
        studio->noise = studio->noise * 1664525U + 1013904223U;
        const float white = (float)(studio->noise >> 8U) / (1U << 23U) - 1;
        voice->low += tuning * voice->band;
        voice->band += tuning * (white - voice->low - 0.5F * voice->band);
        voice->soft += fminf(2 * tuning, 0.6F) * (voice->band - voice->soft); /* takes the hiss off */
        block[i] += *level * voice->soft * 0.6F / sqrtf(tuning);
        *level *= voice->fall[INSTRUMENT_PARTIALS];
    }
}

static float hertz_at(const Note *note, int transpose, float age) {
    const float pitch = note->pitch + (note->last_pitch - note->pitch) * fminf(age / note->length, 1);
    return 440 * exp2f((pitch + (float)transpose - 69) / 12) *
           (1 + note->instrument->vibrato * sinf(age * 5.5F * TURN));
}

static void play_note(Studio *studio, const Note *note, int transpose) {
    const Instrument *instrument = note->instrument;
    Voice voice = {0};
    for (size_t i = 0; i <= INSTRUMENT_PARTIALS; i++) {
        const Partial *partial = i < INSTRUMENT_PARTIALS ? &instrument->partials[i] : &instrument->noise;
        voice.level[i] = partial->level;
        voice.fall[i] = partial->level > 0 ? expf(-1 / (partial->decay * SYNTH_RATE)) : 0;
    }
    const float left = note->level * sqrtf(1 - note->pan);
    const float right = note->level * sqrtf(1 + note->pan);
    const size_t frames = frames_of(note->length + instrument->release);
    float *out = studio->mix + SYNTH_CHANNELS * frames_of(note->start);
    for (size_t first = 0; first < frames; first += BLOCK_FRAMES) {
        float block[BLOCK_FRAMES] = {0};
        const float hertz = hertz_at(note, transpose, (float)first / SYNTH_RATE);
        for (size_t i = 0; i < INSTRUMENT_PARTIALS; i++) {
            add_partial(studio, &voice, i, hertz * instrument->partials[i].ratio, block);
        }
        add_noise(studio, &voice, hertz * instrument->noise.ratio, block);
        for (size_t at = first; at < first + BLOCK_FRAMES && at < frames; at++) {
            const float sample = block[at - first] * ease((float)at / (instrument->attack * SYNTH_RATE)) *
                                 ease((float)(frames - at) / (instrument->release * SYNTH_RATE));
            *out++ += sample * left;
            *out++ += sample * right;
        }
    }
}

/* Damped echoes of lengths that share no beat, which blur into a small room. Each ear has its own. */
static void add_room(Studio *studio, size_t channel, float amount) {
    static const size_t DELAYS[SYNTH_CHANNELS][4] = {{1009, 1327, 1601, 1949}, {1061, 1279, 1667, 1889}};
    float lines[COUNT_OF(DELAYS[0])][LONGEST_DELAY] = {0};
    float damped[COUNT_OF(lines)] = {0};
    size_t heads[COUNT_OF(lines)] = {0};
    for (size_t at = 0; at < studio->frames; at++) {
        float *sample = &studio->mix[at * SYNTH_CHANNELS + channel];
        const float dry = *sample + 1e-12F; /* keeps the echoes out of the slow, denormal numbers */
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            damped[i] += 0.45F * (lines[i][heads[i]] - damped[i]);
            lines[i][heads[i]] = dry + 0.68F * damped[i];
            heads[i] = heads[i] + 1 == DELAYS[channel][i] ? 0 : heads[i] + 1;
            *sample += (i % 2 == 0 ? amount : -amount) * damped[i] / 4;
        }
    }
}

/* What rings on past a loop's end is heard over its start, so there is no seam. */
static void wrap_tail(Studio *studio, size_t frames) {
    for (size_t i = frames * SYNTH_CHANNELS; i < studio->frames * SYNTH_CHANNELS; i++) {
        studio->mix[i % (frames * SYNTH_CHANNELS)] += studio->mix[i];
    }
    studio->frames = frames;
}

static void trim_tail(Studio *studio) {
    while (studio->frames > FADE_FRAMES && fabsf(studio->mix[(studio->frames - 1) * SYNTH_CHANNELS]) < INAUDIBLE &&
           fabsf(studio->mix[studio->frames * SYNTH_CHANNELS - 1]) < INAUDIBLE) {
        studio->frames--;
    }
    for (size_t i = 0; i < (size_t)FADE_FRAMES * SYNTH_CHANNELS; i++) {
        studio->mix[studio->frames * SYNTH_CHANNELS - 1 - i] *= (float)i / (FADE_FRAMES * SYNTH_CHANNELS);
    }
}

static void perform(Studio *studio, const Score *score, int transpose) {
    for (size_t i = 0; i <= SINE_STEPS; i++) {
        studio->sine[i] = sinf(TURN * (float)i / SINE_STEPS);
    }
    for (size_t i = 0; i < score->count; i++) {
        play_note(studio, &score->notes[i], transpose);
    }
    for (size_t channel = 0; channel < SYNTH_CHANNELS && score->room > 0; channel++) {
        add_room(studio, channel, score->room);
    }
    if (score->loop) {
        wrap_tail(studio, frames_of(score->length));
    } else {
        trim_tail(studio);
    }
}

bool synth_render(const char *score, int transpose, Recording *recording, Error *error) {
    Score *parsed = memory_new(1, sizeof *parsed);
    const bool valid = score_parse(score, parsed, error);
    if (valid) {
        Studio studio = {.frames = frames_of(parsed->length) + TAIL_FRAMES};
        studio.mix = memory_new(studio.frames * SYNTH_CHANNELS, sizeof *studio.mix);
        perform(&studio, parsed, transpose);
        *recording = (Recording){memory_new(studio.frames * SYNTH_CHANNELS, sizeof(int16_t)), studio.frames};
        for (size_t i = 0; i < studio.frames * SYNTH_CHANNELS; i++) {
            recording->samples[i] = (int16_t)lrintf(fmaxf(-1, fminf(studio.mix[i], 1)) * INT16_MAX);
        }
        free(studio.mix);
    }
    free(parsed);
    return valid;
}
