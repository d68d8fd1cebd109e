/* Who can join a hosted game: every invite to it, what the router said, and the ways round a router. */
#include "client/screens/scene.h"

#include "common/base/memory.h"

enum {
    ID_BACK = 1,
    ID_ROUTER,
    ID_COPIES,
    LEFT = 124,
    WIDTH = 1032,
    ROWS_TOP = 190,
    ROW_PITCH = 52,
    COPY_WIDTH = 130,
    CARD_GAP = 12,
    CARDS_FOOT = 566,
};

static Area row_area(size_t row) {
    return (Area){LEFT, ROWS_TOP + (float)row * ROW_PITCH, WIDTH - COPY_WIDTH - 6, ROW_PITCH - 6};
}

static void update(Game *game, void *state) {
    Invitation *invitation = state;
    *invitation = game_invitation(game);
    if (game_back(game, ID_BACK, (Area){LEFT, 582, 200, 60}, "Back")) {
        game->next = &LOBBY_SCENE;
    }
    bool *ask = &game->preferences.ask_router;
    const char *undo = game->home.mapping.outer.port != 0 ? "Close the port" : "Stop asking";
    if (ui_icon_button(&game->ui, ID_ROUTER, WIDGET_KEY, (Area){896, 582, 260, 60},
                       *ask ? ART_ICON_LOCKED : ART_ICON_UNLOCKED, *ask ? undo : "Ask the router")) {
        *ask = !*ask;
        game_remember(game);
    }
    for (uint32_t i = 0; i < invitation->count; i++) {
        const Area row = row_area(i);
        if (ui_icon_button(&game->ui, ID_COPIES + i, WIDGET_CHIP,
                           (Area){LEFT + WIDTH - COPY_WIDTH, row.y, COPY_WIDTH, row.height}, ART_ICON_COPY, "Copy") &&
            game_copy_invite(game, &invitation->offers[i].invite)) {
            game_notify(game, "The invite is ready to paste.");
        }
    }
}

static void draw_finding(Game *game, const Invitation *invitation) {
    const Area area = {LEFT, 100, WIDTH, 80};
    const LabelStyle style = {.size = 21, .colour = COLOUR_INK, .max_width = WIDTH - 110};
    const float y = area_centre(area).y;
    const int lines = label_count_lines(game->canvas, style, invitation->explanation);
    const bool fine = invitation_reach(invitation) == REACH_INTERNET || invitation->pending;
    sprite_draw_rounded(game->canvas, area, 20, COLOUR_SKY);
    sprite_draw_art(game->canvas, fine ? ART_ICON_HOST : ART_ICON_WARNING, (Point){LEFT + 44, y}, 1);
    label_draw_wrapped(game->canvas, (Point){LEFT + 86, y - (float)(lines - 1) * label_line_height(style) / 2}, style,
                       invitation->explanation);
}

static void draw_offer(Game *game, const Offer *offer, Area row) {
    const float y = area_centre(row).y;
    sprite_draw_rounded(game->canvas, row, 12, COLOUR_PAPER_SHADE);
    game_draw_reach(game, (Point){row.x + 12, y}, offer->reach);
    label_draw(game->canvas, (Point){row.x + 156, y}, (LabelStyle){.size = 21, .colour = COLOUR_INK},
               offer->invite.text);
    label_draw(game->canvas, (Point){row.x + row.width - 14, y},
               (LabelStyle){.size = 16, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, offer->audience);
}

static void draw_ways_out(Game *game, const Invitation *invitation) {
    const bool open = invitation_reach(invitation) == REACH_INTERNET;
    const struct {
        ArtId icon;
        const char *title;
        const char *text;
    } ways[] = {
        {ART_ICON_UNLOCKED, open ? "Check the firewall" : "Forward the port", invitation->forwarding},
        {ART_ICON_FRIENDS, "Use a mesh VPN",
         "Join one with your friends, such as Tailscale or ZeroTier. Its invite then appears on this screen."},
        {ART_ICON_SERVER, "Host on a server",
         "Run flaprace-server on a machine with a public address, and choose it at the foot of the menu."},
    };
    const float top = row_area(invitation->count).y + 6;
    const float height = SDL_min(CARDS_FOOT - top - 40, 232);
    const float size = invitation->count < MAX_OFFERS ? 21 : 18;
    const float y = (top + CARDS_FOOT - height - 40) / 2;
    label_draw(game->canvas, (Point){STAGE_MIDDLE, y + 16},
               (LabelStyle){.size = 21, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               open ? "If a friend cannot get in" : "Three ways to race friends in other homes");
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        const float width = (WIDTH - 2.0F * CARD_GAP) / 3;
        const Area card = {LEFT + (float)i * (width + CARD_GAP), y + 40, width, height};
        sprite_draw_rounded(game->canvas, card, 16, COLOUR_PAPER_SHADE);
        sprite_draw_art(game->canvas, ways[i].icon, (Point){card.x + 36, card.y + 32}, 0.8F);
        label_draw(game->canvas, (Point){card.x + 68, card.y + 32}, (LabelStyle){.size = 25, .colour = COLOUR_INK},
                   ways[i].title);
        label_draw_wrapped(game->canvas, (Point){card.x + 16, card.y + 74},
                           (LabelStyle){.size = size, .colour = COLOUR_INK, .max_width = width - 32}, ways[i].text);
    }
}

static void draw(Game *game, void *state) {
    const Invitation *invitation = state;
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){90, 52, 1100, 616}, "Who can join");
    draw_finding(game, invitation);
    for (size_t i = 0; i < invitation->count; i++) {
        draw_offer(game, &invitation->offers[i], row_area(i));
    }
    draw_ways_out(game, invitation);
}

const Scene REACH_SCENE = {
    .name = "reach", .state_size = sizeof(Invitation), .online = true, .update = update, .draw = draw};
