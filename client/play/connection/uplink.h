/* The client's line to a server, through however many connections it takes.
 *
 * When the server falls silent, a second connection is dialled from a fresh socket while the first is kept. If the
 * first comes back, it was only a stall and nothing is lost. If the second gets through, the address had changed, and
 * it takes over soon enough to save the life.
 *
 * Each turn: uplink_begin(), uplink_receive() until it is false, any sends, then uplink_end(). */
#pragma once

#include "client/play/connection/key_trust.h"
#include "client/play/connection/recent_peak.h"
#include "client/play/connection/route.h"
#include "client/play/state/play_state.h"
#include "common/net/connect/dialer.h"
#include "common/wire/message.h"

/* Takes the server's address and its port. */
#define NO_ANSWER_FORMAT \
    "No server answered at %s. Check the address, that the server is running, and that UDP port %u is open."

typedef struct {
    PlayStatus status;
    Error problem;
    Hello hello;
    Avatar former_avatar; /* for the hello to go back to, if a change is refused */
    uint64_t disconnects;
    Micros round_trip; /* smoothed */

    Network *network;
    Route route;
    KeyPair identity;
    Entropy entropy;
    Micros now;

    bool moving; /* sent on, and not yet welcomed */
    uint32_t redirects;
    uint32_t dead_ends;
    uint32_t node_dials; /* at addresses that the server named; the owner clears it when the player asks for a room */
    KeyTrust trust;
    bool key_is_new;       /* `trust` has changed; for the owner to clear */
    PublicKey offered_key; /* under PLAY_KEY_CHANGED */

    Dialer *active; /* has been told who we are */
    bool welcomed;  /* on that one */
    Dialer *spare;  /* still dialling */
    Micros dialled_at;
    Micros next_dial;
    uint32_t attempts;
    Micros offline_since;
    Traffic retired; /* of dialers that are gone */

    uint16_t newest_stamp;
    bool awaiting_echo; /* of that stamp */
    Micros silence;     /* spent waiting, since the last echo of any */
    bool has_echo;
    uint16_t newest_echo;
    bool loses_input; /* as that echo said */
    bool hitched;     /* this turn came late, so what it reads has been waiting here */
    RecentPeak negated_round_trip;
} Uplink;

/* The caller has filled in `hello`, `network`, its part of `route`, `identity`, `entropy` and `trust`, and zeroed
 * the rest. */
void uplink_open(Uplink *uplink, Micros now);

/* Says goodbye, if it can. */
void uplink_close(Uplink *uplink);

void uplink_begin(Uplink *uplink, Micros now);

/* Welcomes, echoes, redirects and the end of the connection have been dealt with by the time they are returned. */
bool uplink_receive(Uplink *uplink, Message *message);

/* Dropped unless there is a connection. What must outlive one is for the caller to repeat after a welcome. */
void uplink_send(Uplink *uplink, Message *message);

/* The same, but dropped until the welcome has come. */
void uplink_ask(Uplink *uplink, Message *message);

/* Whether an input, or its echo, seems to have been lost. */
bool uplink_echo_is_overdue(const Uplink *uplink);

/* Stamps an input and sends it. */
void uplink_send_input(Uplink *uplink, Message *message);

/* Flushes, and dials if need be: at the first sign of silence when `flying`. */
void uplink_end(Uplink *uplink, bool flying);

void uplink_trust_offered_key(Uplink *uplink);

/* Each request for a room, and each reconnection, may lead to a few. */
void uplink_forget_redirects(Uplink *uplink);

Micros uplink_quickest_round_trip(const Uplink *uplink);
Traffic uplink_traffic(const Uplink *uplink);
float uplink_loss(const Uplink *uplink);
