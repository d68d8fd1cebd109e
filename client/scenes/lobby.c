/* A room between races: who is in it, who is ready, and what the host has chosen. */
#include "client/scenes/scene.h"

#include "client/scenes/emotes.h"
#include "client/scenes/invitation.h"
#include "common/sim/mode.h"

enum {
    PAGE_SEATS = 12,
    SIDE_LEFT = 776, /* the column of the room's settings */
    SIDE_WIDTH = 420,
    SIDE_HALF = (SIDE_WIDTH - 12) / 2,
    FOOT = 570,
};

enum {
    ID_READY = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_INVITE,
    ID_MODE,
    ID_RULES,
    ID_LOCK,
    ID_MUTE,
    ID_PAGE,
    ID_EMOTES,
    ID_KICKS = ID_EMOTES + EMOTE_COUNT,
};

typedef struct {
    Invitation invitation;
    bool copied;
    uint32_t page;
    uint32_t order[MAX_SEATS]; /* the seats that are taken, with the player's own first */
    uint32_t count;
    uint32_t ready;
    PlayerId doomed; /* whom one more press would kick */
} Lobby;

static bool is_host(const Game *game) {
    return game->state->room.host_seat == game->state->room.own_seat;
}

static void enter(Game *game, void *state) {
    Lobby *lobby = state;
    Endpoint server = game->state->server;
    Endpoint outward;
    if (game->online_is_hosted && hosting_public_endpoint(game->hosting, &outward)) {
        server = outward;
    }
    lobby->invitation = invitation_make(&server, game->state->room.code, game->online_is_hosted);
    if (game->def.autopilot) {
        play_set_ready(game->play, true);
    }
    /* Someone who is flapping already must not find Leave under their thumb. */
    game->ui.focus = game->state->room.is_public ? ID_EMOTES : ID_READY;
}

static void copy_invite(Game *game, Lobby *lobby) {
    lobby->copied = window_copy_text(lobby->invitation.invite.text);
    if (!lobby->copied) {
        game_refuse(game, "The invite could not be copied, so read it out to your friends.");
    }
}

static void hear(Game *game, void *state, const PlayEvent *event) {
    if (event->kind == PLAY_EVENT_JOINED && game->def.start == START_CREATE && !game->state->room.is_public) {
        copy_invite(game, state);
    }
}

static void call_roll(const PlayState *play, Lobby *lobby) {
    lobby->count = 0;
    lobby->ready = 0;
    for (uint32_t i = 0; i < play->seat_count; i++) {
        const uint32_t seat = (play->room.own_seat + i) % play->seat_count;
        const SeatInfo *info = &play->seats[seat];
        if (info->status == SEAT_PRESENT || info->status == SEAT_AWAY) {
            lobby->order[lobby->count++] = seat;
            lobby->ready += info->ready ? 1 : 0;
        }
    }
}

static Area slot_area(uint32_t slot) {
    const uint32_t row = slot / 2;
    return (Area){84 + (float)(slot % 2) * 336, 190 + (float)row * 52, 326, 46};
}

static bool can_kick(const Game *game, uint32_t seat) {
    return is_host(game) && seat != game->state->room.own_seat && !game->state->seats[seat].bot;
}

/* A kick cannot be undone, so it takes two presses. */
static void update_kicks(Game *game, Lobby *lobby) {
    const PlayerId doomed = lobby->doomed;
    lobby->doomed = 0;
    for (uint32_t i = lobby->page * PAGE_SEATS; i < SDL_min(lobby->count, (lobby->page + 1) * PAGE_SEATS); i++) {
        const uint32_t seat = lobby->order[i];
        if (!can_kick(game, seat)) {
            continue;
        }
        const PlayerId player = game->state->seats[seat].player;
        const Area slot = slot_area(i % PAGE_SEATS);
        const bool asking = doomed == player;
        const float width = asking ? 88 : 42;
        const bool pressed = ui_icon_button(&game->ui, ID_KICKS + seat, asking ? WIDGET_KEY : WIDGET_ICON,
                                            (Area){slot.x + slot.width - width - 3, slot.y + 2, width, 41},
                                            asking ? ART_NONE : ART_ICON_CROSS, asking ? "Kick?" : "Kick");
        if (pressed && asking) {
            play_kick(game->play, seat);
            game->ui.focus = ID_READY;
        } else if ((pressed || asking) && game->ui.focus == ID_KICKS + seat) {
            lobby->doomed = player;
        }
    }
}

static Area side_area(uint32_t row, uint32_t column) {
    return (Area){SIDE_LEFT + (float)column * (SIDE_HALF + 12), 190 + (float)row * 64, SIDE_HALF, 54};
}

