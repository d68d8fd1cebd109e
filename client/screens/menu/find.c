/* The games and servers that answer on the local network. It searches for as long as it is on show. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/hosting/discovery/nearby.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"

#define FIRST_ANSWERS_DUE SECONDS(2)

enum {
    ID_BACK = 1,
    ID_PAGE,
    ID_ROWS,
    PAGE_ROWS = 6,
    LEFT = 234,
    WIDTH = 812,
};

typedef struct {
    Nearby *nearby; /* NULL if there is no socket to search with */
    Error error;
    bool has_network;
    NearbyList shown;
    uint32_t page;
} Find;

static const struct {
    ArtId icon;
    const char *what;
    const char *verb; /* NULL if there is nothing to do with it */
} KINDS[] = {
    [NEARBY_ROOM] = {ART_ICON_HOST, "Hosted game", "Join"},
    [NEARBY_CLOSED] = {ART_ICON_LOCKED, "Hosted game with no open room", NULL},
    [NEARBY_SERVER] = {ART_ICON_SERVER, "Server", "Use"},
    [NEARBY_OTHER_VERSION] = {ART_ICON_WARNING, "One of you must upgrade", "Details"},
};

static const char *name_of(const NearbyServer *server) {
    if (server->kind == NEARBY_OTHER_VERSION) {
        return "Another version of Flaprace";
    }
    return server->name[0] != '\0' ? server->name : "No name";
}

static void enter(ScreenContext *context, void *state) {
    Find *find = state;
    const Interfaces interfaces = interfaces_list();
    find->has_network = interfaces.count > 0;
    find->nearby = nearby_create(context->plays->network, &interfaces,
                                 (uint32_t)entropy_number(&context->plays->entropy), &find->error);
}

static void leave(ScreenContext *context, void *state) {
    (void)context;
    nearby_destroy(((Find *)state)->nearby);
}

static void listen_for_answers(ScreenContext *context, Find *find) {
    nearby_update(find->nearby, context->now);
    const NearbyList *heard = nearby_list(find->nearby);
    const bool was_empty = find->shown.count == 0;
    find->shown.count = 0;
    for (const NearbyServer *server = heard->items; server < heard->items + heard->count; server++) {
        if (!server->on_this_computer || !session_is_hosting(context->session) ||
            server->address.port != context->session->host->home.port) {
            find->shown.items[find->shown.count++] = *server;
        }
    }
    context->ui->focus = was_empty && find->shown.count > 0 ? ID_ROWS : context->ui->focus;
}

static void choose(ScreenContext *context, const NearbyServer *server) {
    const Endpoint endpoint = endpoint_of(server->address);
    if (server->kind == NEARBY_SERVER) {
        Error news;
        error_format(&news, "Your server is now %s. Press Play to race there.", name_of(server));
        session_choose_server(context->session, endpoint);
        notice_show(context->notice, news.text);
    } else if (KINDS[server->kind].verb == NULL) {
        notice_refuse(context->notice, "Its host has locked the room, or has left it.");
    } else {
        session_disconnect(context->session);
        context->session->server.endpoint = endpoint;
        context->session->goal.code = server->code;
        session_start(context->session, server->kind == NEARBY_ROOM ? START_JOIN : START_QUICK);
    }
}

static uint32_t page_end(const Find *find) {
    return SDL_min((uint32_t)find->shown.count, (find->page + 1) * PAGE_ROWS);
}

static Area row_area(uint32_t index) {
    return (Area){LEFT, 112 + (float)(index % PAGE_ROWS) * 76, WIDTH, 68};
}

static void update(ScreenContext *context, void *state) {
    Find *find = state;
    if (find->nearby != NULL) {
        listen_for_answers(context, find);
    }
    if (control_back(context, ID_BACK, (Area){LEFT, 582, 200, 60}, "Back")) {
        navigator_back(context->navigator);
    }
    control_page(context, ID_PAGE, (Area){LEFT + WIDTH - 200, 582, 200, 60}, (uint32_t)find->shown.count, PAGE_ROWS,
                 &find->page);
    for (uint32_t i = find->page * PAGE_ROWS; i < page_end(find); i++) {
        if (ui_button(context->ui, ID_ROWS + i, WIDGET_ROW, row_area(i), name_of(&find->shown.items[i]))) {
            choose(context, &find->shown.items[i]);
        }
    }
}

