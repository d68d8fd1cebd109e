#include "client/play/auto_player.h"

/* Before asking again for a room that was refused. */
#define RETRY_INTERVAL SECONDS(2)

bool auto_player_is_done(const AutoPlayer *auto_player, const Play *play) {
    return auto_player->races > 0 && play_state(play)->stats.races_finished >= auto_player->races;
}

static void ask_for_room(AutoPlayer *auto_player, Play *play, Micros now) {
    auto_player->asked = true;
    auto_player->joined_at = now;
    if (auto_player->room == ROOM_BY_QUICK_PLAY) {
        play_quick(play, auto_player->settings);
    } else if (auto_player->room == ROOM_NEW) {
        play_create_room(play, auto_player->settings);
    } else if (auto_player->room == ROOM_OF_CHALLENGE) {
        play_challenge(play, auto_player->challenge);
    } else {
        play_join_room(play, auto_player->code);
    }
}

static bool has_company(const AutoPlayer *auto_player, const Play *play, Micros now) {
    return play_state(play)->has_race || play_count_people(play) >= auto_player->company ||
           (auto_player->patience > 0 && now - auto_player->joined_at > auto_player->patience);
}

void auto_player_update(AutoPlayer *auto_player, Play *play, Micros now) {
    const PlayState *state = play_state(play);
    if (auto_player_is_done(auto_player, play) || state->joining) {
        return;
    }
    if (!state->in_room) {
        if (!auto_player->asked || (state->status == PLAY_ONLINE && now - auto_player->joined_at > RETRY_INTERVAL)) {
            ask_for_room(auto_player, play, now);
        }
    } else if (state->room.is_public && state->room.phase == PHASE_RACE && state->has_race && !state->entered &&
               !state->has_results && now - auto_player->joined_at > AUTOPILOT_PATIENCE) {
        auto_player->joined_at = now;
        play_quick_at_once(play, auto_player->settings);
    } else if (state->room.phase == PHASE_LOBBY && has_company(auto_player, play, now)) {
        play_set_ready(play, true);
    }
}
