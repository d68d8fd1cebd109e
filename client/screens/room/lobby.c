/* A room between races: who is in it, who is ready, and what the host has chosen. */
#include "client/screens/screen.h"

#include <string.h>

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"
#include "client/screens/room/ballot.h"
#include "client/screens/room/invite_card.h"
#include "client/screens/room/playlist_editor.h"
#include "client/screens/room/room_settings.h"
#include "client/screens/room/seat_list.h"
#include "client/screens/room/team_table.h"
#include "client/session/company.h"
#include "common/model/party.h"

#define DRAFT_TIME SECONDS(1) /* on top of a round trip */

enum {
    ID_READY = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_PAUSE,
    ID_SUMMARY,
    ID_DONE,
    ID_MUTE,
    ID_INVITE,
    ID_SETTINGS = ID_INVITE + INVITE_CARD_IDS,
    ID_EMOTES = ID_SETTINGS + ROOM_SETTINGS_IDS,
    ID_TEAMS = ID_EMOTES + EMOTE_COUNT,
    ID_BALLOT = ID_TEAMS + MAX_TEAMS,
    ID_SEATS = ID_BALLOT + MAX_BALLOT,
    ID_PLAYLIST = ID_SEATS + SEAT_LIST_IDS,
};

enum {
    SERVER_CARD_HEIGHT = 96,
    SIDE_WIDTH = 440,
};

/* These are not screens of their own, so that a countdown finds the player in the lobby whichever is on show. */
typedef enum {
    VIEW_ROOM,
    VIEW_SETTINGS, /* in a compact window, which cannot show them beside the seats */
    VIEW_PLAYLIST,
    VIEW_QR_CODE,
} View;

typedef struct {
    Page page;
    Area heading; /* the invite, or the server of a public room */
    Area seats;
    Area settings;
    Area teams;
    Area ballot;
    Area emotes; /* empty if the ballot has its place */
    Area status;
} Places;

typedef struct {
    Session *session;
    const Plays *plays;
    UserData *user;
    RoomMemory *room;
    bool autopilot;

    View view;
    View next_view; /* it takes over between frames, as a screen does */
    Places places;
    SeatList seats;
    InviteCard invite;
    uint32_t bot_level;
    /* The settings as the host has just asked for them, so that quick presses add up; after that, as they are. */
    RoomSettings draft;
    Micros draft_until;
} Lobby;

static void enter(const GameParts *parts, void *state) {
    Lobby *lobby = state;
    lobby->session = parts->session;
    lobby->plays = parts->plays;
    lobby->user = parts->user;
    lobby->room = parts->room;
    lobby->autopilot = parts->options->autopilot;
    lobby->seats = (SeatList){.plays = parts->plays, .emotes = parts->room->emotes, .browsing = parts->browsing};
    lobby->invite = (InviteCard){.session = parts->session, .room = parts->room, .browser = parts->options->browser};
    lobby->bot_level = BOT_STEADY;
    /* Someone who is flapping already must not find Leave under their thumb. */
    parts->ui->focus = parts->plays->state->room.is_public ? ID_EMOTES : ID_READY;
}

static Places arrange_columns(const Layout *layout, const RoomInfo *room) {
    const float gap = layout->gap;
    const float heading = room->is_public ? SERVER_CARD_HEIGHT : INVITE_CARD_HEIGHT;
    Places places = {.page = page_fit(layout, layout->upright ? 520 : 1112, layout->upright ? 860 : 520)};
    Area *seats = &places.seats;
    *seats = places.page.body;
    if (layout->upright) {
        places.heading = area_cut(seats, SIDE_TOP, heading, gap);
        places.emotes = area_cut(seats, SIDE_BOTTOM, CONTROL_SIZE, gap);
        places.settings = area_cut(seats, SIDE_BOTTOM, CONTROL_SIZE, gap);
        return places;
    }
    places.settings = area_cut(seats, SIDE_RIGHT, layout->compact ? seats->width * 0.55F : SIDE_WIDTH, 2 * gap);
    places.emotes = area_cut(&places.settings, SIDE_BOTTOM, CONTROL_SIZE, gap);
    if (layout->compact) {
        places.heading = places.settings;
        places.settings = area_cut(&places.heading, SIDE_BOTTOM, CONTROL_SIZE, gap);
    } else {
        places.heading = area_cut(seats, SIDE_TOP, heading, gap);
    }
    return places;
}

