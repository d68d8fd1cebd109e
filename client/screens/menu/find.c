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
};

typedef struct {
    Session *session;
    Look look;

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

static void enter(const GameParts *parts, void *state) {
    Find *find = state;
    find->session = parts->session;
    find->look = parts->user->preferences.avatar.look;
    const Interfaces interfaces = interfaces_list();
    find->has_network = interfaces.count > 0;
    find->nearby = nearby_create(parts->plays->network, &interfaces, (uint32_t)entropy_number(&parts->plays->entropy),
                                 &find->error);
}

static void leave(void *state) {
    nearby_destroy(((Find *)state)->nearby);
}

static void listen_for_answers(const ScreenContext *context, Find *find) {
    nearby_update(find->nearby, context->now);
    const NearbyList *heard = nearby_list(find->nearby);
    const bool was_empty = find->shown.count == 0;
    find->shown.count = 0;
    for (const NearbyServer *server = heard->items; server < heard->items + heard->count; server++) {
        if (!server->on_this_computer || !session_is_hosting(find->session) ||
            server->address.port != find->session->host->home.port) {
            find->shown.items[find->shown.count++] = *server;
        }
    }
    context->ui->focus = was_empty && find->shown.count > 0 ? ID_ROWS : context->ui->focus;
}

static void choose(Notice *notice, const Find *find, const NearbyServer *server) {
    const Endpoint endpoint = endpoint_of(server->address);
    if (server->kind == NEARBY_SERVER) {
        Error news;
        error_format(&news, "Your server is now %s. Press Play to race there.", name_of(server));
        session_choose_server(find->session, endpoint);
        notice_show(notice, news.text);
    } else if (KINDS[server->kind].verb == NULL) {
        notice_refuse(notice, "Its host has locked the room, or has left it.");
    } else {
        session_disconnect(find->session);
        find->session->server.endpoint = endpoint;
        find->session->goal.code = server->code;
        session_start(find->session, server->kind == NEARBY_ROOM ? START_JOIN : START_QUICK);
    }
}

typedef struct {
    Page page;
    Grid rows;
    Area back;
    Area searching;
    Area pager;
} Places;

static Places arrange(const Layout *layout) {
    Places places = {.page = page_fit(layout, 812, layout->upright ? 600 : 460)};
    Area footer = places.page.footer;
    const float width = fminf(footer.width * 0.33F, 200);
    places.rows = grid_fit(places.page.body, places.page.body.width, 68, 8);
    places.back = area_cut(&footer, SIDE_LEFT, width, 0);
    places.pager = area_cut(&footer, SIDE_RIGHT, width, 0);
    places.searching = footer;
    return places;
}

static uint32_t page_end(const Find *find, Grid rows) {
    return SDL_min((uint32_t)find->shown.count, (find->page + 1) * rows.count);
}

static void update(const ScreenContext *context, void *state) {
    Find *find = state;
    const Places places = arrange(context->layout);
    const Grid rows = places.rows;
    if (find->nearby != NULL) {
        listen_for_answers(context, find);
    }
    control_close(context, ID_BACK, places.back, "Back");
    control_page(context->ui, ID_PAGE, places.pager, (uint32_t)find->shown.count, rows.count, &find->page);
    for (uint32_t i = find->page * rows.count; i < page_end(find, rows); i++) {
        if (ui_button(context->ui, ID_ROWS + i, WIDGET_ROW, grid_cell(rows, i % rows.count),
                      name_of(&find->shown.items[i]))) {
            choose(context->notice, find, &find->shown.items[i]);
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
               : "Nothing yet. A friend's game appears here once they host one. A firewall or a guest Wi-Fi "
                 "can hide it; then ask them for the invite.";
}

static void draw_searching(const ScreenContext *context, Point centre) {
    label_draw(context->canvas, (Point){centre.x + 22, centre.y - 2},
               (LabelStyle){.size = context->layout->compact ? 16 : 21, .colour = COLOUR_MUTED, .align = ALIGN_RIGHT},
               "Searching");
    for (int i = 0; i < 3; i++) {
        const float pulse = 0.6F + 0.4F * sinf(picture_sway_time(context) * 6 - (float)i);
        sprite_draw_rounded(context->canvas, (Area){centre.x + 28 + (float)i * 12, centre.y - 4, 8, 8}, 4,
                            colour_faded(COLOUR_MUTED, pulse));
    }
}

static void draw_none(const ScreenContext *context, const Find *find, Area area, const char *why) {
    picture_bird_and_icon(context, area_cut(&area, SIDE_TOP, 130, 0), find->look, ART_ICON_FRIENDS);
    ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                      why);
}

static void draw(const ScreenContext *context, void *state) {
    const Find *find = state;
    const Places places = arrange(context->layout);
    const Grid rows = places.rows;
    ui_draw_panel(context->canvas, places.page.panel, "On your network");
    if (find->nearby != NULL) {
        draw_searching(context, area_centre(places.searching));
    }
    if (find->shown.count == 0) {
        draw_none(context, find, area_centred(places.page.body, 660, 300), why_none(context, find));
        return;
    }
    for (uint32_t i = page_end(find, rows); i < (find->page + 1) * rows.count; i++) {
        sprite_draw_rounded(context->canvas, grid_cell(rows, i % rows.count), 12,
                            colour_faded(COLOUR_PAPER_SHADE, 0.4F));
    }
}

static void draw_row(const ScreenContext *context, const NearbyServer *server, Area row) {
    const bool upright = context->layout->upright;
    const char *verb = KINDS[server->kind].verb;
    char details[160];
    text_format(details, sizeof details, "%s · %s%s", KINDS[server->kind].what, address_format(server->address).text,
                server->on_this_computer ? " · this computer" : "");
    sprite_draw_art(context->canvas, KINDS[server->kind].icon,
                    area_centre(area_cut(&row, SIDE_LEFT, upright ? 60 : 80, 0)), 0.9F);
    area_cut(&row, SIDE_RIGHT, 12, 0);
    if (verb != NULL && !upright) {
        const Area chip = area_centred(area_cut(&row, SIDE_RIGHT, 110, 8), 110, 42);
        sprite_draw_rounded(context->canvas, chip, 12, COLOUR_SKY);
        label_draw(context->canvas, area_centre(chip),
                   (LabelStyle){.size = 21, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, verb);
    }
    const float y = area_centre(row).y;
    label_draw(context->canvas, (Point){row.x, y - 12},
               (LabelStyle){.size = upright ? 21 : 25,
                            .colour = verb != NULL ? COLOUR_INK : COLOUR_MUTED,
                            .max_width = row.width},
               name_of(server));
    label_draw(context->canvas, (Point){row.x, y + 17},
               (LabelStyle){.size = upright ? 14 : 16, .colour = COLOUR_MUTED, .max_width = row.width}, details);
}

static void decorate(const ScreenContext *context, void *state) {
    const Find *find = state;
    const Grid rows = arrange(context->layout).rows;
    for (uint32_t i = find->page * rows.count; i < page_end(find, rows); i++) {
        draw_row(context, &find->shown.items[i], grid_cell(rows, i % rows.count));
    }
}

const Screen FIND_SCREEN = {.name = "find",
                            .state_size = sizeof(Find),
                            .enter = enter,
                            .update = update,
                            .draw = draw,
                            .decorate = decorate,
                            .leave = leave};
