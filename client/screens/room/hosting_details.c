/* Who can join a hosted game: every invite to it, what the router said, and the ways round a router. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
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

static void update(ScreenContext *context, void *state) {
    Invitation *invitation = state;
    *invitation = session_invitation(context->session);
    if (control_back(context, ID_BACK, (Area){LEFT, 582, 200, 60}, "Back")) {
        navigator_back(context->navigator);
    }
    bool *ask = &context->user->preferences.ask_router;
    const char *undo = context->session->host->home.mapping.outer.port != 0 ? "Close the port" : "Stop asking";
    if (ui_icon_button(context->ui, ID_ROUTER, WIDGET_KEY, (Area){896, 582, 260, 60},
                       *ask ? ART_ICON_LOCKED : ART_ICON_UNLOCKED, *ask ? undo : "Ask the router")) {
        *ask = !*ask;
        userdata_save_preferences(context->user);
    }
    for (uint32_t i = 0; i < invitation->count; i++) {
        const Area row = row_area(i);
        if (ui_icon_button(context->ui, ID_COPIES + i, WIDGET_CHIP,
                           (Area){LEFT + WIDTH - COPY_WIDTH, row.y, COPY_WIDTH, row.height}, ART_ICON_COPY, "Copy") &&
            copy_invite(context, &invitation->offers[i].invite)) {
            notice_show(context->notice, "The invite is ready to paste.");
        }
    }
}

static void draw_finding(ScreenContext *context, const Invitation *invitation) {
    const Area area = {LEFT, 100, WIDTH, 80};
    const LabelStyle style = {.size = 21, .colour = COLOUR_INK, .max_width = WIDTH - 110};
    const float y = area_centre(area).y;
    const int lines = label_count_lines(context->canvas, style, invitation->explanation);
    const bool fine = invitation_reach(invitation) == REACH_INTERNET || invitation->pending;
    sprite_draw_rounded(context->canvas, area, 20, COLOUR_SKY);
    sprite_draw_art(context->canvas, fine ? ART_ICON_HOST : ART_ICON_WARNING, (Point){LEFT + 44, y}, 1);
    label_draw_wrapped(context->canvas, (Point){LEFT + 86, y - (float)(lines - 1) * label_line_height(style) / 2},
                       style, invitation->explanation);
}

static void draw_offer(ScreenContext *context, const Offer *offer, Area row) {
    const float y = area_centre(row).y;
    sprite_draw_rounded(context->canvas, row, 12, COLOUR_PAPER_SHADE);
    picture_reach(context, (Point){row.x + 12, y}, offer->reach);
    label_draw(context->canvas, (Point){row.x + 156, y},
               (LabelStyle){.size = 21, .colour = COLOUR_INK, .max_width = 500}, offer->invite.text);
    label_draw(context->canvas, (Point){row.x + row.width - 14, y},
               (LabelStyle){.size = 16, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, offer->audience);
}

static void draw_ways_out(ScreenContext *context, const Invitation *invitation) {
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
    const float size = invitation->count < 3 ? 21 : 24 - 2 * (float)invitation->count;
    const float y = (top + CARDS_FOOT - height - 40) / 2;
    label_draw(context->canvas, (Point){STAGE_MIDDLE, y + 16},
               (LabelStyle){.size = 21, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               open ? "If a friend cannot get in" : "Three ways to race friends in other homes");
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        const float width = (WIDTH - 2.0F * CARD_GAP) / 3;
        const Area card = {LEFT + (float)i * (width + CARD_GAP), y + 40, width, height};
        sprite_draw_rounded(context->canvas, card, 16, COLOUR_PAPER_SHADE);
        sprite_draw_art(context->canvas, ways[i].icon, (Point){card.x + 36, card.y + 32}, 0.8F);
        label_draw(context->canvas, (Point){card.x + 68, card.y + 32}, (LabelStyle){.size = 25, .colour = COLOUR_INK},
                   ways[i].title);
        label_draw_wrapped(context->canvas, (Point){card.x + 16, card.y + 74},
                           (LabelStyle){.size = size, .colour = COLOUR_INK, .max_width = width - 32}, ways[i].text);
    }
}

static void draw(ScreenContext *context, void *state) {
    const Invitation *invitation = state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){90, 52, 1100, 616}, "Who can join");
    draw_finding(context, invitation);
    for (size_t i = 0; i < invitation->count; i++) {
        draw_offer(context, &invitation->offers[i], row_area(i));
    }
    draw_ways_out(context, invitation);
}

const Screen HOSTING_DETAILS_SCREEN = {
    .name = "reach", .state_size = sizeof(Invitation), .update = update, .draw = draw};
