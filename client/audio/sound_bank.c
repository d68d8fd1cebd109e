#include "client/audio/sound_bank.h"

#include <stdlib.h>

#include "common/base/os/file.h"

enum {
    MAX_SCORE_BYTES = 64 * 1024,
};

static const struct {
    const char *score;
    int transpose;
} SOUNDS[SOUND_COUNT] = {
    [SOUND_FOCUS] = {"focus", 0},
    [SOUND_PRESS] = {"press", 0},
    [SOUND_REFUSAL] = {"refusal", 0},
    [SOUND_COUNTDOWN] = {"countdown", 0},
    [SOUND_GO] = {"go", 0},
    [SOUND_FLAP] = {"flap", 0},
    {"flap", 1},
    {"flap", -1},
    /* Points climb the music's scale. */
    [SOUND_POINT] = {"point", 0},
    {"point", 2},
    {"point", 4},
    {"point", 7},
    {"point", 9},
    [SOUND_TENTH_POINT] = {"tenth_point", 0},
    [SOUND_CRASH] = {"crash", 0},
    [SOUND_RIVAL_CRASH] = {"rival_crash", 0},
    [SOUND_LANDING] = {"landing", 0},
    [SOUND_RESTART] = {"restart", 0},
    [SOUND_THAW] = {"thaw", 0},
    [SOUND_HUNT] = {"hunt", 0},
    [SOUND_LAST_PELLETS] = {"last_pellets", 0},
    [SOUND_LOW_PELLET] = {"pellet", -5},
    [SOUND_LINE] = {"line", 0},
    [SOUND_PICKUP + PICKUP_RING] = {"ring", 0},
    [SOUND_PICKUP + PICKUP_PERFECT_RING] = {"ring_perfect", 0},
    [SOUND_PICKUP + PICKUP_MISSED_RING] = {"ring_missed", 0},
    [SOUND_PICKUP + PICKUP_PELLET] = {"pellet", 0},
    [SOUND_PICKUP + PICKUP_POWER] = {"power", 0},
    [SOUND_PICKUP + PICKUP_SPOOK] = {"spook", 0},
    [SOUND_PIECE] = {"piece_stairs", 0},
    {"piece_slalom", 0},
    {"piece_tunnel", 0},
    {"piece_gates", 0},
    {"piece_jaws", 0},
    {"piece_fork", 0},
    {"piece_updraft", 0},
    {"piece_downdraft", 0},
    {"piece_tailwind", 0},
    [SOUND_VICTORY] = {"victory", 0},
    [SOUND_FINISH] = {"finish", 0},
    [SOUND_BEST] = {"best", 0},
    [SOUND_EMOTE] = {"emote_hello", 0},
    {"emote_well_flown", 0},
    {"emote_laugh", 0},
    {"emote_oops", 0},
    {"emote_hurry", 0},
    {"emote_love", 0},
    [SOUND_MUSIC] = {"music", 0},
};

/* For the announcements that always sound the same. */
static const SoundId FIXED_SOUNDS[ANNOUNCEMENT_KINDS] = {
    [ANNOUNCE_FOCUS] = SOUND_FOCUS, [ANNOUNCE_PRESS] = SOUND_PRESS, [ANNOUNCE_REFUSAL] = SOUND_REFUSAL,
    [ANNOUNCE_BEST] = SOUND_BEST,   [ANNOUNCE_AWARD] = SOUND_BEST,
};
static const SoundId FIXED_BIRD_SOUNDS[ANNOUNCEMENT_KINDS] = {
    [ANNOUNCE_CRASH] = SOUND_CRASH, [ANNOUNCE_LANDING] = SOUND_LANDING, [ANNOUNCE_RESTART] = SOUND_RESTART,
    [ANNOUNCE_THAW] = SOUND_THAW,   [ANNOUNCE_HUNT] = SOUND_HUNT,       [ANNOUNCE_LAST_PELLETS] = SOUND_LAST_PELLETS,
    [ANNOUNCE_FINISH] = SOUND_LINE,
};

/* A crowd's flaps and points would drown the player's own. */
static SoundId choose_for_bird(const Announcement *announcement, uint32_t turn) {
    const uint32_t value = (uint32_t)announcement->value;
    if (!announcement->own) {
        return announcement->kind == ANNOUNCE_CRASH ? SOUND_RIVAL_CRASH : SOUND_NONE;
    }
    switch (announcement->kind) {
    case ANNOUNCE_FLAP:
        return SOUND_FLAP + turn % FLAP_SOUNDS;
    case ANNOUNCE_SCORE:
        if (value == 0) {
            return SOUND_NONE;
        }
        return value % 10 == 0 ? SOUND_TENTH_POINT : SOUND_POINT + (value - 1) % POINT_SOUNDS;
    case ANNOUNCE_PICKUP:
        return value == PICKUP_PELLET && turn % 2 == 1 ? SOUND_LOW_PELLET : SOUND_PICKUP + value % PICKUP_KINDS;
    case ANNOUNCE_PIECE:
        return SOUND_PIECE + (value - 1) % PIECE_SOUNDS;
    default:
        return FIXED_BIRD_SOUNDS[announcement->kind];
    }
}

SoundId sound_bank_choose(const Announcement *announcement, uint32_t turn) {
    const SoundId fixed = FIXED_SOUNDS[announcement->kind];
    switch (announcement->kind) {
    case ANNOUNCE_COUNT:
        return announcement->value == 0 ? SOUND_GO : SOUND_COUNTDOWN;
    case ANNOUNCE_RESULTS:
        return announcement->value == 1 ? SOUND_VICTORY : SOUND_FINISH;
    case ANNOUNCE_EMOTE:
        return SOUND_EMOTE + (uint32_t)announcement->value % EMOTE_SOUNDS;
    default:
        return fixed != SOUND_NONE ? fixed : choose_for_bird(announcement, turn);
    }
}

bool sound_bank_render(const char *assets, SoundId id, Recording *recording, Error *error) {
    char name[64];
    text_format(name, sizeof name, "sounds/%s.score", SOUNDS[id].score);
    Path path;
    size_t size = 0;
    char *score = path_join(&path, assets, name, error) ? file_read(path.text, MAX_SCORE_BYTES, &size, error) : NULL;
    if (score == NULL) {
        return false;
    }
    const bool valid = synth_render(score, SOUNDS[id].transpose, recording, error);
    free(score);
    return valid || FAIL(error, "%s cannot be played: %s", path.text, error->text);
}