static Places arrange_room(const Layout *layout, const RoomInfo *room) {
    Places places = arrange_columns(layout, room);
    places.ballot = ballot_arrange(layout, room, &places.seats, &places.emotes);
    if (party_teams(&room->settings) > 0) {
        places.teams = area_cut(&places.seats, SIDE_TOP, CONTROL_SIZE, layout->gap);
    }
    return places;
}

static void offer_emotes(const ScreenContext *context, const Lobby *lobby, Area area) {
    bool *muted = &lobby->user->preferences.mute_emotes;
    const Area mute = area_cut(&area, SIDE_RIGHT, CONTROL_SIZE, 2);
    emotes_offer(context, lobby->plays->shown, ID_EMOTES, area);
    if (ui_icon_button(context->ui, ID_MUTE, WIDGET_CHIP, mute, *muted ? ART_ICON_MUTED : ART_ICON_SPEECH,
                       *muted ? "Emotes off" : "Emotes on")) {
        *muted = !*muted;
        memset(lobby->room->emotes, 0, sizeof lobby->room->emotes); /* those that are up go at once */
        userdata_save_preferences(lobby->user);
    }
}

static void offer_ready(Ui *ui, Play *play, Area area) {
    const PlayState *state = play_state(play);
    const uint32_t own = state->room.own_seat;
    const bool ready = own < MAX_SEATS && state->seats[own].ready;
    if (ui_icon_button(ui, ID_READY, ready ? WIDGET_BUTTON : WIDGET_PRIMARY, area, ready ? ART_NONE : ART_ICON_PLAY,
                       ready ? "Not ready" : "Ready!")) {
        play_set_ready(play, !ready);
    }
}

/* In the middle of a series, the host has more use for a pause than for practice. */
static void offer_break(Ui *ui, Lobby *lobby, Area area) {
    RoomSettings *settings = &lobby->draft;
    const RoomInfo *room = &lobby->plays->state->room;
    if (!room_info_is_host(room) || !series_is_live(&room->series)) {
        if (ui_icon_button(ui, ID_PRACTISE, WIDGET_BUTTON, area, ART_ICON_PRACTICE, "Practise")) {
            session_practise(lobby->session);
        }
    } else if (ui_button(ui, ID_PAUSE, WIDGET_BUTTON, area, settings->paused ? "Resume" : "Pause")) {
        settings->paused = !settings->paused;
    }
}

/* Returns the view that the player asks for. */
static View update_room(const ScreenContext *context, Lobby *lobby) {
    const Places *places = &lobby->places;
    const bool is_public = lobby->plays->state->room.is_public;
    const float gap = context->layout->gap;
    View next = VIEW_ROOM;
    Area footer = places->page.footer;
    const Area ready = area_cut(&footer, SIDE_RIGHT, SDL_min(footer.width * 0.42F, 280), gap);
    const Area leave = area_cut(&footer, SIDE_LEFT, SDL_min(footer.width * 0.42F, 170), gap);
    if (!is_public) {
        offer_ready(context->ui, lobby->plays->shown, ready);
        next = invite_card_update(context, &lobby->invite, ID_INVITE, places->heading) ? VIEW_QR_CODE : next;
    }
    if (navigator_top(context->navigator) != SCREEN_LOBBY) {
        return VIEW_ROOM; /* the player has gone on, perhaps to host a game in place of this room */
    }
    Play *play = lobby->plays->shown;
    if (!context->layout->compact) {
        next = room_settings_update(context, play, ID_SETTINGS, places->settings, &lobby->draft, &lobby->bot_level)
                   ? VIEW_PLAYLIST
                   : next;
    } else if (room_settings_summarise(context->ui, &lobby->plays->state->room, ID_SUMMARY, places->settings)) {
        next = VIEW_SETTINGS;
    }
    if (places->emotes.width > 0) {
        offer_emotes(context, lobby, places->emotes);
    }
    ballot_offer(context, play, ID_BALLOT, places->ballot);
    if (seat_list_update(context, &lobby->seats, ID_SEATS, places->seats)) {
        context->ui->focus = ID_READY;
    }
    team_table_offer(context->ui, play, ID_TEAMS, &lobby->seats.table, places->teams);
    lobby->places.status = lobby->seats.caption;
    if (control_back(context->ui, ID_LEAVE, leave, "Leave")) {
        session_leave_room(lobby->session);
    } else if (!is_public) {
        offer_break(context->ui, lobby, area_cut(&footer, SIDE_LEFT, 210, 0));
    }
    return next;
}

