/* A player's whole dealing with one server: connecting and reconnecting, rooms, flying with prediction, and results.
 * The window, the headless client, the load tool and the tests all drive this same code.
 *
 * Nothing here blocks or reads a clock. Call play_update() every frame, read play_state(), and drain the events. */
#pragma once

#include "client/play/connection/key_trust.h"
#include "client/play/race/race_frame.h"
#include "client/play/state/play_events.h"
#include "client/play/state/play_state.h"
#include "common/base/os/socket.h"
#include "common/model/report.h"
#include "common/net/crypto/keys.h"

typedef struct Play Play;

typedef struct {
    Network *network;
    Endpoint server;
    KeyPair identity;
    Entropy entropy;
    Avatar avatar;
    KeyTrust trust;
    const char *password; /* the server's; may be NULL */
    bool automatic;       /* an autopilot flies every race, and the server is told so */
    uint32_t skill;       /* that autopilot's */
    bool hasty;           /* that autopilot does not look ahead */
    bool ignores_rivals;  /* for one client of thousands */
    const char *page;     /* in a browser, its own origin, for invites; else NULL */
} PlayDef;

/* Starts connecting. */
Play *play_create(const PlayDef *def, Micros now);

/* Says goodbye, which gives up the seat. */
void play_destroy(Play *play);

void play_update(Play *play, Micros now);
/* When an automatic player next has something to send, for a caller that updates it no more often than it must. */
Micros play_next_input_at(const Play *play);

const PlayState *play_state(const Play *play);
/* Those in the room who are connected and are not bots, the player included. */
uint32_t play_count_people(const Play *play);
bool play_next_event(Play *play, PlayEvent *event);

/* Accepts a server's changed key and connects again. */
void play_trust_server(Play *play);

/* In the background it never takes the place of another connection with its key, but fails with REFUSAL_REPLACED.
 * Getting a seat ends that. */
void play_set_background(Play *play, bool background);

/* Each of these leaves the present room, and ends in PLAY_EVENT_JOINED or PLAY_EVENT_REFUSED. They may be called
 * while still connecting. Quick play readies the player by itself, and is also how to race again in a public room. */
void play_quick(Play *play, RoomSettings settings);
void play_create_room(Play *play, RoomSettings settings);
void play_join_room(Play *play, RoomCode code);
void play_leave_room(Play *play);

/* Quick play that does not wait behind a race in flight, even if that means flying against bots. */
void play_quick_at_once(Play *play, RoomSettings settings);

/* Joins the ticket's room, and reopens it if it has gone. After a server's restart this is done unasked. */
void play_return_to_room(Play *play, const RoomTicket *ticket);

/* While online. The answer goes in `presence`. */
void play_request_presence(Play *play);

/* A race starts when everyone is ready, or a while after some are. After results, being ready asks for a rematch. */
void play_set_ready(Play *play, bool ready);

/* Sits out, picks a team or votes. The seat shows the choice once the server has taken it. */
void play_choose(Play *play, SeatChoice choice, uint32_t value);

/* For the host, between races. A change to what is raced takes everyone's ready mark away. */
void play_set_settings(Play *play, RoomSettings settings);

/* For the host, between races. */
void play_add_bot(Play *play, BotLevel level);

/* For the host. A player is told, and cannot come back to this room. A bot can be removed between races. */
void play_kick(Play *play, uint32_t seat);

/* Comes back as PLAY_EVENT_EMOTE to all in the room. A few in a row pass, then one every two seconds. */
void play_emote(Play *play, Emote emote);

void play_set_avatar(Play *play, const Avatar *avatar);

/* May be called while still connecting. Ends in PLAY_EVENT_BOARD or PLAY_EVENT_REFUSED. */
void play_request_board(Play *play, BoardQuery query);

/* Ends in PLAY_EVENT_PROFILE or PLAY_EVENT_REFUSED. */
void play_request_profile(Play *play, PlayerId player);

/* For a run on a board. Ends in PLAY_EVENT_REPLAY or PLAY_EVENT_REFUSED. */
void play_request_replay(Play *play, uint64_t run);

/* Each of these is answered in the state, or ends in PLAY_EVENT_REFUSED. */
void play_request_challenge(Play *play, uint64_t run);
void play_request_own_challenges(Play *play);
/* Makes a challenge of one of the player's stored runs or, if `run` is 0, of a replay. */
void play_share(Play *play, uint64_t run, Bytes replay);
/* Joins a room of one on the run's course, with no ghosts yet, and starts a try. Being ready starts each further one.
 */
void play_challenge(Play *play, uint64_t run);

/* These end in PLAY_EVENT_REPORTED and PLAY_EVENT_EXPORTED, or in PLAY_EVENT_REFUSED. */
void play_report(Play *play, Report report);
void play_export_data(Play *play);
/* Once that is done, the server ends the connection with REFUSAL_DELETED. */
void play_delete_data(Play *play);

/* It flies along in every race on its course. */
void play_add_ghost(Play *play, const NamedReplay *replay);

/* A press at time `when`, which may be a little before the next update. It shows in the very next frame. */
void play_press(Play *play, Press press, Micros when);

/* The race as of the last update. Only while `has_race`. */
void play_race_frame(const Play *play, RaceFrame *frame);

/* The run of one of the results' standings. False until all its input has come. `replay` may be NULL. */
bool play_race_replay(const Play *play, const Standing *standing, Replay *replay);
