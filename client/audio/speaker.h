/* Where sounds come out. It makes the recordings and finds a device away from the frame's thread, and is silent until
 * then. sdl/speaker.c is the desktop's, and client/web has the browser's. Volumes run from 0 to 1. */
#pragma once

#include "client/audio/sound_bank.h"

typedef struct Speaker Speaker;

/* One at a time, between SDL_Init() and SDL_Quit(). `assets` is the folder that holds "sounds". */
Speaker *speaker_open(const char *assets);
void speaker_close(Speaker *speaker);
bool speaker_has_device(Speaker *speaker);

void speaker_play(Speaker *speaker, SoundId id, float volume);
/* Starts the music unless it is playing, and sets its volume. False if it cannot play yet. */
bool speaker_loop_music(Speaker *speaker, float volume);
