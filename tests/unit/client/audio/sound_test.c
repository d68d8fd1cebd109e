/* Sound through the real mixer. SDL's "disk" device writes to a file, and is missing while that file's folder is. */
#include "client/audio/sound.h"

#include <SDL.h>
#include <stdlib.h>

#include "client/audio/synth.h"
#include "client/gfx/assets.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

typedef struct {
    Announcer announcer;
    Sound *sound;
    SoundLevels levels;
    Path folder;
    Path file;
} Rig;

typedef struct {
    size_t frames;
    int peak;
} Heard;

static void rig_open(Rig *rig, const Bench *bench, SoundLevels levels) {
    *rig = (Rig){.levels = levels, .folder = bench_path(bench, "card"), .file = bench_path(bench, "card/out.raw")};
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", rig->file.text, 1);
    REQUIRE(SDL_Init(SDL_INIT_EVENTS) == 0);
    Assets assets;
    Error error;
    REQUIRE(assets_load(&assets, &error));
    assets_free(&assets);
    rig->sound = sound_create(assets.folder.text, &rig->announcer);
}

static void rig_close(Rig *rig) {
    sound_destroy(rig->sound);
    SDL_Quit();
}

static void plug_in(const Rig *rig) {
    Error error;
    REQUIRE(folder_create(rig->folder.text, &error));
}

static Heard listen_to(const Rig *rig) {
    size_t size = 0;
    Error error;
    int16_t *samples = file_read(rig->file.text, 64 << 20, &size, &error);
    Heard heard = {0};
    for (size_t i = 0; samples != NULL && i < size / sizeof *samples; i++) {
        heard = (Heard){i / SYNTH_CHANNELS, SDL_max(heard.peak, abs(samples[i]))};
    }
    free(samples);
    return heard;
}

/* Announces again and again, until the device has played `frames`, with a peak of at least `peak`. */
static Heard play_until(Rig *rig, AnnouncementKind kind, size_t frames, int peak) {
    for (const Micros deadline = clock_now() + SECONDS(60);; SDL_Delay(10)) {
        sound_update(rig->sound, rig->levels, clock_now());
        announce(&rig->announcer, (Announcement){.kind = kind, .own = true});
        const Heard heard = listen_to(rig);
        if (heard.frames >= frames && heard.peak >= peak) {
            return heard;
        }
        REQUIRE(clock_now() < deadline);
    }
}

TEST(it_starts_with_no_device_and_picks_one_up_later) {
    Rig rig;
    rig_open(&rig, *state, (SoundLevels){.effects = 100});
    for (int frame = 0; frame < 10; frame++, SDL_Delay(10)) {
        assert_int_equal(play_until(&rig, ANNOUNCE_FLAP, 0, 0).frames, 0);
        assert_false(sound_has_device(rig.sound));
    }
    plug_in(&rig);
    play_until(&rig, ANNOUNCE_FLAP, 1, 1000);
    assert_true(sound_has_device(rig.sound));
    rig_close(&rig);
}

TEST(the_music_comes_back_on_a_device_that_replaces_a_lost_one) {
    Rig rig;
    rig_open(&rig, *state, (SoundLevels){.music = 100});
    plug_in(&rig);
    play_until(&rig, ANNOUNCE_SCENE, 1, 1000);
    folder_remove(rig.folder.text);
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = 2}});
    plug_in(&rig);
    play_until(&rig, ANNOUNCE_SCENE, 1, 1000);
    rig_close(&rig);
}

TEST(muted_emotes_and_a_volume_of_zero_are_silent) {
    Rig rig;
    rig_open(&rig, *state, (SoundLevels){.effects = 100, .mute_emotes = true});
    plug_in(&rig);
    assert_int_equal(play_until(&rig, ANNOUNCE_EMOTE, SYNTH_RATE / 2, 0).peak, 0);
    rig.levels = (SoundLevels){0};
    assert_int_equal(play_until(&rig, ANNOUNCE_EMOTE, SYNTH_RATE, 0).peak, 0);
    rig.levels.effects = 100;
    play_until(&rig, ANNOUNCE_EMOTE, 1, 1000);
    rig_close(&rig);
}

RUN_TESTS(BENCH_CASE(it_starts_with_no_device_and_picks_one_up_later),
          BENCH_CASE(the_music_comes_back_on_a_device_that_replaces_a_lost_one),
          BENCH_CASE(muted_emotes_and_a_volume_of_zero_are_silent))
