/* The game may hold an online Play and a solo one at once. One of them is on show. */
#pragma once

#include "client/hosting/embedded/solo.h"
#include "client/session/browser.h"
#include "client/userdata/userdata.h"

typedef struct {
    UserData *user;
    Network *network;
    Entropy entropy;
    uint32_t skill; /* of the autopilot, if one flies */
    bool threadless;
    const Browser *browser; /* NULL on the desktop */

    Solo *solo; /* each of these is NULL until it is needed */
    Play *online;
    bool online_is_hosted;
    Micros online_since;
    Play *shown;
    const PlayState *state; /* of that one */
} Plays;

/* Takes the place of any online Play, which must not be on show. A hosted server has no key worth remembering. */
bool plays_connect(Plays *plays, const Endpoint *server, bool hosted, const char *password, Micros now, Error *error);
void plays_disconnect(Plays *plays);

/* Unless it is open already. */
void plays_open_solo(Plays *plays, Micros now);
/* It must not be on show. */
void plays_close_solo(Plays *plays);

/* Each is made anew when it is next needed, with the identity of that time. */
void plays_close(Plays *plays);

/* `play` may be NULL. A solo race that goes off show is given up. */
void plays_show(Plays *plays, Play *play);
bool plays_is_solo(const Plays *plays);
/* There is an online Play, and it is to the game's own server. */
bool plays_is_hosted(const Plays *plays);

/* For the race on show. Only a solo one can pause. */
void plays_press(Plays *plays, Press press, Micros when);
void plays_set_paused(Plays *plays, bool paused);

/* Tells both of the player's name and look. */
void plays_send_avatar(Plays *plays);
