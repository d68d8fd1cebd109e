#include "client/screens/browsing.h"

Source browsing_source_after(const Session *session, Source source) {
    const bool exists[SOURCE_COUNT] = {session_knows_server(session), session_is_hosting(session), true};
    do {
        source = (source + 1) % SOURCE_COUNT;
    } while (!exists[source]);
    return source;
}

void browsing_reset(Browsing *browsing, const Session *session) {
    *browsing = (Browsing){.source = browsing_source_after(session, SOURCE_SOLO),
                           .may_go_solo = true,
                           .query = {.mode = session->goal.settings.mode, .rules = session->goal.settings.rules}};
}

void browsing_open_profile(Browsing *browsing, Navigator *navigator, PlayerId player, const char *name) {
    browsing->player = player;
    browsing->run = 0;
    text_copy(browsing->name, sizeof browsing->name, name);
    navigator_open(navigator, SCREEN_PROFILE);
}

void browsing_open_report(Browsing *browsing, Navigator *navigator, PlayerId player, const char *name, uint64_t run) {
    browsing->report = (Report){.player = player, .run = run};
    text_copy(browsing->reported_name, sizeof browsing->reported_name, name);
    navigator_open(navigator, SCREEN_REPORT);
}
