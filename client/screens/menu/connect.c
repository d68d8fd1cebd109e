/* Waiting for a server or a room, and what went wrong if it does not come. There is always a way onward. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/clipboard.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/server_trouble.h"
#include "client/ui/linked_text.h"

enum {
    ID_MEND = 1,
    ID_INSTEAD,
    ID_BACK,
    ID_COPY,
};

typedef struct {
    Session *session;
    const Plays *plays;
    const Announcer *announcer;
    const Browser *browser;
    Look look;

    char refusal[WIRE_TEXT_CAPACITY]; /* why there is no room */
    bool put_out;                     /* of a room that the player was in */
} Connect;

static bool is_stuck(const Connect *connect) {
    const PlayStatus status = connect->plays->state->status;
    return status == PLAY_FAILED || status == PLAY_KEY_CHANGED || connect->refusal[0] != '\0';
}

static LinkedText message_of(const Connect *connect) {
    const PlayState *play = connect->plays->state;
    const AddressText address = endpoint_format(&play->server);
    const char *text = play->problem[0] != '\0' ? play->problem : address.text;
    return linked_text_split(connect->refusal[0] != '\0' ? connect->refusal : text);
}

typedef struct {
    Page page;
    Area back;
    Area instead;
    Area mend;
} Places;

/* Upright, three buttons are too many for one row. */
static Places arrange(const Layout *layout, bool stuck) {
    Places places = {.page = page_fit(layout, 800, layout->upright ? 420 : 320)};
    Area row = places.page.footer;
    if (layout->upright) {
        places.mend = area_cut(&places.page.body, SIDE_BOTTOM, stuck ? row.height : 0, layout->gap);
    } else if (stuck) {
        places.mend = area_cut(&row, SIDE_RIGHT, area_column(row, 0, 3, layout->gap).width, layout->gap);
    } else {
        row = area_centred(row, 528, row.height);
    }
    places.back = area_column(row, 0, 2, layout->gap);
    places.instead = area_column(row, 1, 2, layout->gap);
    return places;
}

/* Takes the place of Copy the link off the body. */
static Area cut_copy(Area *body, float gap) {
    return area_centred(area_cut(body, SIDE_BOTTOM, CONTROL_SIZE, gap), 240, CONTROL_SIZE);
}

static void enter(const GameParts *parts, void *state) {
    Connect *connect = state;
    connect->session = parts->session;
    connect->plays = parts->plays;
    connect->announcer = parts->announcer;
    connect->browser = parts->options->browser;
    connect->look = parts->user->preferences.avatar.look;
    connect->put_out = !parts->plays->state->joining;
    /* Someone who only asked to play, and presses again, gets a race. */
    parts->ui->focus =
        parts->session->goal.may_go_solo && parts->plays->state->status != PLAY_KEY_CHANGED ? ID_INSTEAD : ID_BACK;
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    Connect *connect = state;
    const PlayState *play = connect->plays->state;
    const bool complaint = event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE;
    if (complaint && (play->in_room || play->joining)) {
        notice_show(context->notice, event->text);
    } else if (complaint) {
        text_copy(connect->refusal, sizeof connect->refusal, event->text);
    }
    if ((complaint || event->kind == PLAY_EVENT_STATUS) && is_stuck(connect)) {
        /* Trusting a new key must take more than a stray press. */
        const WidgetId onward = message_of(connect).link[0] != '\0' ? ID_COPY : ID_MEND;
        context->ui->focus = play->status == PLAY_KEY_CHANGED ? ID_BACK : onward;
        announce(connect->announcer, (Announcement){.kind = ANNOUNCE_REFUSAL});
    }
}

static void update_mend(Ui *ui, const Connect *connect, Area area) {
    const bool new_key = connect->plays->state->status == PLAY_KEY_CHANGED;
    if (!ui_button(ui, ID_MEND, new_key ? WIDGET_KEY : WIDGET_PRIMARY, area, new_key ? "Trust new key" : "Try again")) {
        return;
    }
    if (new_key) {
        play_trust_server(connect->plays->shown);
    }
    if (connect->plays->online_is_hosted) {
        session_host(connect->session);
    } else {
        session_start(connect->session, connect->session->goal.start);
    }
}

static void update_instead(const ScreenContext *context, const Connect *connect, Area area) {
    Session *session = connect->session;
    if (connect->refusal[0] != '\0' && session->goal.start == START_JOIN) {
        if (ui_icon_button(context->ui, ID_INSTEAD, WIDGET_BUTTON, area, ART_ICON_JOIN, "Another code")) {
            navigator_open_above(context->navigator, 0, SCREEN_JOIN);
        }
    } else if (session->goal.start == START_CREATE && session->host != NULL && !connect->plays->online_is_hosted) {
        if (ui_icon_button(context->ui, ID_INSTEAD, WIDGET_BUTTON, area, ART_ICON_HOST, "Host a game")) {
            session_host(session);
        }
    } else if (ui_icon_button(context->ui, ID_INSTEAD, WIDGET_BUTTON, area, ART_ICON_SOLO, "Play solo")) {
        session_play_solo(session, session->goal.settings);
    }
}