static void update_host(Game *game) {
    RoomSettings settings = game->state->room.settings;
    bool changed = game_choose_settings(game, ID_MODE, side_area(0, 0), &settings);
    if (ui_icon_button(&game->ui, ID_LOCK, WIDGET_KEY, side_area(1, 0),
                       settings.locked ? ART_ICON_LOCKED : ART_ICON_UNLOCKED, settings.locked ? "Locked" : "Open")) {
        settings.locked = !settings.locked;
        changed = true;
    }
    if (changed) {
        play_set_settings(game->play, settings);
    }
}

static void update_friends(Game *game, Lobby *lobby) {
    const uint32_t own = game->state->room.own_seat;
    const bool ready = own < MAX_SEATS && game->state->seats[own].ready;
    if (ui_icon_button(&game->ui, ID_READY, ready ? WIDGET_BUTTON : WIDGET_PRIMARY, (Area){916, FOOT, 280, 68},
                       ready ? ART_NONE : ART_ICON_PLAY, ready ? "Not ready" : "Ready!")) {
        play_set_ready(game->play, !ready);
    }
    if (ui_icon_button(&game->ui, ID_INVITE, WIDGET_BUTTON, (Area){956, 108, 232, 58}, ART_ICON_COPY, "Copy invite")) {
        copy_invite(game, lobby);
        if (lobby->copied) {
            game_notify(game, "The invite is ready to paste.");
        }
    }
}

static void update(Game *game, void *state) {
    Lobby *lobby = state;
    const PlayState *play = game->state;
    bool *muted = &game->preferences.mute_emotes;
    call_roll(play, lobby);
    if (!play->room.is_public) {
        update_friends(game, lobby);
    }
    if (is_host(game)) {
        update_host(game);
    }
    if (ui_icon_button(&game->ui, ID_MUTE, WIDGET_KEY, side_area(1, 1), *muted ? ART_ICON_MUTED : ART_ICON_SPEECH,
                       *muted ? "Emotes off" : "Emotes on")) {
        *muted = !*muted;
        game_remember(game);
    }
    emotes_offer(game, ID_EMOTES, (Area){SIDE_LEFT, 488, SIDE_WIDTH, 62});
    game_choose_page(game, ID_PAGE, (Area){544, 504, 202, 46}, lobby->count, PAGE_SEATS, &lobby->page);
    update_kicks(game, lobby);
    if (game_back(game, ID_LEAVE, (Area){84, FOOT, 170, 68}, "Leave")) {
        game_leave_room(game);
    } else if (!play->room.is_public && ui_icon_button(&game->ui, ID_PRACTISE, WIDGET_BUTTON,
                                                       (Area){270, FOOT, 210, 68}, ART_ICON_PRACTICE, "Practise")) {
        game_practise(game);
    } else if (play->status == PLAY_RECONNECTING) {
        game->next = &CONNECT_SCENE;
    }
}

