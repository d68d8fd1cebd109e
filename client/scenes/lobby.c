/* A room between races: who is in it, who is ready, and what the host has chosen. */
#include "client/scenes/scene.h"

#include "common/sim/mode.h"

enum {
    ID_READY = 1,
    ID_LEAVE,
    ID_INVITE,
    ID_MODE,
    ID_RULES
};
enum {
    SEAT_ROWS = 6,
    SEATS_SHOWN = 2 * SEAT_ROWS
};

static void enter(Game *game, void *state) {
    (void)state;
    if (game->def.autopilot) {
        play_set_ready(game->play, true);
    }
}

static void update(Game *game, void *state) {
    (void)state;
    const RoomInfo *room = &game->state->room;
    if (!room->is_public) {
        const bool ready = room->own_seat < MAX_SEATS && game->state->seats[room->own_seat].ready;
        if (ui_button(&game->ui, ID_READY, WIDGET_PRIMARY, (Area){780, 560, 300, 66}, ready ? "Not ready" : "Ready!")) {
            play_set_ready(game->play, !ready);
        }
        if (ui_button(&game->ui, ID_INVITE, WIDGET_BUTTON, (Area){490, 560, 274, 66}, "Copy invite")) {
            const InviteText invite = invite_format(&game->server, room->code);
            game_notify(game, window_copy_text(invite.text) ? "The invite is ready to paste." : invite.text);
        }
    }
    RoomSettings settings = room->settings;
    if (room->host_seat == room->own_seat &&
        game_choose_settings(game, ID_MODE, (Area){372, 112, 260, 54}, &settings)) {
        play_set_settings(game->play, settings);
    }
    /* In a public room Leave is the only button, and someone who is flapping already does not mean to press it. */
    const bool flapping = room->is_public && game->ui.input->pressed == (ACTION_FLAP | ACTION_CONFIRM);
    if (game_back(game, ID_LEAVE, (Area){200, 560, 274, 66}, "Leave") && !flapping) {
        game_leave_room(game);
    }
}

static void draw_seat(Game *game, uint32_t index, uint32_t slot) {
    const SeatInfo *seat = &game->state->seats[index];
    const uint32_t row = slot / 2;
    const Area area = {200 + (float)(slot % 2) * 446, 222 + (float)row * 48, 434, 43};
    const float y = area_centre(area).y;
    sprite_draw_rounded(game->canvas, area, 12,
                        index == game->state->room.own_seat ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    const float end = game_draw_player(game, (Point){area.x + 6, y}, &seat->profile, seat->bot, 220);
    if (index == game->state->room.host_seat) {
        ui_draw_tag(game->canvas, (Point){end, y}, COLOUR_BAD, "HOST");
    }
    if (seat->ready && seat->status == SEAT_PRESENT) {
        sprite_draw_art(game->canvas, ART_TICK, (Point){area.x + area.width - 26, y}, 1);
    } else {
        label_draw(game->canvas, (Point){area.x + area.width - 12, y},
                   (LabelStyle){.size = 16, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT},
                   seat->status == SEAT_PRESENT ? "waiting" : "away");
    }
}

static void draw(Game *game, void *state) {
    (void)state;
    const PlayState *play = game->state;
    const Mode *mode = mode_get(play->room.settings.mode);
    const Rules *rules = rules_latest(play->room.settings.rules);
    const LabelStyle note = {.size = 22, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    char title[32];
    text_format(title, sizeof title, play->room.is_public ? "Quick play%s" : "Room %s", play->room.code.text);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){164, 60, 952, 598}, title);
    if (play->room.host_seat != play->room.own_seat) {
        label_format(game->canvas, (Point){STAGE_MIDDLE, 140},
                     (LabelStyle){.size = 32, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, "%s · %s", mode->title,
                     rules->title);
    }
    label_draw(game->canvas, (Point){STAGE_MIDDLE, 194}, note, mode->lesson);
    uint32_t count = 0;
    uint32_t budget = 8;
    for (uint32_t i = 0; i < play->seat_count; i++) {
        if (play->seats[i].status != SEAT_EMPTY && count++ < SEATS_SHOWN) {
            draw_seat(game, i, count - 1);
            budget = bird_art_prepare(game->canvas, play->seats[i].profile.look.colour,
                                      bird_art_scale(rules, camera_at(rules, 0).unit), budget);
        }
    }
    if (play->starts_at > game->now) {
        label_format(game->canvas, (Point){STAGE_MIDDLE, 532}, note, "%u here. The race starts in %d", (unsigned)count,
                     (int)((play->starts_at - game->now) / SECONDS(1)) + 1);
    } else {
        label_format(game->canvas, (Point){STAGE_MIDDLE, 532}, note, "%u here. The race starts when everyone is ready",
                     (unsigned)count);
    }
}

const Scene LOBBY_SCENE = {.online = true, .enter = enter, .update = update, .draw = draw};