/* Moves on by itself where it can, and says whether it did. */
static bool move_on(const ScreenContext *context, const Connect *connect) {
    const PlayState *play = connect->plays->state;
    const bool silent = server_is_silent(connect->plays, context->now) && play->status != PLAY_KEY_CHANGED &&
                        play->dismissal == REFUSAL_OTHER && !server_turned_away(play);
    if (plays_is_solo(connect->plays)) {
        session_leave_room(connect->session);
    } else if (play->status == PLAY_FAILED && play->dismissal == REFUSAL_PASSWORD) {
        notice_show(context->notice, play->problem);
        navigator_open_above(context->navigator, 0, SCREEN_PASSWORD);
    } else if (connect->session->goal.may_go_solo && silent) {
        Error news = {"The server did not answer, so this race is against bots."};
        if (play->status == PLAY_FAILED) {
            error_format(&news, "%s Meanwhile, this race is against bots.", play->problem);
        }
        notice_show(context->notice, news.text);
        session_play_solo(connect->session, connect->session->goal.settings);
    } else if (play->status == PLAY_ONLINE && !play->joining && !is_stuck(connect)) {
        if (play->in_room) {
            session_open_screen(connect->session, SCREEN_LOBBY);
        } else {
            navigator_back_to(context->navigator, 0);
        }
    } else {
        return false;
    }
    return true;
}

static void update_copy(const ScreenContext *context, const Connect *connect, Area area, const char *link) {
    if (link[0] != '\0' && ui_icon_button(context->ui, ID_COPY, WIDGET_KEY, area, ART_ICON_COPY, "Copy the link")) {
        clipboard_copy(connect->browser, context->notice, COPY_WEB_LINK, link);
    }
}

static void update(const ScreenContext *context, void *state) {
    Connect *connect = state;
    if (move_on(context, connect)) {
        return;
    }
    const bool stuck = is_stuck(connect);
    Places places = arrange(context->layout, stuck);
    update_copy(context, connect, cut_copy(&places.page.body, 0), message_of(connect).link);
    if (stuck) {
        update_mend(context->ui, connect, places.mend);
    }
    /* Whoever pressed Play twice is not asking to cancel. */
    context->ui->disabled = !stuck && context->age < MILLISECONDS(600);
    update_instead(context, connect, places.instead);
    if (control_back(context->ui, ID_BACK, places.back, stuck ? "Back" : "Cancel")) {
        session_disconnect(connect->session);
        navigator_back_to(context->navigator, 0);
    }
}

static const char *title_of(const Connect *connect) {
    static const char *const TITLES[] = {
        [PLAY_CONNECTING] = "Connecting",     [PLAY_ONLINE] = "Finding the room",
        [PLAY_RECONNECTING] = "Reconnecting", [PLAY_KEY_CHANGED] = "This server has changed",
        [PLAY_FAILED] = "No connection",
    };
    if (connect->refusal[0] == '\0') {
        return TITLES[connect->plays->state->status];
    }
    return connect->put_out ? "Out of the room" : "Could not join";
}

static void draw_picture(const ScreenContext *context, const Connect *connect, Area room, bool stuck) {
    const Area area = area_centred(room, 300, 130);
    const Point centre = area_centre(area);
    sprite_draw_rounded(context->canvas, area, area.height / 2, COLOUR_SKY);
    sprite_draw_art(context->canvas, stuck ? ART_ICON_WARNING : ART_ICON_SERVER, (Point){centre.x + 92, centre.y},
                    1.3F);
    picture_hovering(context, connect->look, (Point){centre.x - 74, centre.y + 5}, 0.95F);
    for (int i = 0; i < 3; i++) {
        const float pulse = stuck ? 0.15F : 0.6F + 0.4F * sinf(picture_sway_time(context) * 6 - (float)i);
        sprite_draw_rounded(context->canvas, (Area){centre.x - 6 + (float)i * 20, centre.y - 5, 12, 12}, 6,
                            colour_faded(COLOUR_INK, pulse));
    }
}

static void draw(const ScreenContext *context, void *state) {
    const Connect *connect = state;
    const LinkedText message = message_of(connect);
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    Page page = arrange(context->layout, is_stuck(connect)).page;
    ui_draw_panel(context->canvas, page.panel, title_of(connect));
    if (message.link[0] != '\0') {
        cut_copy(&page.body, context->layout->gap);
        const Area card = area_cut(&page.body, SIDE_BOTTOM, page.body.height * 0.55F, 0);
        sprite_draw_rounded(context->canvas, card, 16, COLOUR_SKY);
        ui_draw_paragraph(context->canvas, area_grown(card, -10), style, message.link);
    } else {
        draw_picture(context, connect, area_cut(&page.body, SIDE_TOP, 154, 0), is_stuck(connect));
    }
    ui_draw_paragraph(context->canvas, page.body, style, message.words);
}

const Screen CONNECT_SCREEN = {
    .name = "connect", .state_size = sizeof(Connect), .enter = enter, .event = hear, .update = update, .draw = draw};
