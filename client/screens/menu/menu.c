/* The first screen: where to race, and as whom. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/menu/online.h"
#include "client/screens/pictures.h"
#include "client/session/party_words.h"
#include "common/sim/mode.h"

enum {
    BEST_HEIGHT = 42,
};

typedef struct {
    Session *session;
    const UserData *user;
    bool in_browser;

    Micros next_ask; /* of who is online */
} Menu;

/* In the order that Tab visits them. */
typedef enum {
    BUTTON_NONE,
    BUTTON_PLAY,
    BUTTON_MODE,
    BUTTON_WILD,
    BUTTON_REJOIN,
    BUTTON_FRIENDS,
    BUTTON_JOIN,
    BUTTON_DAILY,
    BUTTON_PLAYER,
    BUTTON_BOARDS,
    BUTTON_MORE,
    BUTTON_SETTINGS,
    BUTTON_QUIT,
    BUTTON_COUNT,
} Button;

/* Those in a row share it by their widths. */
static const struct {
    WidgetKind kind;
    ArtId icon;
    float width;
    const char *text; /* which name_button() may add to */
} BUTTONS[BUTTON_COUNT] = {
    [BUTTON_PLAY] = {WIDGET_HERO, ART_ICON_PLAY, 440, "Play"},
    [BUTTON_MODE] = {WIDGET_KEY, ART_NONE, 440, ""},
    [BUTTON_WILD] = {WIDGET_BUTTON, ART_NONE, 220, "Try Wild!"},
    [BUTTON_REJOIN] = {WIDGET_PRIMARY, ART_ICON_AGAIN, 440, "Rejoin"},
    [BUTTON_FRIENDS] = {WIDGET_BUTTON, ART_ICON_FRIENDS, 440, "Play with friends"},
    [BUTTON_JOIN] = {WIDGET_KEY, ART_ICON_JOIN, 170, "Join"},
    [BUTTON_DAILY] = {WIDGET_BUTTON, ART_ICON_DAILY, 440, "Today's Daily"},
    [BUTTON_PLAYER] = {WIDGET_KEY, ART_ICON_PENCIL, 280, ""},
    [BUTTON_BOARDS] = {WIDGET_KEY, ART_ICON_TROPHY, 196, "Leaderboards"},
    [BUTTON_MORE] = {WIDGET_KEY, ART_NONE, 100, "More"},
    [BUTTON_SETTINGS] = {WIDGET_ICON, ART_ICON_SETTINGS, 70, "Settings"},
    [BUTTON_QUIT] = {WIDGET_ICON, ART_ICON_QUIT, 70, "Quit"},
};

typedef Button Row[4]; /* from the left; BUTTON_NONE fills the rest */

static const Row FOOT = {BUTTON_BOARDS, BUTTON_MORE, BUTTON_SETTINGS, BUTTON_QUIT};

/* Where everything goes, in a window of the present shape. */
typedef struct {
    Area buttons[BUTTON_COUNT];
    Area logo;
    Area bird;
    Area best;
    Area online;
} Places;

static bool offers_rejoin(const Session *session) {
    return rejoin_offer(&session->rejoin, session->unix_seconds) != NULL;
}

/* Play with friends would only do what Rejoin does. */
static bool rejoin_replaces_friends(const Session *session) {
    return offers_rejoin(session) && session->user->last_room.server.host[0] == '\0' &&
           !session_knows_server(session) && session_hosting_leads_back(session);
}

static bool is_offered(const Menu *menu, Button button) {
    if (button == BUTTON_REJOIN) {
        return offers_rejoin(menu->session);
    }
    if (button == BUTTON_FRIENDS) {
        return !rejoin_replaces_friends(menu->session);
    }
    if (button == BUTTON_WILD) {
        return menu->session->goal.settings.rules != RULES_WILD && run_tracker_suggests_wild(&menu->session->runs);
    }
    if (button == BUTTON_DAILY) {
        return !mode_get(menu->user->preferences.mode)->daily; /* or Play does the same */
    }
    return button != BUTTON_NONE && (button != BUTTON_QUIT || !menu->in_browser);
}

/* Cuts a row from the foot of `column`, unless none of its buttons is on offer. */
static void place_row(const Layout *layout, const Menu *menu, Places *places, Area *column, float height,
                      const Row row) {
    const float gap = layout->gap;
    float total = 0;
    for (size_t i = 0; i < sizeof(Row) / sizeof *row; i++) {
        total += is_offered(menu, row[i]) ? BUTTONS[row[i]].width : 0;
    }
    Area strip = total > 0 ? area_cut(column, SIDE_BOTTOM, height, gap) : *column;
    const float stretch = (strip.width + gap) / fmaxf(total, 1);
    for (size_t i = 0; i < sizeof(Row) / sizeof *row; i++) {
        if (is_offered(menu, row[i])) {
            places->buttons[row[i]] = area_cut(&strip, SIDE_LEFT, BUTTONS[row[i]].width * stretch - gap, gap);
        }
    }
}