static View update_detail(const ScreenContext *context, Lobby *lobby) {
    Page page = lobby->places.page;
    const Area done = area_cut(&page.footer, SIDE_RIGHT, SDL_min(page.footer.width * 0.36F, 280), context->layout->gap);
    lobby->places.status = page.footer;
    lobby->invite.invitation = session_invitation(lobby->session);
    View next = lobby->view;
    if (lobby->view == VIEW_SETTINGS &&
        room_settings_update(context, lobby->plays->shown, ID_SETTINGS, page.body, &lobby->draft, &lobby->bot_level)) {
        next = VIEW_PLAYLIST;
    } else if (lobby->view == VIEW_PLAYLIST && room_info_is_host(&lobby->plays->state->room)) {
        playlist_editor_update(context, ID_PLAYLIST, page.body,
                               area_cut(&page.footer, SIDE_LEFT, SDL_min(page.footer.width, 280), 0), &lobby->draft);
    } else if (lobby->view == VIEW_PLAYLIST) {
        next = VIEW_ROOM;
    }
    series_table_make(&lobby->seats.table, lobby->plays->state);
    if (control_back(context->ui, ID_DONE, done, "Done")) {
        next = lobby->view == VIEW_PLAYLIST && context->layout->compact ? VIEW_SETTINGS : VIEW_ROOM;
    }
    return next;
}

static void send_draft(const ScreenContext *context, Lobby *lobby, const RoomSettings *before) {
    const RoomSettings *draft = &lobby->draft;
    if (!party_same_races(draft, before) || draft->paused != before->paused || draft->locked != before->locked) {
        play_set_settings(lobby->plays->shown, *draft);
        lobby->draft_until = context->now + DRAFT_TIME + lobby->plays->state->stats.round_trip;
    }
}

static void update(const ScreenContext *context, void *state) {
    Lobby *lobby = state;
    if (lobby->next_view != lobby->view) {
        lobby->view = lobby->next_view;
        context->ui->focus = lobby->view == VIEW_ROOM ? ID_READY : ID_DONE;
    }
    if (lobby->autopilot) {
        play_set_ready(lobby->plays->shown, true);
    }
    lobby->places = arrange_room(context->layout, &lobby->plays->state->room);
    if (lobby->view == VIEW_SETTINGS || lobby->view == VIEW_PLAYLIST) {
        const bool upright = context->layout->upright;
        lobby->places.page = page_fit(context->layout, upright ? 520 : 900, upright ? 620 : 330);
    } else if (lobby->view == VIEW_QR_CODE && context->layout->upright) {
        lobby->places.page = page_fit(context->layout, 520, 600);
    }
    const RoomSettings before = context->now < lobby->draft_until ? lobby->draft : lobby->plays->state->room.settings;
    lobby->draft = before;
    lobby->next_view = lobby->view == VIEW_ROOM ? update_room(context, lobby) : update_detail(context, lobby);
    send_draft(context, lobby, &before);
    if (navigator_top(context->navigator) == SCREEN_LOBBY && lobby->plays->state->status == PLAY_RECONNECTING) {
        session_open_screen(lobby->session, SCREEN_CONNECT);
    }
}

static void draw_server(Canvas *canvas, const PlayState *play, Area area) {
    const Company company = company_of(play, false);
    char text[sizeof company.names + 64];
    text_format(text, sizeof text, "%s %s. Bots take any places that are left.",
                company.count > 0 ? "Racing with" : "Finding rivals on",
                company.count > 0 ? company.names : play->server_name);
    picture_note(canvas, area, ART_ICON_SERVER, text);
}

