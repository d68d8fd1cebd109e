/* The synthesiser, and the levels of every sound that it makes for the game. */
#include "tests/support/test.h"

#include <math.h>
#include <stdlib.h>

#include "client/audio/sound_bank.h"
#include "client/gfx/assets.h"
#include "common/base/memory.h"

static Recording bank[SOUND_COUNT];

static void render(int id) {
    Assets assets;
    Error error;
    REQUIRE(assets_load(&assets, &error));
    assets_free(&assets);
    REQUIRE(sound_bank_render(assets.folder.text, (SoundId)id, &bank[id], &error));
}

static const Recording *sound(int id) {
    if (bank[id].samples == NULL) {
        render(id);
    }
    return &bank[id];
}

static int left(const Recording *recording, size_t frame) {
    return recording->samples[frame % recording->frames * SYNTH_CHANNELS];
}

static double decibels(double amplitude) {
    return 20 * log10(amplitude / INT16_MAX);
}

/* Of the sounds, started together. */
static double peak(const int *ids, size_t count) {
    int most = 0;
    for (size_t at = 0; at < sound(ids[0])->frames * SYNTH_CHANNELS; at++) {
        int sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += at < sound(ids[i])->frames * SYNTH_CHANNELS ? sound(ids[i])->samples[at] : 0;
        }
        most = abs(sum) > most ? abs(sum) : most;
    }
    return most;
}

/* The sharpest bend in the wave over a stretch. A click is a bend far sharper than the music's own. */
static int sharpest_bend(const Recording *recording, size_t from, size_t to) {
    int most = 0;
    for (size_t at = from; at < to; at++) {
        const int bend = abs(left(recording, at) - 2 * left(recording, at + 1) + left(recording, at + 2));
        most = bend > most ? bend : most;
    }
    return most;
}

TEST(every_sound_is_audible_and_leaves_headroom) {
    for (int id = SOUND_NONE + 1; id < SOUND_COUNT; id++) {
        assert_between(decibels(peak(&id, 1)), -30, -8);
    }
}

TEST(every_effect_starts_and_ends_in_silence) {
    for (int id = SOUND_NONE + 1; id < SOUND_MUSIC; id++) {
        assert_between(left(sound(id), 0), -1, 1);
        assert_between(left(sound(id), 1), -8, 8);
        assert_between(left(sound(id), sound(id)->frames - 1), -1, 1);
    }
}

TEST(the_busiest_moments_do_not_clip_over_the_loudest_music) {
    static const int MOMENTS[][4] = {
        {SOUND_CRASH, SOUND_TENTH_POINT, SOUND_FLAP, SOUND_RIVAL_CRASH},
        {SOUND_VICTORY, SOUND_BEST, SOUND_LANDING, SOUND_EMOTE},
        {SOUND_PICKUP + PICKUP_POWER, SOUND_PICKUP + PICKUP_SPOOK, SOUND_POINT, SOUND_FLAP},
    };
    const double music = peak(&(int){SOUND_MUSIC}, 1);
    for (size_t i = 0; i < COUNT_OF(MOMENTS); i++) {
        assert_between(peak(MOMENTS[i], COUNT_OF(MOMENTS[i])) + music, 0, INT16_MAX);
    }
}

TEST(the_music_is_sixteen_whole_bars_and_has_no_seam) {
    const Recording *music = sound(SOUND_MUSIC);
    assert_between((double)music->frames / SYNTH_RATE, 38.399, 38.401);
    const int at_seam = sharpest_bend(music, music->frames - 2, music->frames);
    assert_between(at_seam, 0, sharpest_bend(music, music->frames - 500, music->frames - 2) + 2);
}

TEST(a_note_has_its_written_pitch) {
    for (int octave = 0; octave < 2; octave++) {
        Recording note;
        Error error;
        REQUIRE(synth_render("step 1 part bass 0.9 0 A4 # concert pitch", 12 * octave, &note, &error));
        int cycles = 0;
        for (size_t at = 0; at < SYNTH_RATE; at++) {
            cycles += left(&note, at) < 0 && left(&note, at + 1) >= 0 ? 1 : 0;
        }
        assert_between(cycles, 440 * (octave + 1) - 1, 440 * (octave + 1) + 1);
        free(note.samples);
    }
}

TEST(a_bad_score_is_refused_with_its_cause) {
    static const char *const CASES[][2] = {
        {"", "no notes"},
        {"C4", "before any step or part"},
        {"step 0", "from 0.01 to 10"},
        {"part kazoo 1 0", "no instrument \"kazoo\""},
        {"step 1 part bell 1 0 C4+H4", "\"C4+H4\" is not a note"},
        {"step 1 part bell 1 0 C4>", "is not a note"},
        {"step 10 part bell 1 0 C4 - - - - - - - - - - - -", "longer than 120 seconds"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Recording recording;
        Error error;
        assert_false(synth_render(CASES[i][0], 0, &recording, &error));
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(of_a_rival_only_the_crash_is_heard) {
    assert_int_equal(sound_bank_choose(&(Announcement){.kind = ANNOUNCE_FLAP, .own = true}, 0), SOUND_FLAP);
    assert_int_equal(sound_bank_choose(&(Announcement){.kind = ANNOUNCE_FLAP}, 0), SOUND_NONE);
    assert_int_equal(sound_bank_choose(&(Announcement){.kind = ANNOUNCE_SCORE, .value = 3}, 0), SOUND_NONE);
    assert_int_equal(sound_bank_choose(&(Announcement){.kind = ANNOUNCE_CRASH}, 0), SOUND_RIVAL_CRASH);
}

RUN_TESTS(CASE(every_sound_is_audible_and_leaves_headroom), CASE(every_effect_starts_and_ends_in_silence),
          CASE(the_busiest_moments_do_not_clip_over_the_loudest_music),
          CASE(the_music_is_sixteen_whole_bars_and_has_no_seam), CASE(a_note_has_its_written_pitch),
          CASE(a_bad_score_is_refused_with_its_cause), CASE(of_a_rival_only_the_crash_is_heard))
