/* A room between races: who is in it, who is ready, and what the host has chosen. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/pictures.h"
#include "client/session/series_table.h"
#include "client/ui/scoring.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    PAGE_SEATS = 12,
    SIDE_X = 776, /* the column of the room's settings */
    SIDE_WIDTH = 420,
    SIDE_HALF = (SIDE_WIDTH - 12) / 2,
    KICK_WIDTH = 42,
    FOOT = 570,
};

enum {
    ID_READY = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_INVITE,
    ID_REACH,
    ID_MODE,
    ID_RULES,
    ID_ROUNDS,
    ID_LOCK,
    ID_BOT_LEVEL,
    ID_ADD_BOT,
    ID_MUTE,
    ID_PAGE,
    ID_EMOTES,
    ID_KICKS = ID_EMOTES + EMOTE_COUNT,
    ID_SEATS = ID_KICKS + MAX_SEATS,
};

typedef struct {
    Invitation invitation;
    uint32_t page;
    SeriesTable table;
    uint32_t bot_level;
    uint32_t ready;
    PlayerId doomed; /* whom one more press would kick */
} Lobby;

static bool is_host(const ScreenContext *context) {
    return context->plays->state->room.host_seat == context->plays->state->room.own_seat;
}

static void enter(ScreenContext *context, void *state) {
    Lobby *lobby = state;
    lobby->bot_level = BOT_STEADY;
    if (context->options->autopilot) {
        play_set_ready(context->plays->shown, true);
    }
    /* Someone who is flapping already must not find Leave under their thumb. */
    context->ui->focus = context->plays->state->room.is_public ? ID_EMOTES : ID_READY;
}

static void count_seats(const PlayState *play, Lobby *lobby) {
    series_table_make(&lobby->table, play);
    lobby->ready = 0;
    for (uint32_t i = 0; i < lobby->table.count; i++) {
        lobby->ready += lobby->table.rows[i].info.ready ? 1 : 0;
    }
}

static uint32_t page_end(const Lobby *lobby) {
    return SDL_min(lobby->table.count, (lobby->page + 1) * PAGE_SEATS);
}

static Area slot_area(uint32_t slot) {
    const uint32_t row = slot / 2;
    return (Area){84 + (float)(slot % 2) * 336, 190 + (float)row * 52, 326, 46};
}

static bool can_kick(const ScreenContext *context, uint32_t seat) {
    return is_host(context) && seat != context->plays->state->room.own_seat;
}

static bool is_doomed(const Lobby *lobby, const SeriesRow *row) {
    return !row->info.bot && lobby->doomed == row->info.player;
}

/* What the button that removes them leaves of a player's slot. */
static Area seat_area(const ScreenContext *context, const Lobby *lobby, uint32_t index) {
    const SeriesRow *row = &lobby->table.rows[index];
    Area area = slot_area(index % PAGE_SEATS);
    area.width -= can_kick(context, row->seat) ? (is_doomed(lobby, row) ? 2.0F : 1.0F) * KICK_WIDTH + 4 : 0;
    return area;
}

/* A person cannot come back, so kicking one takes two presses. Returns whether the next will do it. */
static bool update_kick(ScreenContext *context, const Lobby *lobby, uint32_t index) {
    const SeriesRow *row = &lobby->table.rows[index];
    const WidgetId id = ID_KICKS + row->seat;
    const Area slot = slot_area(index % PAGE_SEATS);
    const float taken = seat_area(context, lobby, index).width + 4;
    const bool asking = is_doomed(lobby, row);
    const char *verb = row->info.bot ? "Remove" : "Kick";
    const bool pressed =
        ui_icon_button(context->ui, id, WIDGET_CHIP, (Area){slot.x + taken, slot.y, slot.width - taken, slot.height},
                       asking ? ART_NONE : ART_ICON_CROSS, asking ? "Kick?" : verb);
    if (pressed && (asking || row->info.bot)) {
        play_kick(context->plays->shown, row->seat);
        context->ui->focus = row->info.bot ? ID_ADD_BOT : ID_READY;
        return false;
    }
    return (pressed || asking) && context->ui->focus == id;
}

static void update_seats(ScreenContext *context, Lobby *lobby) {
    PlayerId doomed = 0;
    for (uint32_t i = lobby->page * PAGE_SEATS; i < page_end(lobby); i++) {
        const SeriesRow *row = &lobby->table.rows[i];
        const WidgetKind kind = row->seat == context->plays->state->room.own_seat ? WIDGET_OWN_ROW : WIDGET_ROW;
        if (!row->info.bot &&
            ui_button(context->ui, ID_SEATS + row->seat, kind, seat_area(context, lobby, i), row->info.avatar.name)) {
            context->browsing->source = context->plays->online_is_hosted ? SOURCE_HOSTED : SOURCE_SERVER;
            browsing_open_profile(context->browsing, context->navigator, row->info.player, row->info.avatar.name);
        }
        if (can_kick(context, row->seat) && update_kick(context, lobby, i)) {
            doomed = row->info.player;
        }
    }
    lobby->doomed = doomed;
}

