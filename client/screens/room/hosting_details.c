/* Who can join a hosted game: every invite to it, what the router said, and the ways round a router. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/room/invite_card.h"
#include "common/base/memory.h"

enum {
    ID_BACK = 1,
    ID_ROUTER,
    ID_PAGE,
    ID_COPIES,
};

enum {
    ROW_GAP = 6,
};

/* A compact window shows the invites and the ways round a router on a page each. */
enum {
    PAGE_INVITES,
    PAGE_WAYS,
    PAGE_COUNT,
};

typedef struct {
    const Session *session;
    UserData *user;
    RoomMemory *room;
    const Browser *browser;

    Invitation invitation;
    uint32_t page;
} Details;

/* What is not on show has no height. */
typedef struct {
    Page page;
    Area finding;
    Area offers[MAX_OFFERS];
    Area copies[MAX_OFFERS];
    Area ways;
} Places;

static Places arrange(const Layout *layout, const Details *details) {
    Places places = {.page = page_fit(layout, layout->upright ? 520 : 1032, layout->upright ? 600 : 520)};
    Area rest = places.page.body;
    if (!layout->compact || details->page == PAGE_INVITES) {
        const float height = layout->upright ? 92 : CONTROL_SIZE;
        const float spare = rest.height - (float)details->invitation.count * (height + ROW_GAP);
        places.finding = area_cut(&rest, SIDE_TOP, SDL_min(spare, layout->upright ? 190 : 80), ROW_GAP);
        for (size_t i = 0; i < details->invitation.count; i++) {
            places.offers[i] = area_cut(&rest, SIDE_TOP, height, ROW_GAP);
            places.copies[i] = area_cut(&places.offers[i], SIDE_RIGHT, layout->upright ? CONTROL_SIZE : 130, ROW_GAP);
        }
    }
    if (!layout->compact || details->page == PAGE_WAYS) {
        places.ways = area_centred(rest, rest.width, layout->upright ? rest.height : 312);
    }
    return places;
}

static void enter(const GameParts *parts, void *state) {
    *(Details *)state = (Details){
        .session = parts->session, .user = parts->user, .room = parts->room, .browser = parts->options->browser};
}

static void update(const ScreenContext *context, void *state) {
    Details *details = state;
    const Invitation *invitation = &details->invitation;
    details->invitation = session_invitation(details->session);
    Area footer = arrange(context->layout, details).page.footer;
    const Area back = area_cut(&footer, SIDE_LEFT, SDL_min(footer.width * 0.22F, 200), context->layout->gap);
    const Area router = area_cut(&footer, SIDE_RIGHT, SDL_min(footer.width * 0.52F, 260), context->layout->gap);
    if (context->layout->compact) {
        control_page(context->ui, ID_PAGE, area_centred(footer, 180, footer.height), PAGE_COUNT, 1, &details->page);
    }
    const Places places = arrange(context->layout, details);
    control_close(context, ID_BACK, back, "Back");
    bool *ask = &details->user->preferences.ask_router;
    const char *undo = details->session->host->home.mapping.outer.port != 0 ? "Close the port" : "Stop asking";
    if (ui_icon_button(context->ui, ID_ROUTER, WIDGET_KEY, router, *ask ? ART_ICON_LOCKED : ART_ICON_UNLOCKED,
                       *ask ? undo : "Ask the router")) {
        *ask = !*ask;
        userdata_save_preferences(details->user);
    }
    for (uint32_t i = 0; i < invitation->count && places.finding.height > 0; i++) {
        if (ui_icon_button(context->ui, ID_COPIES + i, WIDGET_CHIP, places.copies[i], ART_ICON_COPY, "Copy")) {
            invite_card_copy(details->room, details->browser, context->notice, &invitation->offers[i].invite);
        }
    }
}

static void draw_offer(Canvas *canvas, const Offer *offer, Area row) {
    sprite_draw_rounded(canvas, row, 12, COLOUR_PAPER_SHADE);
    Area link = {row.x + 12, row.y + 4, row.width - 24, row.height - 8};
    const Area about = area_cut(&link, SIDE_BOTTOM, 22, 0);
    const float tag = picture_reach(canvas, (Point){about.x, area_centre(about).y}, offer->reach) + 10;
    ui_draw_paragraph(canvas, link, (LabelStyle){.size = 21, .colour = COLOUR_INK}, offer->invite.text);
    label_draw(canvas, (Point){about.x + tag, area_centre(about).y},
               (LabelStyle){.size = 14, .colour = COLOUR_MUTED, .max_width = about.width - tag}, offer->audience);
}

static void draw_ways_out(const ScreenContext *context, const Invitation *invitation, Area area) {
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
         "Run flaprace-server on a machine with a public address, and choose it on the menu, under More."},
    };
    ui_draw_paragraph(context->canvas, area_cut(&area, SIDE_TOP, 34, 0),
                      (LabelStyle){.size = 21, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
                      open ? "If a friend cannot get in" : "Three ways to race friends in other homes");
    for (uint32_t i = 0; i < COUNT_OF(ways); i++) {
        Area card = (context->layout->upright ? area_row : area_column)(area, i, COUNT_OF(ways), context->layout->gap);
        sprite_draw_rounded(context->canvas, card, 16, COLOUR_PAPER_SHADE);
        card = area_grown(card, -10);
        Area title = area_cut(&card, SIDE_TOP, 38, 0);
        picture_art_within(context->canvas, ways[i].icon, area_cut(&title, SIDE_LEFT, 40, 8), 0.8F);
        ui_draw_paragraph(context->canvas, title, (LabelStyle){.size = 25, .colour = COLOUR_INK}, ways[i].title);
        ui_draw_paragraph(context->canvas, card, (LabelStyle){.size = 21, .colour = COLOUR_INK}, ways[i].text);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const Details *details = state;
    const Invitation *invitation = &details->invitation;
    const Places places = arrange(context->layout, details);
    ui_draw_panel(context->canvas, places.page.panel, "Who can join");
    if (places.finding.height > 0) {
        const bool fine = invitation_reach(invitation) == REACH_INTERNET || invitation->pending;
        picture_note(context->canvas, places.finding, fine ? ART_ICON_HOST : ART_ICON_WARNING, invitation->explanation);
        for (size_t i = 0; i < invitation->count; i++) {
            draw_offer(context->canvas, &invitation->offers[i], places.offers[i]);
        }
    }
    if (places.ways.height > 0) {
        draw_ways_out(context, invitation, places.ways);
    }
}

const Screen HOSTING_DETAILS_SCREEN = {
    .name = "reach", .state_size = sizeof(Details), .enter = enter, .update = update, .draw = draw};
