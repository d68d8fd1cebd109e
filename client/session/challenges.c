#include "client/session/challenges.h"

void session_try_challenge(Session *session, const NamedReplay *ghost) {
    session->goal.start = START_CHALLENGE;
    session->ghost = (GhostRace){.active = true, .replay = *ghost, .list_depth = session->navigator->depth};
    play_challenge(session->plays.shown, ghost->run);
    play_add_ghost(session->plays.shown, ghost);
}

bool session_can_share(const Session *session) {
    const PlayState *play = session->plays.state;
    return play->has_receipt || (play->entered && play->run.end != END_NO_START);
}

/* A connection to the hosted game is kept, since it may hold a seat. */
static bool reach_server(Session *session, Error *error) {
    if (!session_knows_server(session) && !session_is_hosting(session)) {
        return FAIL(error, "A challenge needs a server, which keeps your run and checks your friends' tries. "
                           "Choose one under More on the menu, or press Play with friends to host one.");
    }
    return session_connect(session, !session_knows_server(session) || plays_is_hosted(&session->plays), error);
}

bool session_share(Session *session, Error *error) {
    const PlayState *play = session->plays.state;
    const bool solo = plays_is_solo(&session->plays);
    if (solo && !reach_server(session, error)) {
        return false;
    }
    play_share(session->plays.online, play->has_receipt && !solo ? play->receipt.run : 0, play->flown);
    return true;
}

Invitation session_server_invitation(const Session *session) {
    return session->plays.online_is_hosted
               ? invitation_to_home(&session->host->home, (RoomCode){""})
               : invitation_to_server(&play_state(session->plays.online)->invite_target, (RoomCode){""});
}
