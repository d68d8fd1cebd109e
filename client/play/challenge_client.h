/* What a client asks about challenges: one of them, the player's own, or that a run become one. A question is asked
 * again on each new connection until it has been answered. */
#pragma once

#include "client/play/connection/uplink.h"
#include "client/play/state/play_events.h"

typedef struct {
    PlayState *state;
    PlayEvents *events;
    Uplink *uplink;
    uint64_t wanted; /* a challenge, or 0 */
    bool wants_own;
    uint8_t *upload; /* the replay that is being shared, if it is not of a stored run */
    uint32_t upload_size;
} ChallengeClient;

void challenge_client_free(ChallengeClient *client);

void challenge_client_ask(ChallengeClient *client, uint64_t run);
void challenge_client_ask_own(ChallengeClient *client);
void challenge_client_share(ChallengeClient *client, uint64_t run, Bytes replay);

/* Takes every message, and passes over those that are not its business. */
void challenge_client_hear(ChallengeClient *client, const Message *message);
