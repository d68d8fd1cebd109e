#include "client/screens/boards/board_request.h"

#include "client/screens/pictures.h"
#include "client/screens/server_trouble.h"

static const struct {
    const char *button;
    ArtId icon;
} SOURCES[SOURCE_COUNT] = {
    [SOURCE_SERVER] = {"Show online", ART_ICON_SERVER},
    [SOURCE_HOSTED] = {"Show hosted", ART_ICON_HOST},
    [SOURCE_SOLO] = {"Show solo", ART_ICON_SOLO},
};

void board_request_open(BoardRequest *request, Session *session, Browsing *browsing, Ask *ask) {
    const Source source = browsing->source;
    if (source == SOURCE_SOLO) {
        session_show_solo(session);
    }
    const bool shown = source == SOURCE_SOLO || session_show_online(session, source == SOURCE_HOSTED);
    *request = (BoardRequest){.session = session, .browsing = browsing, .ask = ask, .asked = shown};
    if (shown) {
        ask(request);
    }
}

void board_request_repeat(BoardRequest *request) {
    board_request_open(request, request->session, request->browsing, request->ask);
}

bool board_request_is_live(const BoardRequest *request) {
    return request->asked && request->session->plays.state->status != PLAY_FAILED;
}

void board_request_hear(Notice *notice, BoardRequest *request, const PlayEvent *event) {
    const PlayState *play = request->session->plays.state;
    if (event->kind == PLAY_EVENT_REFUSED && request->fetching != RUN_USE_NONE) {
        request->fetching = RUN_USE_NONE;
        notice_refuse(notice, event->text);
    } else if (event->kind == PLAY_EVENT_REFUSED) {
        request->reason = event->reason;
        text_copy(request->refusal, sizeof request->refusal, event->text);
    } else if (event->kind == PLAY_EVENT_REPLAY && play->replay != NULL) {
        run_list_use(request->session, play->replay, request->fetching);
        request->fetching = RUN_USE_NONE;
    }
}

void board_request_restore_focus(const ScreenContext *context) {
    const WidgetId kept = navigator_take_focus(context->navigator);
    if (kept != 0 && (context->ui->focus == 0 || context->ui->focus == context->ui->widgets[0].id)) {
        context->ui->focus = kept;
    }
}

static bool is_refused(const BoardRequest *request) {
    return request->refusal[0] != '\0' && request->reason != REFUSAL_NOT_FOUND;
}

/* What stands in for an answer, from the top. */
typedef struct {
    Area icon;
    Area words;
    Area retry;
} Absence;

static Absence arrange_absence(Area body) {
    Absence places = {.words = area_centred(body, 900, 320)};
    places.retry = area_centred(area_cut(&places.words, SIDE_BOTTOM, 64, 0), 260, 64);
    places.icon = area_cut(&places.words, SIDE_TOP, places.words.height * 0.55F, 0);
    return places;
}

void board_request_update(const ScreenContext *context, BoardRequest *request, WidgetId id, const BoardPage *page,
                          bool may_switch) {
    const Plays *plays = &request->session->plays;
    Browsing *browsing = request->browsing;
    const Source other = browsing_source_after(request->session, browsing->source);
    const PlayStatus status = browsing->source == SOURCE_SOLO || !request->asked ? PLAY_ONLINE : plays->state->status;
    const bool silent = status != PLAY_ONLINE && server_is_silent(plays, context->now);
    bool again = false;
    if (may_switch && other != browsing->source &&
        ui_icon_button(context->ui, id, WIDGET_BUTTON, page->action, SOURCES[other].icon, SOURCES[other].button)) {
        browsing->source = other;
        browsing->may_go_solo = false;
        again = true;
    } else if (status == PLAY_KEY_CHANGED || (status == PLAY_FAILED && server_turned_away(plays->state))) {
        session_open_screen(request->session, SCREEN_CONNECT);
    } else if (silent && may_switch && browsing->may_go_solo) {
        notice_show(context->notice, "The server did not answer, so these are your solo runs.");
        browsing->source = SOURCE_SOLO;
        again = true;
    } else if (status == PLAY_FAILED || is_refused(request)) {
        again = ui_button(context->ui, id + 1, WIDGET_PRIMARY, arrange_absence(page->body).retry, "Try again");
    }
    if (again) {
        board_request_repeat(request);
    }
}

void board_request_use_run(BoardRequest *request, uint64_t run, RunUse use) {
    if (use != RUN_USE_NONE) {
        request->fetching = use;
        play_request_replay(request->session->plays.shown, run);
    }
}

void board_request_draw_absence(Canvas *canvas, const BoardRequest *request, Area body, bool answered,
                                const char *nothing) {
    const char *text = "These runs cannot be read.";
    if (request->asked) {
        text = is_refused(request) ? request->refusal : request->session->plays.state->problem;
    }
    const bool trouble = text[0] != '\0';
    if (!trouble) {
        text = answered || request->reason == REFUSAL_NOT_FOUND ? nothing : "Asking the server…";
    }
    const Absence places = arrange_absence(body);
    picture_art_within(canvas, trouble ? ART_ICON_WARNING : ART_ICON_TROPHY, places.icon, 2.4F);
    ui_draw_paragraph(canvas, places.words, (LabelStyle){.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
                      text);
}