static Area side_area(uint32_t row, uint32_t column) {
    return (Area){SIDE_X + (float)column * (SIDE_HALF + 12), 190 + (float)row * 64, SIDE_HALF, 54};
}

static ScoreText name_rounds(RoomSettings settings) {
    ScoreText name = {"One race"};
    if (settings.rounds > 1) {
        text_format(name.text, sizeof name.text, "%u rounds", (unsigned)settings.rounds);
    }
    return name;
}

static void update_host(ScreenContext *context, Lobby *lobby) {
    Ui *ui = context->ui;
    RoomSettings settings = context->plays->state->room.settings;
    uint32_t more_rounds = SDL_max(settings.rounds, 1) - 1;
    bool changed = control_settings(context, ID_MODE, side_area(0, 0), &settings);
    if (ui_choice(ui, ID_ROUNDS, side_area(1, 0), name_rounds(settings).text, &more_rounds, MAX_ROUNDS)) {
        settings.rounds = more_rounds + 1;
        changed = true;
    }
    if (ui_icon_button(ui, ID_LOCK, WIDGET_KEY, side_area(1, 1), settings.locked ? ART_ICON_LOCKED : ART_ICON_UNLOCKED,
                       settings.locked ? "Locked" : "Open")) {
        settings.locked = !settings.locked;
        changed = true;
    }
    if (changed) {
        play_set_settings(context->plays->shown, settings);
    }
    char level[32];
    text_format(level, sizeof level, "%s bot", bot_level_title((BotLevel)lobby->bot_level));
    ui_choice(ui, ID_BOT_LEVEL, side_area(2, 0), level, &lobby->bot_level, BOT_LEVEL_COUNT);
    if (ui_icon_button(ui, ID_ADD_BOT, WIDGET_KEY, side_area(2, 1), ART_ICON_ROBOT, "Add one")) {
        play_add_bot(context->plays->shown, (BotLevel)lobby->bot_level);
    }
}

static void update_invite(ScreenContext *context, Lobby *lobby) {
    const Area button = {956, 109, 232, 58};
    const Invitation *invitation = &lobby->invitation;
    const InviteText *best = &invitation->offers[0].invite;
    lobby->invitation = session_invitation(context->session);
    /* It waits for the router, or friends far away would be sent an invite that cannot work. */
    if (context->room->invite_copy_due && invitation->count > 0 && !invitation->pending) {
        copy_invite(context, best);
    }
    if (invitation->count > 0) {
        if (ui_icon_button(context->ui, ID_INVITE, WIDGET_BUTTON, button, ART_ICON_COPY, "Copy invite") &&
            copy_invite(context, best)) {
            notice_show(context->notice, "The invite is ready to paste.");
        }
    } else if (!context->plays->online_is_hosted && context->session->host != NULL &&
               ui_icon_button(context->ui, ID_INVITE, WIDGET_BUTTON, button, ART_ICON_HOST, "Host a game")) {
        session_host(context->session);
        return;
    }
    const Area details = invitation->count > 0 ? (Area){800, 109, 146, 58} : button;
    if (context->plays->online_is_hosted && ui_button(context->ui, ID_REACH, WIDGET_KEY, details, "Details")) {
        navigator_open(context->navigator, SCREEN_HOSTING_DETAILS);
    }
}

static void update_friends(ScreenContext *context, Lobby *lobby) {
    const uint32_t own = context->plays->state->room.own_seat;
    const bool ready = own < MAX_SEATS && context->plays->state->seats[own].ready;
    if (ui_icon_button(context->ui, ID_READY, ready ? WIDGET_BUTTON : WIDGET_PRIMARY, (Area){916, FOOT, 280, 68},
                       ready ? ART_NONE : ART_ICON_PLAY, ready ? "Not ready" : "Ready!")) {
        play_set_ready(context->plays->shown, !ready);
    }
    update_invite(context, lobby);
}

