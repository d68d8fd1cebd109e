/* Which sounds there are, which score each is made from, and which one an announcement calls for. */
#pragma once

#include "client/announcer/announcer.h"
#include "client/audio/synth.h"

enum {
    FLAP_SOUNDS = 3,
    POINT_SOUNDS = 5,
    PIECE_SOUNDS = 9, /* in the order of PieceId */
    EMOTE_SOUNDS = 6,
};

typedef enum {
    SOUND_NONE,
    SOUND_FOCUS,
    SOUND_PRESS,
    SOUND_REFUSAL,
    SOUND_COUNTDOWN,
    SOUND_GO,
    SOUND_FLAP,
    SOUND_POINT = SOUND_FLAP + FLAP_SOUNDS,
    SOUND_TENTH_POINT = SOUND_POINT + POINT_SOUNDS,
    SOUND_CRASH,
    SOUND_RIVAL_CRASH,
    SOUND_LANDING,
    SOUND_RESTART,
    SOUND_THAW,
    SOUND_HUNT,
    SOUND_LAST_PELLETS,
    SOUND_LOW_PELLET, /* every other one */
    SOUND_LINE,
    SOUND_PICKUP,
    SOUND_PIECE = SOUND_PICKUP + PICKUP_KINDS,
    SOUND_VICTORY = SOUND_PIECE + PIECE_SOUNDS,
    SOUND_FINISH,
    SOUND_BEST,
    SOUND_EMOTE,
    SOUND_MUSIC = SOUND_EMOTE + EMOTE_SOUNDS,
    SOUND_COUNT,
} SoundId;

/* `turn` counts up, and varies the sounds that are heard most. */
SoundId sound_bank_choose(const Announcement *announcement, uint32_t turn);

/* From its score in the sounds folder of `assets`. */
bool sound_bank_render(const char *assets, SoundId id, Recording *recording, Error *error);
