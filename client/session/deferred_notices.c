#include "client/session/deferred_notices.h"

#include "common/sim/mode.h"

#define TIME_TO_READ_RESULT MILLISECONDS(2500) /* on a phone, a notice covers the results' title */
#define TIME_TO_READ_BEATEN SECONDS(8)

static void note_beaten(Session *session, const ChallengeList *list) {
    const ChallengeSummary *latest = NULL;
    uint32_t count = 0;
    for (const ChallengeSummary *row = list->rows; row < list->rows + list->count; row++) {
        latest = latest == NULL && row->is_news ? row : latest;
        count += row->is_news ? 1 : 0;
    }
    if (latest != NULL) {
        const bool more = count > 1 || latest->beaten_by > 1 || session->beaten_notice[0] != '\0';
        text_format(session->beaten_notice, sizeof session->beaten_notice,
                    "%s beat your %s challenge, with %s to your %s.%s", latest->rival, mode_get(latest->mode)->title,
                    record_format(latest->rival_record).text, record_format(latest->record).text,
                    more ? " The rest are under More, then Challenges." : "");
    }
}

void deferred_notices_hear(Session *session, const PlayState *play, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_PROGRESS) {
        userdata_offer_awards(session->user, &play->progress.awards, session->unix_seconds);
    } else if (event->kind == PLAY_EVENT_BEATEN) {
        note_beaten(session, &play->own_challenges);
    }
}

void deferred_notices_update(Session *session) {
    Notice *notice = session->notice;
    if (navigator_top(session->navigator) == SCREEN_RACE) {
        session->defer_notices_until = session->now + TIME_TO_READ_RESULT;
    }
    if (session->now < session->defer_notices_until || notice->time_left > 0) {
        return;
    }
    char text[128];
    if (kept_awards_next_announcement(&session->user->awards, text, sizeof text)) {
        notice_show(notice, text);
        announce(notice->announcer, (Announcement){.kind = ANNOUNCE_AWARD});
    } else if (session->beaten_notice[0] != '\0') {
        notice_show(notice, session->beaten_notice);
        notice->time_left = TIME_TO_READ_BEATEN;
        session->beaten_notice[0] = '\0';
    }
}