static void update(ScreenContext *context, void *state) {
    Lobby *lobby = state;
    const PlayState *play = context->plays->state;
    bool *muted = &context->user->preferences.mute_emotes;
    count_seats(play, lobby);
    if (!play->room.is_public) {
        update_friends(context, lobby);
    }
    if (navigator_top(context->navigator) != SCREEN_LOBBY) {
        return; /* the player has gone on, perhaps to host a game in place of this room */
    }
    if (is_host(context)) {
        update_host(context, lobby);
    }
    emotes_offer(context, ID_EMOTES, (Area){SIDE_X, 500, SIDE_WIDTH - 62, 52});
    if (ui_icon_button(context->ui, ID_MUTE, WIDGET_CHIP, (Area){SIDE_X + SIDE_WIDTH - 50, 500, 50, 52},
                       *muted ? ART_ICON_MUTED : ART_ICON_SPEECH, *muted ? "Emotes off" : "Emotes on")) {
        *muted = !*muted;
        userdata_save_preferences(context->user);
    }
    control_page(context, ID_PAGE, (Area){544, 506, 202, 46}, lobby->table.count, PAGE_SEATS, &lobby->page);
    update_seats(context, lobby);
    if (control_back(context, ID_LEAVE, (Area){84, FOOT, 170, 68}, "Leave")) {
        session_leave_room(context->session);
    } else if (!play->room.is_public && ui_icon_button(context->ui, ID_PRACTISE, WIDGET_BUTTON,
                                                       (Area){270, FOOT, 210, 68}, ART_ICON_PRACTICE, "Practise")) {
        session_practise(context->session);
    } else if (play->status == PLAY_RECONNECTING) {
        session_open_screen(context->session, SCREEN_CONNECT);
    }
}

