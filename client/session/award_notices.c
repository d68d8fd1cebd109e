#include "client/session/award_notices.h"

void award_notices_hear(Session *session, const PlayState *play, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_PROGRESS) {
        userdata_offer_awards(session->user, &play->progress.awards, session->unix_seconds);
    }
}

void award_notices_update(Session *session) {
    const PlayState *play = session->plays.state;
    const bool flying = play != NULL && play->has_race && play->entered && play->run.end == END_NONE;
    char text[128];
    if (!flying && session->notice->time_left <= 0 &&
        kept_awards_next_announcement(&session->user->awards, text, sizeof text)) {
        notice_show(session->notice, text);
        announce(session->notice->announcer, (Announcement){.kind = ANNOUNCE_AWARD});
    }
}
