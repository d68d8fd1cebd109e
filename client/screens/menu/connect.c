/* Waiting for a server or a room, and what went wrong if it does not come. There is always a way onward. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/input/window.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/linked_text.h"

enum {
    ID_MEND = 1,
    ID_INSTEAD,
    ID_BACK,
    ID_COPY,
    BUTTON_TOP = 506,
};

typedef struct {
    char refusal[WIRE_TEXT_CAPACITY]; /* why there is no room */
    bool put_out;                     /* of a room that the player was in */
} Connect;

static bool is_stuck(const ScreenContext *context, const Connect *connect) {
    const PlayStatus status = context->plays->state->status;
    return status == PLAY_FAILED || status == PLAY_KEY_CHANGED || connect->refusal[0] != '\0';
}

static LinkedText message_of(const ScreenContext *context, const Connect *connect) {
    const AddressText address = endpoint_format(&context->plays->state->server);
    const char *text = context->plays->state->problem[0] != '\0' ? context->plays->state->problem : address.text;
    return linked_text_split(connect->refusal[0] != '\0' ? connect->refusal : text);
}

static void enter(ScreenContext *context, void *state) {
    ((Connect *)state)->put_out = !context->plays->state->joining;
    /* Someone who only asked to play, and presses again, gets a race. */
    context->ui->focus =
        context->session->goal.may_go_solo && context->plays->state->status != PLAY_KEY_CHANGED ? ID_INSTEAD : ID_BACK;
}

static void hear(ScreenContext *context, void *state, const PlayEvent *event) {
    Connect *connect = state;
    const bool complaint = event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE;
    if (complaint && (context->plays->state->in_room || context->plays->state->joining)) {
        notice_show(context->notice, event->text);
    } else if (complaint) {
        text_copy(connect->refusal, sizeof connect->refusal, event->text);
    }
    if ((complaint || event->kind == PLAY_EVENT_STATUS) && is_stuck(context, connect)) {
        /* Trusting a new key must take more than a stray press. */
        const WidgetId onward = message_of(context, connect).link[0] != '\0' ? ID_COPY : ID_MEND;
        context->ui->focus = context->plays->state->status == PLAY_KEY_CHANGED ? ID_BACK : onward;
        announce(context->announcer, (Announcement){.kind = ANNOUNCE_REFUSAL});
    }
}

static void update_mend(ScreenContext *context, const Connect *connect, Area area) {
    const bool bad_code = connect->refusal[0] != '\0' && context->session->goal.start == START_JOIN;
    const bool new_key = context->plays->state->status == PLAY_KEY_CHANGED;
    const char *retry = bad_code ? "Another code" : "Try again";
    if (!ui_button(context->ui, ID_MEND, new_key ? WIDGET_KEY : WIDGET_PRIMARY, area,
                   new_key ? "Trust new key" : retry)) {
        return;
    }
    if (new_key) {
        play_trust_server(context->plays->shown);
    }
    if (bad_code && !new_key) {
        navigator_open_above(context->navigator, 0, SCREEN_JOIN);
    } else if (context->plays->online_is_hosted) {
        session_host(context->session);
    } else {
        session_start(context->session, context->session->goal.start);
    }
}

static void update_instead(ScreenContext *context, Area area) {
    const bool host = context->session->goal.start == START_CREATE && context->session->host != NULL &&
                      !context->plays->online_is_hosted;
    if (ui_icon_button(context->ui, ID_INSTEAD, WIDGET_BUTTON, area, host ? ART_ICON_HOST : ART_ICON_SOLO,
                       host ? "Host a game" : "Play solo")) {
        if (host) {
            session_host(context->session);
        } else {
            session_play_solo(context->session, context->session->goal.settings);
        }
    }
}

/* Moves on by itself where it can, and says whether it did. */
static bool move_on(ScreenContext *context, const Connect *connect) {
    const PlayState *play = context->plays->state;
    const bool silent = play->status != PLAY_ONLINE && play->status != PLAY_KEY_CHANGED &&
                        play->dismissal == REFUSAL_OTHER && !is_turned_away(context->plays->state) &&
                        (play->status == PLAY_FAILED || context->now - context->plays->online_since > SERVER_PATIENCE);
    if (plays_is_solo(context->plays)) {
        session_leave_room(context->session);
    } else if (play->status == PLAY_FAILED && play->dismissal == REFUSAL_PASSWORD) {
        notice_show(context->notice, play->problem);
        navigator_open_above(context->navigator, 0, SCREEN_PASSWORD);
    } else if (context->session->goal.may_go_solo && silent) {
        Error news = {"The server did not answer, so this race is against bots."};
        if (play->status == PLAY_FAILED) {
            error_format(&news, "%s Meanwhile, this race is against bots.", play->problem);
        }
        notice_show(context->notice, news.text);
        session_play_solo(context->session, context->session->goal.settings);
    } else if (play->status == PLAY_ONLINE && !play->joining && !is_stuck(context, connect)) {
        if (play->in_room) {
            session_open_screen(context->session, SCREEN_LOBBY);
        } else {
            navigator_back_to(context->navigator, 0);
        }
    } else {
        return false;
    }
    return true;
}