/* The ways to race, with the largest on top. Rejoin may need a row of its own, which is cut from `spare`. */
static void place_races(const Layout *layout, const Menu *menu, Places *places, Area *column, Area *spare,
                        float height) {
    place_row(layout, menu, places, column, height, (Row){BUTTON_DAILY});
    if (rejoin_replaces_friends(menu->session)) {
        place_row(layout, menu, places, column, height, (Row){BUTTON_REJOIN, BUTTON_JOIN});
    } else {
        place_row(layout, menu, places, column, height, (Row){BUTTON_FRIENDS, BUTTON_JOIN});
        place_row(layout, menu, places, spare, height, (Row){BUTTON_REJOIN});
    }
    place_row(layout, menu, places, column, CONTROL_SIZE, (Row){BUTTON_MODE, BUTTON_WILD});
    place_row(layout, menu, places, column, SDL_clamp(column->height * 0.42F, 80, 126), (Row){BUTTON_PLAY});
}

static Places arrange_upright(const Layout *layout, const Menu *menu) {
    Places places = {0};
    Area rest = area_centred(area_grown(layout->safe, -14), 520, 1000);
    place_row(layout, menu, &places, &rest, CONTROL_SIZE, FOOT);
    places.online = area_cut(&rest, SIDE_BOTTOM, rest.height > 720 ? 94 : 68, layout->gap);
    place_races(layout, menu, &places, &rest, &rest, rest.height > 600 ? 64 : CONTROL_SIZE);
    Area player = area_cut(&rest, SIDE_BOTTOM, SDL_clamp(rest.height * 0.5F, CONTROL_SIZE, 120), layout->gap);
    places.bird = area_cut(&player, SIDE_LEFT, player.width * 0.3F, 0);
    place_row(layout, menu, &places, &player, CONTROL_SIZE, (Row){BUTTON_PLAYER});
    places.best = player;
    places.logo = rest;
    return places;
}

static Places arrange_wide(const Layout *layout, const Menu *menu) {
    const bool compact = layout->compact;
    const float height = compact ? CONTROL_SIZE : 72;
    const float aisle = compact ? 14 : 50;
    Places places = {0};
    Area middle = area_centred(area_grown(layout->safe, -10), compact ? 960 : 1140, compact ? 560 : 760);
    Area foot = area_cut(&middle, SIDE_BOTTOM, CONTROL_SIZE, compact ? 10 : 50);
    Area left = area_cut(&middle, SIDE_LEFT, middle.width * (compact ? 0.235F : 0.23F), aisle);
    Area right = area_cut(&middle, SIDE_RIGHT, left.width, aisle);
    foot = area_centred(foot, 480, foot.height);
    place_row(layout, menu, &places, &foot, CONTROL_SIZE, FOOT);
    place_races(layout, menu, &places, &middle, &right, height);
    places.online = area_cut(&right, SIDE_BOTTOM, 4 * height, 0);
    places.logo = middle;
    places.logo.x -= left.width / 2;
    places.logo.width += left.width;
    place_row(layout, menu, &places, &left, height, (Row){BUTTON_PLAYER});
    places.best = area_cut(&left, SIDE_BOTTOM, BEST_HEIGHT, 0);
    places.bird = area_cut(&left, SIDE_BOTTOM, left.width * 0.72F, 0);
    return places;
}

static Places arrange(const Layout *layout, const Menu *menu) {
    return layout->upright ? arrange_upright(layout, menu) : arrange_wide(layout, menu);
}

static void enter(const GameParts *parts, void *state) {
    *(Menu *)state =
        (Menu){.session = parts->session, .user = parts->user, .in_browser = parts->options->browser != NULL};
    session_enter_menu(parts->session);
    browsing_reset(parts->browsing, parts->session);
}

