/* Plays what is announced, over the music. */
#pragma once

#include "client/announcer/announcer.h"
#include "common/base/os/clock.h"

typedef struct Sound Sound;

typedef struct {
    uint32_t effects; /* from 0 to 100 */
    uint32_t music;
    bool mute_emotes;
} SoundLevels;

/* One at a time, between SDL_Init() and SDL_Quit(). `assets` is the folder that holds "sounds". */
Sound *sound_create(const char *assets, Announcer *announcer);
void sound_destroy(Sound *sound);

/* Once a frame. */
void sound_update(Sound *sound, SoundLevels levels, Micros now);

bool sound_has_device(Sound *sound);
