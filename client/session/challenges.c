#include "client/session/challenges.h"

#include "common/sim/mode.h"

#define TIME_TO_READ_NEWS SECONDS(8)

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
    const Plays *plays = &session->plays;
    if (!session_knows_server(session) && !session_is_hosting(session)) {
        return FAIL(error, "A challenge needs a server, which keeps your run and checks your friends' tries. "
                           "Choose one under More on the menu, or press Play with friends to host one.");
    }
    return session_connect(session,
                           !session_knows_server(session) || (plays->online != NULL && plays->online_is_hosted), error);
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

void session_tell_beaten(Session *session, const ChallengeList *list) {
    const ChallengeSummary *latest = NULL;
    uint32_t count = 0;
    for (const ChallengeSummary *row = list->rows; row < list->rows + list->count; row++) {
        latest = latest == NULL && row->is_news ? row : latest;
        count += row->is_news ? 1 : 0;
    }
    if (latest != NULL) {
        char text[WIRE_TEXT_CAPACITY];
        text_format(text, sizeof text, "%s beat your %s challenge, with %s to your %s.%s", latest->rival,
                    mode_get(latest->mode)->title, record_format(latest->rival_record).text,
                    record_format(latest->record).text,
                    count > 1 || latest->beaten_by > 1 ? " The rest are under More, then Challenges." : "");
        notice_show(session->notice, text);
        session->notice->time_left = TIME_TO_READ_NEWS;
    }
}