static const char *why_none(const ScreenContext *context, const Find *find) {
    if (find->nearby == NULL) {
        return find->error.text;
    }
    if (!find->has_network) {
        return "This computer is on no network.";
    }
    return context->age < FIRST_ANSWERS_DUE
               ? "Looking for games on your network…"
               : "Nothing yet. A friend's game appears here once they press Host a game. A firewall or a guest Wi-Fi "
                 "can hide it; then ask them for the invite.";
}

static void draw_searching(ScreenContext *context) {
    label_draw(context->canvas, (Point){STAGE_MIDDLE + 22, 610},
               (LabelStyle){.size = 21, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT}, "Searching");
    for (int i = 0; i < 3; i++) {
        const float pulse = 0.6F + 0.4F * sinf(picture_sway_time(context) * 6 - (float)i);
        sprite_draw_rounded(context->canvas, (Area){STAGE_MIDDLE + 32 + (float)i * 14, 608, 8, 8}, 4,
                            colour_faded(COLOUR_MUTED, pulse));
    }
}

static void draw(ScreenContext *context, void *state) {
    const Find *find = state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){200, 52, 880, 616}, "On your network");
    if (find->nearby != NULL) {
        draw_searching(context);
    }
    for (uint32_t i = page_end(find); find->shown.count > 0 && i < (find->page + 1) * PAGE_ROWS; i++) {
        sprite_draw_rounded(context->canvas, row_area(i), 12, colour_faded(COLOUR_PAPER_SHADE, 0.4F));
    }
    if (find->shown.count == 0) {
        sprite_draw_rounded(context->canvas, (Area){490, 196, 300, 130}, 65, COLOUR_SKY);
        picture_hovering(context, context->user->preferences.avatar.look, (Point){580, 266}, 0.95F);
        sprite_draw_art(context->canvas, ART_ICON_FRIENDS, (Point){716, 261}, 1.6F);
        label_draw_wrapped(context->canvas, (Point){STAGE_MIDDLE, 386},
                           (LabelStyle){22, COLOUR_INK, ALIGN_CENTRE, 660, COLOUR_NONE}, why_none(context, find));
    }
}

static void draw_row(ScreenContext *context, const NearbyServer *server, Area row) {
    const float y = area_centre(row).y;
    const char *verb = KINDS[server->kind].verb;
    sprite_draw_art(context->canvas, KINDS[server->kind].icon, (Point){row.x + 40, y}, 0.9F);
    label_draw(context->canvas, (Point){row.x + 80, y - 12},
               (LabelStyle){.size = 25, .colour = verb != NULL ? COLOUR_INK : COLOUR_MUTED, .max_width = WIDTH - 220},
               name_of(server));
    label_format(context->canvas, (Point){row.x + 80, y + 17}, (LabelStyle){.size = 16, .colour = COLOUR_MUTED},
                 "%s · %s%s", KINDS[server->kind].what, address_format(server->address).text,
                 server->on_this_computer ? " · this computer" : "");
    if (verb != NULL) {
        const Area chip = {row.x + row.width - 122, y - 21, 110, 42};
        sprite_draw_rounded(context->canvas, chip, 12, COLOUR_SKY);
        label_draw(context->canvas, area_centre(chip),
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, verb);
    }
}

static void decorate(ScreenContext *context, void *state) {
    const Find *find = state;
    for (uint32_t i = find->page * PAGE_ROWS; i < page_end(find); i++) {
        draw_row(context, &find->shown.items[i], row_area(i));
    }
}

const Screen FIND_SCREEN = {.name = "find",
                            .state_size = sizeof(Find),
                            .enter = enter,
                            .update = update,
                            .draw = draw,
                            .decorate = decorate,
                            .leave = leave};
