#include "client/audio/sound.h"

#include <math.h>
#include <stdlib.h>

#include "client/audio/speaker.h"
#include "common/base/memory.h"

#define REPEAT_GAP MILLISECONDS(45)
#define RIVAL_GAP MILLISECONDS(250)
#define MUSIC_FADE MILLISECONDS(700)

static const float MUSIC_SHARE_IN_RACE = 0.6F;

struct Sound {
    Speaker *speaker;
    Announcer *announcer;
    SoundLevels levels;
    Micros now;
    Micros quiet_until[SOUND_COUNT];
    uint32_t turn;
    bool racing;
    float music_volume;
};

/* The ear hears ratios, so the setting's lower half needs the finer steps. */
static float gain(uint32_t percent) {
    const float share = (float)percent / 100;
    return share * (0.25F + 0.75F * share);
}

static void hear(void *listener, const Announcement *announcement) {
    Sound *sound = listener;
    if (announcement->kind == ANNOUNCE_SCENE) {
        sound->racing = announcement->value == 1;
    }
    const SoundId id = sound_bank_choose(announcement, sound->turn);
    if (id == SOUND_NONE || sound->now < sound->quiet_until[id] ||
        (announcement->kind == ANNOUNCE_EMOTE && sound->levels.mute_emotes)) {
        return;
    }
    /* Copies of a sound that start together add up to one very loud one. */
    const bool crowd = id == SOUND_RIVAL_CRASH || announcement->kind == ANNOUNCE_EMOTE;
    sound->quiet_until[id] = sound->now + (crowd ? RIVAL_GAP : REPEAT_GAP);
    sound->turn += announcement->kind == ANNOUNCE_FLAP || announcement->kind == ANNOUNCE_PICKUP ? 1 : 0;
    speaker_play(sound->speaker, id, gain(sound->levels.effects));
}

Sound *sound_create(const char *assets, Announcer *announcer) {
    Sound *sound = memory_new(1, sizeof *sound);
    *sound = (Sound){.speaker = speaker_open(assets), .announcer = announcer};
    announcer_add(announcer, hear, sound);
    return sound;
}

void sound_destroy(Sound *sound) {
    announcer_remove(sound->announcer, sound);
    speaker_close(sound->speaker);
    free(sound);
}

void sound_update(Sound *sound, SoundLevels levels, Micros now) {
    const float target = gain(levels.music) * (sound->racing ? MUSIC_SHARE_IN_RACE : 1);
    const float reach = (float)(now - sound->now) / MUSIC_FADE;
    const float volume = sound->music_volume + fmaxf(-reach, fminf(target - sound->music_volume, reach));
    sound->levels = levels;
    sound->now = now;
    sound->music_volume = speaker_loop_music(sound->speaker, volume) ? volume : 0;
}

bool sound_has_device(Sound *sound) {
    return speaker_has_device(sound->speaker);
}
