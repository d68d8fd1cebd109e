#include "client/audio/sound.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/audio/sound_bank.h"
#include "common/base/memory.h"
#include "common/base/os/file.h"
#include "common/base/os/thread.h"

#define FIRST_RETRY MILLISECONDS(250)
#define LONGEST_RETRY SECONDS(4)
#define REPEAT_GAP MILLISECONDS(45)
#define RIVAL_GAP MILLISECONDS(250)
#define MUSIC_FADE MILLISECONDS(700)

enum {
    MUSIC_CHANNEL = 0,
    MIXER_CHANNELS = 16,
    BUFFER_FRAMES = 512, /* 12 ms */
};

static const float MUSIC_SHARE_IN_RACE = 0.6F;

struct Sound {
    Path assets;
    Announcer *announcer;
    Thread *keeper;
    atomic_bool stopping;
    atomic_bool lost;

    /* The keeper fills in a sound's chunk, and only then counts it as made. */
    atomic_int made;
    Mix_Chunk chunks[SOUND_COUNT];

    Monitor *monitor; /* held by the game while it calls the mixer */
    bool open;

    /* The game's own. */
    SoundLevels levels;
    Micros now;
    Micros quiet_until[SOUND_COUNT];
    uint32_t flaps;
    bool racing;
    float music_volume;
};

/* The ear hears ratios, so the setting's lower half needs the finer steps. */
static float mixer_volume(uint32_t percent) {
    const float share = (float)percent / 100;
    return MIX_MAX_VOLUME * share * (0.25F + 0.75F * share);
}

static void make_next(Sound *sound) {
    const int id = sound->made;
    Recording recording;
    Error error;
    if (sound_bank_render(sound->assets.text, (SoundId)id, &recording, &error)) {
        sound->chunks[id] = (Mix_Chunk){.abuf = (Uint8 *)recording.samples,
                                        .alen = (Uint32)(recording.frames * SYNTH_CHANNELS * sizeof(int16_t)),
                                        .volume = MIX_MAX_VOLUME};
    } else {
        fprintf(stderr, "flaprace: %s\n", error.text);
    }
    sound->made++;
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

static void set_open(Sound *sound, bool open) {
    monitor_lock(sound->monitor);
    sound->open = open;
    monitor_unlock(sound->monitor);
}

static void close_device(Sound *sound) {
    if (sound->open) {
        set_open(sound, false);
        Mix_CloseAudio();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
}

static void rest(Sound *sound, Micros span) {
    monitor_lock(sound->monitor);
    if (!sound->stopping) {
        monitor_wait(sound->monitor, span);
    }
    monitor_unlock(sound->monitor);
}

static void keep(void *context) {
    Sound *sound = context;
    for (Micros retry = FIRST_RETRY; !sound->stopping;) {
        if (atomic_exchange(&sound->lost, false)) {
            close_device(sound);
        }
        if (!sound->open) {
            set_open(sound, open_device());
        }
        if (sound->open && sound->made < SOUND_COUNT) {
            make_next(sound);
        } else {
            retry = sound->open ? FIRST_RETRY : SDL_min(2 * retry, LONGEST_RETRY);
            rest(sound, retry);
        }
    }
    close_device(sound);
    SDL_TLSCleanup(); /* SDL does this itself only for threads that it started */
}

/* Called on any thread. Only a device that is open has a number. */
static int watch_devices(void *context, SDL_Event *event) {
    if (event->type == SDL_AUDIODEVICEREMOVED && event->adevice.iscapture == 0 && event->adevice.which != 0) {
        ((Sound *)context)->lost = true;
    }
    return 1;
}

static bool can_play(const Sound *sound, SoundId id) {
    return sound->open && (int)id < sound->made && sound->chunks[id].abuf != NULL;
}

static void hear(void *listener, const Announcement *announcement) {
    Sound *sound = listener;
    if (announcement->kind == ANNOUNCE_SCENE) {
        sound->racing = announcement->value == 1;
    }
    const SoundId id = sound_bank_choose(announcement, sound->flaps);
    if (id == SOUND_NONE || sound->now < sound->quiet_until[id] ||
        (announcement->kind == ANNOUNCE_EMOTE && sound->levels.mute_emotes)) {
        return;
    }
    /* Copies of a sound that start together add up to one very loud one. */
    const bool crowd = id == SOUND_RIVAL_CRASH || announcement->kind == ANNOUNCE_EMOTE;
    sound->quiet_until[id] = sound->now + (crowd ? RIVAL_GAP : REPEAT_GAP);
    sound->flaps += announcement->kind == ANNOUNCE_FLAP ? 1 : 0;
    monitor_lock(sound->monitor);
    if (can_play(sound, id)) {
        Mix_VolumeChunk(&sound->chunks[id], (int)mixer_volume(sound->levels.effects));
        Mix_PlayChannel(-1, &sound->chunks[id], 0);
    }
    monitor_unlock(sound->monitor);
}

Sound *sound_create(const char *assets, Announcer *announcer) {
    Sound *sound = memory_new(1, sizeof *sound);
    text_copy(sound->assets.text, sizeof sound->assets.text, assets);
    sound->announcer = announcer;
    sound->made = SOUND_NONE + 1;
    sound->monitor = monitor_create();
    announcer_add(announcer, hear, sound);
    SDL_AddEventWatch(watch_devices, sound);
    sound->keeper = thread_start(keep, sound);
    return sound;
}

void sound_destroy(Sound *sound) {
    monitor_lock(sound->monitor);
    sound->stopping = true;
    monitor_notify(sound->monitor);
    monitor_unlock(sound->monitor);
    thread_join(sound->keeper);
    SDL_DelEventWatch(watch_devices, sound);
    announcer_remove(sound->announcer, sound);
    monitor_destroy(sound->monitor);
    for (size_t i = 0; i < SOUND_COUNT; i++) {
        free(sound->chunks[i].abuf);
    }
    free(sound);
}

void sound_update(Sound *sound, SoundLevels levels, Micros now) {
    const float target = mixer_volume(levels.music) * (sound->racing ? MUSIC_SHARE_IN_RACE : 1);
    const float reach = MIX_MAX_VOLUME * (float)(now - sound->now) / MUSIC_FADE;
    sound->music_volume += SDL_clamp(target - sound->music_volume, -reach, reach);
    sound->levels = levels;
    sound->now = now;
    monitor_lock(sound->monitor);
    if (can_play(sound, SOUND_MUSIC)) {
        const bool starting = Mix_Playing(MUSIC_CHANNEL) == 0;
        sound->music_volume = starting ? 0 : sound->music_volume;
        Mix_Volume(MUSIC_CHANNEL, (int)sound->music_volume);
        if (starting) {
            Mix_PlayChannel(MUSIC_CHANNEL, &sound->chunks[SOUND_MUSIC], -1);
        }
    }
    monitor_unlock(sound->monitor);
}

bool sound_has_device(Sound *sound) {
    monitor_lock(sound->monitor);
    const bool open = sound->open;
    monitor_unlock(sound->monitor);
    return open;
}