static void draw_seat(ScreenContext *context, const Lobby *lobby, const SeriesRow *row, Area area) {
    Canvas *canvas = context->canvas;
    const SeatInfo *seat = &row->info;
    const float y = area_centre(area).y;
    const BirdFigure figure = bird_art_figure(seat->avatar.look, 0.4F);
    float left = area.x + 56;
    float right = area.x + area.width - 8;
    bird_art_draw(canvas, &figure, (Point){area.x + 28, y + 2}, 1);
    if (lobby->table.flown > 0) {
        label_format(canvas, (Point){right, y - 7},
                     (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_RIGHT}, "%u",
                     (unsigned)seat->points);
        label_draw(canvas, (Point){right, y + 12},
                   (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, "pts");
        right -= 44;
    }
    if (seat->ready && seat->status == SEAT_PRESENT) {
        sprite_draw_art(canvas, ART_TICK, (Point){right - 14, y}, 0.8F);
        right -= 32;
    }
    label_draw(canvas, (Point){left, y - 8}, (LabelStyle){.size = 21, .colour = COLOUR_INK, .max_width = right - left},
               seat->avatar.name);
    const LabelStyle small = {.size = 14, .colour = COLOUR_MUTED};
    if (seat->bot) {
        sprite_draw_art(canvas, ART_ICON_ROBOT, (Point){left + 9, y + 12}, 0.4F);
        left += 22;
        label_format(canvas, (Point){left, y + 13}, small, "%s bot", bot_level_title(seat->level));
    } else {
        label_format(canvas, (Point){left, y + 13}, small, "%s%s%s%s", player_tag(seat->player).text,
                     row->seat == context->plays->state->room.own_seat ? " · you" : "",
                     row->seat == context->plays->state->room.host_seat ? " · host" : "",
                     seat->status == SEAT_AWAY ? " · away" : "");
    }
}

/* People's rows are widgets, and have their own ground. */
static void draw_slots(ScreenContext *context, const Lobby *lobby) {
    for (uint32_t slot = 0; slot < PAGE_SEATS; slot++) {
        const uint32_t i = lobby->page * PAGE_SEATS + slot;
        if (i >= lobby->table.count) {
            sprite_draw_rounded(context->canvas, slot_area(slot), 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        } else if (lobby->table.rows[i].info.bot) {
            sprite_draw_rounded(context->canvas, seat_area(context, lobby, i), 12, COLOUR_PAPER_SHADE);
        }
    }
    label_format(context->canvas, (Point){90, 528}, (LabelStyle){.size = 21, .colour = COLOUR_MUTED},
                 "%u here, %u ready%s", (unsigned)lobby->table.count, (unsigned)lobby->ready,
                 context->plays->state->room.settings.locked ? " · the room is locked" : "");
}

static void draw_invite(ScreenContext *context, const Invitation *invitation) {
    const float width = context->plays->online_is_hosted ? 630 : 786;
    const bool advises = invitation->advice[0] != '\0';
    const float y = advises ? 116 : 124;
    const char *invite = invitation->count > 0 ? invitation->offers[0].invite.text : "No invite";
    const LabelStyle large = {.size = 22, .colour = COLOUR_INK, .max_width = width - 146};
    const LabelStyle small = {.size = advises ? 16 : 18, .colour = COLOUR_INK, .max_width = width};
    label_draw(context->canvas, (Point){162, y}, large, invite);
    picture_reach(context, (Point){172 + SDL_min(label_width(context->canvas, invite, large.size), large.max_width), y},
                  invitation_reach(invitation));
    label_format(context->canvas, (Point){162, advises ? 143 : 154}, small, "%s%s",
                 text_same(invite, context->room->copied_invite.text) ? "The invite is copied. " : "",
                 invitation->summary);
    label_draw(context->canvas, (Point){162, 164}, small, invitation->advice);
}

static void draw_heading(ScreenContext *context, const Lobby *lobby) {
    const bool is_public = context->plays->state->room.is_public;
    sprite_draw_rounded(context->canvas, (Area){84, 96, 1112, 84}, 20, COLOUR_SKY);
    sprite_draw_art(context->canvas, is_public ? ART_ICON_SERVER : ART_ICON_FRIENDS, (Point){124, 138}, 1);
    if (is_public) {
        label_draw(context->canvas, (Point){162, 124}, (LabelStyle){.size = 25, .colour = COLOUR_INK, .max_width = 790},
                   context->plays->state->server_name);
        label_draw(context->canvas, (Point){162, 154}, (LabelStyle){.size = 18, .colour = COLOUR_INK},
                   "Finding rivals. Bots take any places that are left.");
    } else {
        draw_invite(context, &lobby->invitation);
    }
}

static void draw_settings(ScreenContext *context) {
    const RoomSettings settings = context->plays->state->room.settings;
    const ScoreText rounds = name_rounds(settings);
    const char *const words[] = {mode_get(settings.mode)->title, rules_latest(settings.rules)->title, rounds.text,
                                 settings.locked ? "Locked" : "Open"};
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        const Area area = side_area(i / 2, i % 2);
        sprite_draw_rounded(context->canvas, area, 14, COLOUR_PAPER_SHADE);
        label_draw(context->canvas, area_centre(area),
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, words[i]);
    }
}

static void draw_lesson(ScreenContext *context) {
    const Mode *mode = mode_get(context->plays->state->room.settings.mode);
    const LabelStyle style = {.size = 21, .colour = COLOUR_INK, .max_width = SIDE_WIDTH - 100};
    const float top = side_area(is_host(context) ? 3 : 2, 0).y + 2;
    const Area card = {SIDE_X, top, SIDE_WIDTH, 488 - top};
    const float y = area_centre(card).y;
    const float height =
        (float)(label_count_lines(context->canvas, style, mode->lesson) - 1) * label_line_height(style);
    sprite_draw_rounded(context->canvas, card, 16, COLOUR_SKY);
    sprite_draw_art(context->canvas, picture_mode_icon(mode->id), (Point){card.x + 44, y}, 1.1F);
    label_draw_wrapped(context->canvas, (Point){card.x + 86, y - height / 2}, style, mode->lesson);
}

static void draw_status(ScreenContext *context, const Lobby *lobby) {
    const PlayState *play = context->plays->state;
    const Point at = {play->room.is_public ? STAGE_MIDDLE : 698, FOOT + 32};
    const LabelStyle style = {22, COLOUR_INK, ALIGN_CENTRE, 420, COLOUR_NONE};
    if (play->room.phase == PHASE_RACE) {
        label_draw(context->canvas, at, style, "A race is under way");
    } else if (!picture_countdown(context, at) && !play->room.is_public) {
        label_draw(context->canvas, at, style,
                   lobby->table.count > 1 ? "It starts when all are ready" : "Practise until your friends come");
    }
}

static void draw(ScreenContext *context, void *state) {
    const Lobby *lobby = state;
    char title[64];
    text_format(title, sizeof title, context->plays->state->room.is_public ? "Quick play%s" : "Room %s",
                context->plays->state->room.code.text);
    if (series_table_is_final(&lobby->table)) {
        text_append(title, sizeof title, " · Final points");
    } else if (lobby->table.flown > 0) {
        text_append(title, sizeof title, " · After round %u of %u", (unsigned)lobby->table.flown,
                    (unsigned)lobby->table.rounds);
    }
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){50, 52, 1180, 616}, title);
    draw_heading(context, lobby);
    draw_slots(context, lobby);
    if (!is_host(context)) {
        draw_settings(context);
    }
    draw_lesson(context);
    draw_status(context, lobby);
}

static void decorate(ScreenContext *context, void *state) {
    const Lobby *lobby = state;
    for (uint32_t i = lobby->page * PAGE_SEATS; i < page_end(lobby); i++) {
        const Area area = seat_area(context, lobby, i);
        draw_seat(context, lobby, &lobby->table.rows[i], area);
        emotes_draw_bubble(context, lobby->table.rows[i].seat, (Point){area.x + 26, area.y + 22});
    }
}

const Screen LOBBY_SCREEN = {
    .name = "lobby", .state_size = sizeof(Lobby), .enter = enter, .update = update, .draw = draw, .decorate = decorate};
