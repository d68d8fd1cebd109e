#include "client/session/plays.h"

static PlayDef play_def(Plays *plays) {
    return (PlayDef){.network = plays->network,
                     .identity = plays->user->identity.keys,
                     .entropy = entropy_split(&plays->entropy),
                     .avatar = plays->user->preferences.avatar,
                     .automatic = plays->user->autopilot,
                     .skill = plays->skill};
}

bool plays_connect(Plays *plays, const Endpoint *server, bool hosted, const char *password, Micros now, Error *error) {
    plays_disconnect(plays);
    PlayDef def = play_def(plays);
    def.server = *server;
    def.password = password;
    def.page = plays->browser != NULL ? plays->browser->origin : NULL;
    /* A browser has the game itself from that server, so a remembered key would prove nothing. */
    if (!hosted && plays->browser == NULL && !userdata_find_trust(plays->user, server, &def.trust, error)) {
        return false;
    }
    plays->online = play_create(&def, now);
    plays->online_since = now;
    plays->online_is_hosted = hosted;
    return true;
}

void plays_disconnect(Plays *plays) {
    play_destroy(plays->online);
    plays->online = NULL;
}

void plays_open_solo(Plays *plays, Micros now) {
    if (plays->solo == NULL) {
        const PlayDef def = play_def(plays);
        plays->solo = solo_create(&def, &plays->user->identity.folder, plays->threadless, now);
    }
}

void plays_close_solo(Plays *plays) {
    solo_destroy(plays->solo);
    plays->solo = NULL;
}

void plays_close(Plays *plays) {
    plays_show(plays, NULL);
    plays_disconnect(plays);
    plays_close_solo(plays);
}

bool plays_is_solo(const Plays *plays) {
    return plays->solo != NULL && plays->shown == solo_play(plays->solo);
}

bool plays_is_hosted(const Plays *plays) {
    return plays->online != NULL && plays->online_is_hosted;
}

void plays_show(Plays *plays, Play *play) {
    if (plays_is_solo(plays) && play != plays->shown) {
        solo_set_paused(plays->solo, false);
        play_leave_room(plays->shown);
    }
    plays->shown = play;
    plays->state = play == NULL ? NULL : play_state(play);
}

void plays_press(Plays *plays, Press press, Micros when) {
    if (plays_is_solo(plays)) {
        solo_press(plays->solo, press, when);
    } else {
        play_press(plays->shown, press, when);
    }
}

void plays_set_paused(Plays *plays, bool paused) {
    if (plays_is_solo(plays)) {
        solo_set_paused(plays->solo, paused);
    }
}

void plays_send_avatar(Plays *plays) {
    if (plays->online != NULL) {
        play_set_avatar(plays->online, &plays->user->preferences.avatar);
    }
    if (plays->solo != NULL) {
        play_set_avatar(solo_play(plays->solo), &plays->user->preferences.avatar);
    }
}
