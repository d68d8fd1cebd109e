#include "client/play/auto_player.h"

/* Before asking again for a room that was refused. */
#define RETRY_INTERVAL SECONDS(2)

bool regular_is_done(const Regular *regular, const Play *play) {
    return regular->races > 0 && play_state(play)->stats.races_finished >= regular->races;
}

static void ask_for_room(Regular *regular, Play *play, Micros now) {
    regular->asked = true;
    regular->joined_at = now;
    if (regular->venue == VENUE_QUICK) {
        play_quick(play, regular->settings);
    } else if (regular->venue == VENUE_NEW_ROOM) {
        play_create_room(play, regular->settings);
    } else {
        play_join_room(play, regular->code);
    }
}

static bool has_company(const Regular *regular, const PlayState *state, Micros now) {
    uint32_t people = 0;
    for (uint32_t i = 0; i < state->seat_count; i++) {
        people += state->seats[i].status == SEAT_PRESENT && !state->seats[i].bot ? 1 : 0;
    }
    return state->has_race || people >= regular->company ||
           (regular->patience > 0 && now - regular->joined_at > regular->patience);
}

void regular_update(Regular *regular, Play *play, Micros now) {
    const PlayState *state = play_state(play);
    if (regular_is_done(regular, play) || state->joining) {
        return;
    }
    if (!state->in_room) {
        if (!regular->asked || (state->status == PLAY_ONLINE && now - regular->joined_at > RETRY_INTERVAL)) {
            ask_for_room(regular, play, now);
        }
    } else if (state->room.phase == PHASE_LOBBY && has_company(regular, state, now)) {
        play_set_ready(play, true);
    }
}