static void draw_status(const ScreenContext *context, const PlayState *play, const SeatList *seats, Area area) {
    uint32_t here = 0;
    uint32_t ready = 0;
    for (uint32_t i = 0; i < seats->table.count; i++) {
        here += seats->table.rows[i].info.status != SEAT_LEFT ? 1 : 0;
        ready += seats->table.rows[i].info.ready ? 1 : 0;
    }
    char text[64];
    text_format(text, sizeof text, "%u here, %u ready%s", (unsigned)here, (unsigned)ready,
                play->room.settings.locked ? " · the room is locked" : "");
    const bool one_line = area.width > 600;
    const Area count =
        one_line ? area_cut(&area, SIDE_LEFT, area.width / 2, 0) : area_cut(&area, SIDE_TOP, area.height * 0.45F, 0);
    const LabelStyle style = {.size = 21, .colour = COLOUR_INK, .align = one_line ? ALIGN_RIGHT : ALIGN_LEFT};
    ui_draw_paragraph(context->canvas, count, (LabelStyle){.size = style.size, .colour = COLOUR_MUTED}, text);
    if (play->room.phase == PHASE_RACE) {
        ui_draw_paragraph(context->canvas, area, style, "A race is under way");
    } else if (!picture_countdown(context, play, area, style.align) && !play->room.is_public) {
        const char *unpaused = here > 1 ? "It starts when all are ready" : "Practise until your friends come";
        ui_draw_paragraph(context->canvas, area, style,
                          play->room.settings.paused ? "Paused until the host is ready" : unpaused);
    }
}

static void draw_panel(Canvas *canvas, const Lobby *lobby) {
    const PlayState *play = lobby->plays->state;
    const SeriesTable *table = &lobby->seats.table;
    char title[64];
    text_format(title, sizeof title, play->room.is_public ? "Quick play%s" : "Room %s", play->room.code.text);
    if (series_table_is_final(table)) {
        text_append(title, sizeof title, table->cup ? " · The cup is over" : " · Final points");
    } else if (table->flown > 0) {
        text_append(title, sizeof title, " · After round %u of %u", (unsigned)table->flown, (unsigned)table->rounds);
    }
    ui_draw_panel(canvas, lobby->places.page.panel, title);
}

static void draw_room(const ScreenContext *context, const Lobby *lobby) {
    const PlayState *play = lobby->plays->state;
    if (play->room.is_public) {
        draw_server(context->canvas, play, lobby->places.heading);
    } else {
        invite_card_draw(context->canvas, &lobby->invite);
    }
    if (!context->layout->compact) {
        room_settings_draw(context, &play->room, lobby->places.settings);
    }
    seat_list_draw(context->canvas, &lobby->seats);
}

static void draw(const ScreenContext *context, void *state) {
    const Lobby *lobby = state;
    draw_panel(context->canvas, lobby);
    if (lobby->view == VIEW_SETTINGS) {
        room_settings_draw(context, &lobby->plays->state->room, lobby->places.page.body);
    } else if (lobby->view == VIEW_PLAYLIST) {
        playlist_editor_draw(context, lobby->places.page.body, &lobby->draft);
        return; /* its own button has the place of the status */
    } else if (lobby->view == VIEW_QR_CODE) {
        invite_card_draw_large(context, &lobby->invite, lobby->places.page.body);
    } else {
        draw_room(context, lobby);
    }
    draw_status(context, lobby->plays->state, &lobby->seats, lobby->places.status);
}

static void decorate(const ScreenContext *context, void *state) {
    const Lobby *lobby = state;
    if (lobby->view == VIEW_ROOM) {
        invite_card_decorate(context->canvas, &lobby->invite);
        seat_list_decorate(context, &lobby->seats);
        team_table_draw(context->canvas, &lobby->seats.table, lobby->places.teams);
        ballot_draw(context, lobby->plays->state, lobby->places.ballot);
    }
}

const Screen LOBBY_SCREEN = {
    .name = "lobby", .state_size = sizeof(Lobby), .enter = enter, .update = update, .draw = draw, .decorate = decorate};