static void update_copy(ScreenContext *context, const char *link) {
    if (link[0] == '\0' ||
        !ui_icon_button(context->ui, ID_COPY, WIDGET_KEY, (Area){530, 430, 220, 54}, ART_ICON_COPY, "Copy the link")) {
        return;
    }
    if (window_copy_text(link)) {
        notice_show(context->notice, "The link is ready to paste into your browser.");
    } else {
        notice_refuse(context->notice, "The link could not be copied.");
    }
}

static void update(ScreenContext *context, void *state) {
    Connect *connect = state;
    if (move_on(context, connect)) {
        return;
    }
    const bool stuck = is_stuck(context, connect);
    const float left = stuck ? 240 : 376;
    update_copy(context, message_of(context, connect).link);
    if (stuck) {
        update_mend(context, connect, (Area){left + 544, BUTTON_TOP, 256, 66});
    }
    /* Whoever pressed Play twice is not asking to cancel. */
    context->ui->disabled = !stuck && context->age < MILLISECONDS(600);
    update_instead(context, (Area){left + 272, BUTTON_TOP, 256, 66});
    if (control_back(context, ID_BACK, (Area){left, BUTTON_TOP, 256, 66}, stuck ? "Back" : "Cancel")) {
        session_disconnect(context->session);
        navigator_back_to(context->navigator, 0);
    }
}

static const char *title_of(const ScreenContext *context, const Connect *connect) {
    static const char *const TITLES[] = {
        [PLAY_CONNECTING] = "Connecting",     [PLAY_ONLINE] = "Finding the room",
        [PLAY_RECONNECTING] = "Reconnecting", [PLAY_KEY_CHANGED] = "This server has changed",
        [PLAY_FAILED] = "No connection",
    };
    if (connect->refusal[0] == '\0') {
        return TITLES[context->plays->state->status];
    }
    return connect->put_out ? "Out of the room" : "Could not join";
}

static void draw_picture(ScreenContext *context, bool stuck) {
    const Look look = context->user->preferences.avatar.look;
    sprite_draw_rounded(context->canvas, (Area){490, 196, 300, 130}, 65, COLOUR_SKY);
    sprite_draw_art(context->canvas, stuck ? ART_ICON_WARNING : ART_ICON_SERVER, (Point){732, 260}, 1.3F);
    picture_hovering(context, look, (Point){566, 266}, 0.95F);
    for (int i = 0; i < 3; i++) {
        const float pulse = stuck ? 0.15F : 0.6F + 0.4F * sinf(picture_sway_time(context) * 6 - (float)i);
        sprite_draw_rounded(context->canvas, (Area){634 + (float)i * 20, 256, 12, 12}, 6,
                            colour_faded(COLOUR_INK, pulse));
    }
}

/* In the middle of the area, and smaller if need be, since all of it must be there to read. */
static void draw_fitted(Canvas *canvas, Area area, const char *text) {
    LabelStyle style = {22, COLOUR_INK, ALIGN_CENTRE, area.width, COLOUR_NONE};
    while (style.size > 12 && (float)label_count_lines(canvas, style, text) * label_line_height(style) > area.height) {
        style.size -= 2;
    }
    const float height = (float)(label_count_lines(canvas, style, text) - 1) * label_line_height(style);
    label_draw_wrapped(canvas, (Point){area_centre(area).x, area_centre(area).y - height / 2}, style, text);
}

static void draw(ScreenContext *context, void *state) {
    const Connect *connect = state;
    const LinkedText message = message_of(context, connect);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){200, 136, 880, 474}, title_of(context, connect));
    if (message.link[0] != '\0') {
        const Area card = {240, 296, 800, 120};
        draw_fitted(context->canvas, (Area){240, 186, 800, 104}, message.words);
        sprite_draw_rounded(context->canvas, card, 16, COLOUR_SKY);
        draw_fitted(context->canvas, area_grown(card, -10), message.link);
    } else {
        draw_picture(context, is_stuck(context, connect));
        draw_fitted(context->canvas, (Area){240, 334, 800, 156}, message.words);
    }
}

const Screen CONNECT_SCREEN = {
    .name = "connect", .state_size = sizeof(Connect), .enter = enter, .event = hear, .update = update, .draw = draw};