static void draw_seat(Game *game, uint32_t index, Area area) {
    const SeatInfo *seat = &game->state->seats[index];
    const bool host = index == game->state->room.host_seat;
    const float y = area_centre(area).y;
    const float right = area.x + area.width - (can_kick(game, index) ? 48.0F : 6.0F);
    const bool away = seat->status != SEAT_PRESENT;
    const float room = right - area.x - 100 - (host ? 58.0F : 0) - (away ? 24.0F : 0);
    sprite_draw_rounded(game->canvas, area, 14,
                        index == game->state->room.own_seat ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    const float end = game_draw_player(game, (Point){area.x + 4, y}, &seat->profile, seat->bot, room);
    if (host) {
        ui_draw_tag(game->canvas, (Point){end, y}, COLOUR_BAD, "HOST");
    }
    if (away) {
        ui_draw_tag(game->canvas, (Point){right - 58, y}, COLOUR_MUTED, "AWAY");
    } else if (seat->ready) {
        sprite_draw_art(game->canvas, ART_TICK, (Point){right - 18, y}, 0.9F);
    }
}

static void draw_seats(Game *game, const Lobby *lobby) {
    for (uint32_t slot = 0; slot < PAGE_SEATS; slot++) {
        const uint32_t i = lobby->page * PAGE_SEATS + slot;
        if (i < lobby->count) {
            draw_seat(game, lobby->order[i], slot_area(slot));
        } else {
            sprite_draw_rounded(game->canvas, slot_area(slot), 14, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        }
    }
    label_format(game->canvas, (Point){90, 526}, (LabelStyle){.size = 21, .colour = COLOUR_MUTED},
                 "%u here, %u ready%s", (unsigned)lobby->count, (unsigned)lobby->ready,
                 game->state->room.settings.locked ? " · the room is locked" : "");
}

static void draw_heading(Game *game, const Lobby *lobby) {
    const Invitation *invitation = &lobby->invitation;
    const bool is_public = game->state->room.is_public;
    const LabelStyle large = {.size = 25, .colour = COLOUR_INK, .max_width = 790};
    const LabelStyle small = {
        .size = 18, .colour = invitation->this_computer_only && !is_public ? COLOUR_BAD : COLOUR_INK, .max_width = 790};
    sprite_draw_rounded(game->canvas, (Area){84, 100, 1112, 76}, 20, COLOUR_SKY);
    sprite_draw_art(game->canvas, is_public ? ART_ICON_SERVER : ART_ICON_FRIENDS, (Point){124, 138}, 1);
    label_draw(game->canvas, (Point){162, 124}, large, is_public ? game->state->server_name : invitation->invite.text);
    label_format(game->canvas, (Point){162, 154}, small, "%s%s", lobby->copied ? "The invite is copied. " : "",
                 is_public ? "Finding rivals. Bots take any places that are left." : invitation->reach);
}

static void draw_settings(Game *game) {
    const RoomSettings settings = game->state->room.settings;
    const Mode *mode = mode_get(settings.mode);
    const LabelStyle style = {21, COLOUR_INK, ALIGN_CENTRE, SIDE_WIDTH - 40, COLOUR_NONE};
    const Area card = {SIDE_LEFT, side_area(2, 0).y + 2, SIDE_WIDTH, 154};
    if (!is_host(game)) {
        const char *const words[] = {mode->title, rules_latest(settings.rules)->title,
                                     settings.locked ? "Locked" : "Open"};
        for (uint32_t i = 0; i < 3; i++) {
            const Area area = side_area(i / 2, i % 2);
            sprite_draw_rounded(game->canvas, area, 14, COLOUR_PAPER_SHADE);
            label_draw(game->canvas, area_centre(area), style, words[i]);
        }
    }
    const float height = (float)(label_count_lines(game->canvas, style, mode->lesson) - 1) * label_line_height(style);
    sprite_draw_rounded(game->canvas, card, 16, COLOUR_PAPER_SHADE);
    sprite_draw_art(game->canvas, game_mode_icon(settings.mode), (Point){area_centre(card).x, card.y + 38}, 0.9F);
    label_draw_wrapped(game->canvas, (Point){area_centre(card).x, card.y + 104 - height / 2}, style, mode->lesson);
}

static void draw_status(Game *game, const Lobby *lobby) {
    const PlayState *play = game->state;
    const Point at = {play->room.is_public ? STAGE_MIDDLE : 698, FOOT + 32};
    const LabelStyle style = {22, COLOUR_INK, ALIGN_CENTRE, 420, COLOUR_NONE};
    if (play->room.phase == PHASE_RACE) {
        label_draw(game->canvas, at, style, "A race is under way");
    } else if (play->starts_at > game->now) {
        label_format(game->canvas, at, (LabelStyle){.size = 30, .colour = COLOUR_GOOD, .align = ALIGN_CENTRE},
                     "The race starts in %d", (int)((play->starts_at - game->now) / SECONDS(1)) + 1);
    } else if (!play->room.is_public) {
        label_draw(game->canvas, at, style,
                   lobby->count > 1 ? "It starts when all are ready" : "Practise until your friends come");
    }
}

static void draw(Game *game, void *state) {
    const Lobby *lobby = state;
    char title[32];
    text_format(title, sizeof title, game->state->room.is_public ? "Quick play%s" : "Room %s",
                game->state->room.code.text);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){50, 52, 1180, 616}, title);
    draw_heading(game, lobby);
    draw_seats(game, lobby);
    draw_settings(game);
    draw_status(game, lobby);
}

static void decorate(Game *game, void *state) {
    const Lobby *lobby = state;
    for (uint32_t i = lobby->page * PAGE_SEATS; i < SDL_min(lobby->count, (lobby->page + 1) * PAGE_SEATS); i++) {
        const Area slot = slot_area(i % PAGE_SEATS);
        emotes_draw_bubble(game, lobby->order[i], (Point){slot.x + 26, slot.y + 22});
    }
}

const Scene LOBBY_SCENE = {.name = "lobby",
                           .state_size = sizeof(Lobby),
                           .online = true,
                           .enter = enter,
                           .event = hear,
                           .update = update,
                           .draw = draw,
                           .decorate = decorate};