static void name_button(const ScreenContext *context, const UserData *user, Button button,
                        char text[WIDGET_TEXT_CAPACITY]) {
    const Preferences *preferences = &user->preferences;
    const uint32_t days = streak_days(user->awards.earned.streak, context->unix_seconds / SECONDS_PER_DAY);
    text_copy(text, WIDGET_TEXT_CAPACITY, BUTTONS[button].text);
    if (button == BUTTON_MODE) {
        text_copy(text, WIDGET_TEXT_CAPACITY, party_kind_words((RaceKind){preferences->mode, preferences->rules}).text);
    } else if (button == BUTTON_REJOIN) {
        text_append(text, WIDGET_TEXT_CAPACITY, " %s", user->last_room.ticket.code.text);
    } else if (button == BUTTON_PLAYER) {
        text_copy(text, WIDGET_TEXT_CAPACITY, preferences->avatar.name);
    }
    if (days > 0 && (button == BUTTON_DAILY || (button == BUTTON_MODE && mode_get(preferences->mode)->daily))) {
        text_append(text, WIDGET_TEXT_CAPACITY, " · %u-day streak", (unsigned)days);
    }
}

static void use(const ScreenContext *context, const Menu *menu, Button button) {
    static const ScreenId OPENS[BUTTON_COUNT] = {
        [BUTTON_MODE] = SCREEN_MODES, [BUTTON_JOIN] = SCREEN_JOIN,         [BUTTON_PLAYER] = SCREEN_WARDROBE,
        [BUTTON_MORE] = SCREEN_MORE,  [BUTTON_SETTINGS] = SCREEN_SETTINGS, [BUTTON_QUIT] = SCREEN_QUIT};
    Session *session = menu->session;
    if (button == BUTTON_PLAY) {
        session_play(session);
    } else if (button == BUTTON_DAILY) {
        session->goal.settings.mode = MODE_DAILY;
        session_play(session);
    } else if (button == BUTTON_WILD) {
        session_choose_race(session, menu->user->preferences.mode, RULES_WILD);
        context->ui->focus = BUTTON_PLAY;
    } else if (button == BUTTON_REJOIN) {
        session_rejoin(session);
    } else if (button == BUTTON_FRIENDS) {
        session_start(session, START_CREATE);
    } else if (button == BUTTON_BOARDS) {
        session_start(session, START_MENU);
    } else if (button == BUTTON_QUIT && session_count_guests(session) == 0) {
        context->navigator->quit = true;
    } else {
        navigator_open(context->navigator, OPENS[button]);
    }
}

static void join_from_clipboard(Notice *notice, Session *session) {
    Field pasted = {0};
    Error error;
    field_edit(&pasted, ACTION_PASTE);
    if (!session_join(session, pasted.text, &error)) {
        notice_refuse(notice, "The clipboard holds no invite or room code.");
    }
}

static void update(const ScreenContext *context, void *state) {
    Menu *menu = state;
    const Places places = arrange(context->layout, menu);
    online_update(context, menu->session, &menu->next_ask);
    for (Button i = BUTTON_PLAY; i < BUTTON_COUNT; i++) {
        char text[WIDGET_TEXT_CAPACITY];
        name_button(context, menu->user, i, text);
        const ArtId icon = i == BUTTON_MODE ? picture_mode_icon(menu->session->goal.settings.mode) : BUTTONS[i].icon;
        if (is_offered(menu, i) && ui_icon_button(context->ui, i, BUTTONS[i].kind, places.buttons[i], icon, text)) {
            use(context, menu, i);
        }
    }
    if (input_pressed(context->ui->input, ACTION_PASTE)) {
        join_from_clipboard(context->notice, menu->session);
    }
}

static void draw_best(Canvas *canvas, const Session *session, Area room) {
    const Record best = run_tracker_best(&session->runs, session->goal.settings, session->unix_seconds);
    const bool daily = mode_get(session->goal.settings.mode)->daily;
    if (best > 0 && room.height >= BEST_HEIGHT) {
        const Area area = area_centred(room, 212, BEST_HEIGHT);
        const Point centre = area_centre(area);
        sprite_draw_rounded(canvas, area, 22, COLOUR_GLASS);
        sprite_draw_art(canvas, ART_CROWN, (Point){area.x + 28, centre.y - 1}, 0.85F);
        label_format(canvas, (Point){centre.x + 18, centre.y},
                     (LabelStyle){.size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "%s %s",
                     daily ? "Today" : "Best", record_format(best).text);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const Menu *menu = state;
    const Places places = arrange(context->layout, menu);
    picture_art_within(context->canvas, ART_LOGO, places.logo, 0.75F);
    picture_hovering(context, menu->user->preferences.avatar.look, area_centre(places.bird),
                     fminf(places.bird.height / 84, places.bird.width / 116));
    draw_best(context->canvas, menu->session, places.best);
    online_draw(context->canvas, menu->session, places.online);
}

const Screen MENU_SCREEN = {.name = "menu", .state_size = sizeof(Menu), .enter = enter, .update = update, .draw = draw};
