/* Waiting for a server or a room, and what went wrong if it does not come. There is always a way onward. */
#include "client/screens/scene.h"

#include <math.h>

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

static bool is_stuck(const Game *game, const Connect *connect) {
    const PlayStatus status = game->state->status;
    return status == PLAY_FAILED || status == PLAY_KEY_CHANGED || connect->refusal[0] != '\0';
}

static LinkedText message_of(const Game *game, const Connect *connect) {
    const AddressText address = endpoint_format(&game->state->server);
    const char *text = game->state->problem[0] != '\0' ? game->state->problem : address.text;
    return linked_text_split(connect->refusal[0] != '\0' ? connect->refusal : text);
}

static void enter(Game *game, void *state) {
    ((Connect *)state)->put_out = !game->state->joining;
    /* Someone who only asked to play, and presses again, gets a race. */
    game->ui.focus = game->may_go_solo && game->state->status != PLAY_KEY_CHANGED ? ID_INSTEAD : ID_BACK;
}

static void hear(Game *game, void *state, const PlayEvent *event) {
    Connect *connect = state;
    const bool complaint = event->kind == PLAY_EVENT_REFUSED || event->kind == PLAY_EVENT_NOTICE;
    if (complaint && (game->state->in_room || game->state->joining)) {
        game_notify(game, event->text);
    } else if (complaint) {
        text_copy(connect->refusal, sizeof connect->refusal, event->text);
    }
    if ((complaint || event->kind == PLAY_EVENT_STATUS) && is_stuck(game, connect)) {
        /* Trusting a new key must take more than a stray press. */
        const WidgetId onward = message_of(game, connect).link[0] != '\0' ? ID_COPY : ID_MEND;
        game->ui.focus = game->state->status == PLAY_KEY_CHANGED ? ID_BACK : onward;
        announce(&game->announcer, (Announcement){.kind = ANNOUNCE_REFUSAL});
    }
}

static void update_mend(Game *game, const Connect *connect, Area area) {
    const bool bad_code = connect->refusal[0] != '\0' && game->def.start == START_JOIN;
    const bool new_key = game->state->status == PLAY_KEY_CHANGED;
    const char *retry = bad_code ? "Another code" : "Try again";
    if (!ui_button(&game->ui, ID_MEND, new_key ? WIDGET_KEY : WIDGET_PRIMARY, area,
                   new_key ? "Trust new key" : retry)) {
        return;
    }
    if (new_key) {
        play_trust_server(game->play);
    }
    if (bad_code && !new_key) {
        game->next = &JOIN_SCENE;
    } else if (game->online_is_hosted) {
        game_host(game);
    } else {
        game_start(game, game->def.start);
    }
}

static void update_instead(Game *game, Area area) {
    const bool host = game->def.start == START_CREATE && !game->online_is_hosted;
    if (ui_icon_button(&game->ui, ID_INSTEAD, WIDGET_BUTTON, area, host ? ART_ICON_HOST : ART_ICON_SOLO,
                       host ? "Host a game" : "Play solo")) {
        if (host) {
            game_host(game);
        } else {
            game_play_solo(game, game->def.settings);
        }
    }
}

/* Moves on by itself where it can, and says whether it did. */
static bool move_on(Game *game, const Connect *connect) {
    const PlayState *play = game->state;
    const bool silent = play->status != PLAY_ONLINE && play->status != PLAY_KEY_CHANGED &&
                        play->dismissal == REFUSAL_OTHER && !game_is_turned_away(game) &&
                        (play->status == PLAY_FAILED || game->now - game->online_since > SERVER_PATIENCE);
    if (game_is_solo(game)) {
        game_leave_room(game);
    } else if (play->status == PLAY_FAILED && play->dismissal == REFUSAL_PASSWORD) {
        game_notify(game, play->problem);
        game->next = &PASSWORD_SCENE;
    } else if (game->may_go_solo && silent) {
        Error news = {"The server did not answer, so this race is against bots."};
        if (play->status == PLAY_FAILED) {
            error_format(&news, "%s Meanwhile, this race is against bots.", play->problem);
        }
        game_notify(game, news.text);
        game_play_solo(game, game->def.settings);
    } else if (play->status == PLAY_ONLINE && !play->joining && !is_stuck(game, connect)) {
        game->next = play->in_room ? &LOBBY_SCENE : &MENU_SCENE;
    } else {
        return false;
    }
    return true;
}

