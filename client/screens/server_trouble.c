#include "client/screens/server_trouble.h"

#include "client/ui/linked_text.h"

bool server_turned_away(const PlayState *play) {
    return play->status == PLAY_FAILED &&
           (play->dismissal == REFUSAL_PASSWORD || linked_text_split(play->problem).link[0] != '\0');
}

bool server_is_silent(const Plays *plays, Micros now) {
    const PlayStatus status = plays->state->status;
    return status == PLAY_FAILED || (status != PLAY_ONLINE && now - plays->online_since > SERVER_PATIENCE);
}
