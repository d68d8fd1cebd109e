/* SDL's mixer. A thread makes the sounds and looks for a device until it finds one, and again if that is unplugged. */
#include "client/audio/speaker.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/thread.h"
#include "common/base/text/text.h"

#define FIRST_RETRY MILLISECONDS(250)
#define LONGEST_RETRY SECONDS(4)

enum {
    MUSIC_CHANNEL = 0,
    MIXER_CHANNELS = 16,
    BUFFER_FRAMES = 512, /* 12 ms */
};

struct Speaker {
    Path assets;
    Thread *keeper;
    atomic_bool stopping;
    atomic_bool lost;
    /* The keeper fills in a sound's chunk, and only then counts it as made. */
    atomic_int made;
    Mix_Chunk chunks[SOUND_COUNT];
    Monitor *monitor; /* held by the game while it calls the mixer */
    bool open;
};

static void make_next(Speaker *speaker) {
    const int id = speaker->made;
    Recording recording;
    Error error;
    if (sound_bank_render(speaker->assets.text, (SoundId)id, &recording, &error)) {
        speaker->chunks[id] = (Mix_Chunk){.abuf = (Uint8 *)recording.samples,
                                          .alen = (Uint32)(recording.frames * SYNTH_CHANNELS * sizeof(int16_t)),
                                          .volume = MIX_MAX_VOLUME};
    } else {
        fprintf(stderr, "flaprace: %s\n", error.text);
    }
    speaker->made++;
}

/* SDL is started afresh for each try, since a sound server may have come up since the last. */
static bool open_device(void) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return false;
    }
    if (SDL_GetNumAudioDevices(0) == 0 ||
        Mix_OpenAudioDevice(SYNTH_RATE, AUDIO_S16SYS, SYNTH_CHANNELS, BUFFER_FRAMES, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    Mix_AllocateChannels(MIXER_CHANNELS);
    Mix_ReserveChannels(MUSIC_CHANNEL + 1);
    return true;
}

static void set_open(Speaker *speaker, bool open) {
    monitor_lock(speaker->monitor);
    speaker->open = open;
    monitor_unlock(speaker->monitor);
}

static void close_device(Speaker *speaker) {
    if (speaker->open) {
        set_open(speaker, false);
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

static void rest(Speaker *speaker, Micros span) {
    monitor_lock(speaker->monitor);
    if (!speaker->stopping) {
        monitor_wait(speaker->monitor, span);
    }
    monitor_unlock(speaker->monitor);
}

static void keep(void *context) {
    Speaker *speaker = context;
    for (Micros retry = FIRST_RETRY; !speaker->stopping;) {
        if (atomic_exchange(&speaker->lost, false)) {
            close_device(speaker);
        }
        if (!speaker->open) {
            set_open(speaker, open_device());
        }
        if (speaker->open && speaker->made < SOUND_COUNT) {
            make_next(speaker);
        } else {
            retry = speaker->open ? FIRST_RETRY : SDL_min(2 * retry, LONGEST_RETRY);
            rest(speaker, retry);
        }
    }
    close_device(speaker);
    SDL_TLSCleanup(); /* SDL does this itself only for threads that it started */
}

/* Called on any thread. Only a device that is open has a number. */
static int watch_devices(void *context, SDL_Event *event) {
    if (event->type == SDL_AUDIODEVICEREMOVED && event->adevice.iscapture == 0 && event->adevice.which != 0) {
        ((Speaker *)context)->lost = true;
    }
    return 1;
}

static bool can_play(const Speaker *speaker, SoundId id) {
    return speaker->open && (int)id < speaker->made && speaker->chunks[id].abuf != NULL;
}

Speaker *speaker_open(const char *assets) {
    Speaker *speaker = memory_new(1, sizeof *speaker);
    text_copy(speaker->assets.text, sizeof speaker->assets.text, assets);
    speaker->made = SOUND_NONE + 1;
    speaker->monitor = monitor_create();
    SDL_AddEventWatch(watch_devices, speaker);
    speaker->keeper = thread_start(keep, speaker);
    return speaker;
}

void speaker_close(Speaker *speaker) {
    monitor_lock(speaker->monitor);
    speaker->stopping = true;
    monitor_notify(speaker->monitor);
    monitor_unlock(speaker->monitor);
    thread_join(speaker->keeper);
    SDL_DelEventWatch(watch_devices, speaker);
    monitor_destroy(speaker->monitor);
    for (size_t i = 0; i < SOUND_COUNT; i++) {
        free(speaker->chunks[i].abuf);
    }
    free(speaker);
}

bool speaker_has_device(Speaker *speaker) {
    monitor_lock(speaker->monitor);
    const bool open = speaker->open;
    monitor_unlock(speaker->monitor);
    return open;
}

void speaker_play(Speaker *speaker, SoundId id, float volume) {
    monitor_lock(speaker->monitor);
    if (can_play(speaker, id)) {
        Mix_VolumeChunk(&speaker->chunks[id], (int)(volume * MIX_MAX_VOLUME));
        Mix_PlayChannel(-1, &speaker->chunks[id], 0);
    }
    monitor_unlock(speaker->monitor);
}

bool speaker_loop_music(Speaker *speaker, float volume) {
    monitor_lock(speaker->monitor);
    const bool playable = can_play(speaker, SOUND_MUSIC);
    if (playable) {
        Mix_Volume(MUSIC_CHANNEL, (int)(volume * MIX_MAX_VOLUME));
        if (Mix_Playing(MUSIC_CHANNEL) == 0) {
            Mix_PlayChannel(MUSIC_CHANNEL, &speaker->chunks[SOUND_MUSIC], -1);
        }
    }
    monitor_unlock(speaker->monitor);
    return playable;
}