static void update_copy(Game *game, const char *link) {
    if (link[0] == '\0' ||
        !ui_icon_button(&game->ui, ID_COPY, WIDGET_KEY, (Area){530, 430, 220, 54}, ART_ICON_COPY, "Copy the link")) {
        return;
    }
    if (window_copy_text(link)) {
        game_notify(game, "The link is ready to paste into your browser.");
    } else {
        game_refuse(game, "The link could not be copied.");
    }
}

static void update(Game *game, void *state) {
    Connect *connect = state;
    if (move_on(game, connect)) {
        return;
    }
    const bool stuck = is_stuck(game, connect);
    const float left = stuck ? 240 : 376;
    update_copy(game, message_of(game, connect).link);
    if (stuck) {
        update_mend(game, connect, (Area){left + 544, BUTTON_TOP, 256, 66});
    }
    /* Whoever pressed Play twice is not asking to cancel. */
    game->ui.disabled = !stuck && game->scene_age < MILLISECONDS(600);
    update_instead(game, (Area){left + 272, BUTTON_TOP, 256, 66});
    if (game_back(game, ID_BACK, (Area){left, BUTTON_TOP, 256, 66}, stuck ? "Back" : "Cancel")) {
        game_disconnect(game);
        game->next = &MENU_SCENE;
    }
}

static const char *title_of(const Game *game, const Connect *connect) {
    static const char *const TITLES[] = {
        [PLAY_CONNECTING] = "Connecting",     [PLAY_ONLINE] = "Finding the room",
        [PLAY_RECONNECTING] = "Reconnecting", [PLAY_KEY_CHANGED] = "This server has changed",
        [PLAY_FAILED] = "No connection",
    };
    if (connect->refusal[0] == '\0') {
        return TITLES[game->state->status];
    }
    return connect->put_out ? "Out of the room" : "Could not join";
}

static void draw_picture(Game *game, bool stuck) {
    const Look look = game->preferences.avatar.look;
    sprite_draw_rounded(game->canvas, (Area){490, 196, 300, 130}, 65, COLOUR_SKY);
    sprite_draw_art(game->canvas, stuck ? ART_ICON_WARNING : ART_ICON_SERVER, (Point){732, 260}, 1.3F);
    game_draw_hovering(game, look, (Point){566, 266}, 0.95F);
    for (int i = 0; i < 3; i++) {
        const float pulse = stuck ? 0.15F : 0.6F + 0.4F * sinf(game_sway_time(game) * 6 - (float)i);
        sprite_draw_rounded(game->canvas, (Area){634 + (float)i * 20, 256, 12, 12}, 6, colour_faded(COLOUR_INK, pulse));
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

static void draw(Game *game, void *state) {
    const Connect *connect = state;
    const LinkedText message = message_of(game, connect);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){200, 136, 880, 474}, title_of(game, connect));
    if (message.link[0] != '\0') {
        const Area card = {240, 296, 800, 120};
        draw_fitted(game->canvas, (Area){240, 186, 800, 104}, message.words);
        sprite_draw_rounded(game->canvas, card, 16, COLOUR_SKY);
        draw_fitted(game->canvas, area_grown(card, -10), message.link);
    } else {
        draw_picture(game, is_stuck(game, connect));
        draw_fitted(game->canvas, (Area){240, 334, 800, 156}, message.words);
    }
}

const Scene CONNECT_SCENE = {.name = "connect",
                             .state_size = sizeof(Connect),
                             .online = true,
                             .enter = enter,
                             .event = hear,
                             .update = update,
                             .draw = draw};
