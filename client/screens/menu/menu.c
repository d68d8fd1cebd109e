/* The first screen: where to race, and as whom. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/menu/online.h"
#include "client/screens/pictures.h"
#include "common/sim/mode.h"

enum {
    BEST_HEIGHT = 42,
};

static void play(ScreenContext *context) {
    session_play(context->session);
}

static void play_daily(ScreenContext *context) {
    context->session->goal.settings.mode = MODE_DAILY;
    session_play(context->session);
}

static void show_boards(ScreenContext *context) {
    session_start(context->session, START_MENU);
}

static void play_with_friends(ScreenContext *context) {
    session_start(context->session, START_CREATE);
}

static void rejoin(ScreenContext *context) {
    session_rejoin(context->session);
}

static void quit(ScreenContext *context) {
    if (session_count_guests(context->session) > 0) {
        navigator_open(context->navigator, SCREEN_QUIT);
    } else {
        context->navigator->quit = true;
    }
}

typedef char Caption[WIDGET_TEXT_CAPACITY];

static void add_streak(const ScreenContext *context, Caption caption) {
    const uint32_t days =
        streak_days(context->user->awards.earned.streak, context->session->unix_seconds / SECONDS_PER_DAY);
    if (days > 0) {
        text_append(caption, sizeof(Caption), " · %u-day streak", (unsigned)days);
    }
}

static void name_daily(const ScreenContext *context, Caption caption) {
    text_copy(caption, sizeof(Caption), "Today's Daily");
    add_streak(context, caption);
}

static void name_mode(const ScreenContext *context, Caption caption) {
    text_format(caption, sizeof(Caption), "%s · %s", mode_get(context->user->preferences.mode)->title,
                rules_latest(context->user->preferences.rules)->title);
    if (mode_get(context->user->preferences.mode)->daily) {
        add_streak(context, caption);
    }
}

static void name_room(const ScreenContext *context, Caption caption) {
    text_format(caption, sizeof(Caption), "Rejoin %s", context->user->last_room.ticket.code.text);
}

static void name_player(const ScreenContext *context, Caption caption) {
    text_copy(caption, sizeof(Caption), context->user->preferences.avatar.name);
}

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

static void choose_wild(ScreenContext *context) {
    session_choose_race(context->session, context->user->preferences.mode, RULES_WILD);
    context->ui->focus = BUTTON_PLAY;
}

/* A button has a text or makes one, and opens a screen or acts. Those in a row share it by their widths. */
static const struct {
    WidgetKind kind;
    ArtId icon;
    float width;
    const char *text;
    void (*caption)(const ScreenContext *context, Caption caption);
    void (*act)(ScreenContext *context);
    ScreenId opens;
    bool desktop_only;
} BUTTONS[BUTTON_COUNT] = {
    [BUTTON_PLAY] = {WIDGET_HERO, ART_ICON_PLAY, 440, "Play", .act = play},
    [BUTTON_MODE] = {WIDGET_KEY, ART_NONE, 440, .caption = name_mode, .opens = SCREEN_MODES},
    [BUTTON_WILD] = {WIDGET_BUTTON, ART_NONE, 220, "Try Wild!", .act = choose_wild},
    [BUTTON_REJOIN] = {WIDGET_PRIMARY, ART_ICON_AGAIN, 440, .caption = name_room, .act = rejoin},
    [BUTTON_FRIENDS] = {WIDGET_BUTTON, ART_ICON_FRIENDS, 440, "Play with friends", .act = play_with_friends},
    [BUTTON_JOIN] = {WIDGET_KEY, ART_ICON_JOIN, 170, "Join", .opens = SCREEN_JOIN},
    [BUTTON_DAILY] = {WIDGET_BUTTON, ART_ICON_DAILY, 440, .caption = name_daily, .act = play_daily},
    [BUTTON_PLAYER] = {WIDGET_KEY, ART_ICON_PENCIL, 280, .caption = name_player, .opens = SCREEN_WARDROBE},
    [BUTTON_BOARDS] = {WIDGET_KEY, ART_ICON_TROPHY, 196, "Leaderboards", .act = show_boards},
    [BUTTON_MORE] = {WIDGET_KEY, ART_NONE, 100, "More", .opens = SCREEN_MORE},
    [BUTTON_SETTINGS] = {WIDGET_ICON, ART_ICON_SETTINGS, 70, "Settings", .opens = SCREEN_SETTINGS},
    [BUTTON_QUIT] = {WIDGET_ICON, ART_ICON_QUIT, 70, "Quit", .act = quit, .desktop_only = true},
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

static bool is_offered(const ScreenContext *context, Button button) {
    if (button == BUTTON_REJOIN) {
        return offers_rejoin(context->session);
    }
    if (button == BUTTON_FRIENDS) {
        return !rejoin_replaces_friends(context->session);
    }
    if (button == BUTTON_WILD) {
        return context->session->goal.settings.rules != RULES_WILD &&
               run_tracker_suggests_wild(&context->session->runs);
    }
    if (button == BUTTON_DAILY) {
        return !mode_get(context->user->preferences.mode)->daily; /* or Play does the same */
    }
    return button != BUTTON_NONE && (!BUTTONS[button].desktop_only || context->options->browser == NULL);
}

/* Cuts a row from the foot of `column`, unless none of its buttons is on offer. */
static void place_row(const ScreenContext *context, Places *places, Area *column, float height, const Row row) {
    const float gap = context->layout->gap;
    float total = 0;
    for (size_t i = 0; i < sizeof(Row) / sizeof *row; i++) {
        total += is_offered(context, row[i]) ? BUTTONS[row[i]].width : 0;
    }
    Area strip = total > 0 ? area_cut(column, SIDE_BOTTOM, height, gap) : *column;
    const float stretch = (strip.width + gap) / fmaxf(total, 1);
    for (size_t i = 0; i < sizeof(Row) / sizeof *row; i++) {
        if (is_offered(context, row[i])) {
            places->buttons[row[i]] = area_cut(&strip, SIDE_LEFT, BUTTONS[row[i]].width * stretch - gap, gap);
        }
    }
}

/* The ways to race, with the largest on top. Rejoin may need a row of its own, which is cut from `spare`. */
static void place_races(const ScreenContext *context, Places *places, Area *column, Area *spare, float height) {
    place_row(context, places, column, height, (Row){BUTTON_DAILY});
    if (rejoin_replaces_friends(context->session)) {
        place_row(context, places, column, height, (Row){BUTTON_REJOIN, BUTTON_JOIN});
    } else {
        place_row(context, places, column, height, (Row){BUTTON_FRIENDS, BUTTON_JOIN});
        place_row(context, places, spare, height, (Row){BUTTON_REJOIN});
    }
    place_row(context, places, column, CONTROL_SIZE, (Row){BUTTON_MODE, BUTTON_WILD});
    place_row(context, places, column, SDL_clamp(column->height * 0.42F, 80, 126), (Row){BUTTON_PLAY});
}

static Places arrange_upright(const ScreenContext *context) {
    Places places = {0};
    Area rest = area_centred(area_grown(context->layout->safe, -14), 520, 1000);
    place_row(context, &places, &rest, CONTROL_SIZE, FOOT);
    places.online = area_cut(&rest, SIDE_BOTTOM, rest.height > 720 ? 94 : 68, context->layout->gap);
    place_races(context, &places, &rest, &rest, rest.height > 600 ? 64 : CONTROL_SIZE);
    Area player = area_cut(&rest, SIDE_BOTTOM, SDL_clamp(rest.height * 0.5F, CONTROL_SIZE, 120), context->layout->gap);
    places.bird = area_cut(&player, SIDE_LEFT, player.width * 0.3F, 0);
    place_row(context, &places, &player, CONTROL_SIZE, (Row){BUTTON_PLAYER});
    places.best = player;
    places.logo = rest;
    return places;
}

static Places arrange_wide(const ScreenContext *context) {
    const bool compact = context->layout->compact;
    const float height = compact ? CONTROL_SIZE : 72;
    const float aisle = compact ? 14 : 50;
    Places places = {0};
    Area middle = area_centred(area_grown(context->layout->safe, -10), compact ? 960 : 1140, compact ? 560 : 760);
    Area foot = area_cut(&middle, SIDE_BOTTOM, CONTROL_SIZE, compact ? 10 : 50);
    Area left = area_cut(&middle, SIDE_LEFT, middle.width * (compact ? 0.235F : 0.23F), aisle);
    Area right = area_cut(&middle, SIDE_RIGHT, left.width, aisle);
    foot = area_centred(foot, 480, foot.height);
    place_row(context, &places, &foot, CONTROL_SIZE, FOOT);
    place_races(context, &places, &middle, &right, height);
    places.online = area_cut(&right, SIDE_BOTTOM, 4 * height, 0);
    places.logo = middle;
    places.logo.x -= left.width / 2;
    places.logo.width += left.width;
    place_row(context, &places, &left, height, (Row){BUTTON_PLAYER});
    places.best = area_cut(&left, SIDE_BOTTOM, BEST_HEIGHT, 0);
    places.bird = area_cut(&left, SIDE_BOTTOM, left.width * 0.72F, 0);
    return places;
}

static Places arrange(const ScreenContext *context) {
    return context->layout->upright ? arrange_upright(context) : arrange_wide(context);
}

static void enter(ScreenContext *context, void *state) {
    (void)state;
    session_enter_menu(context->session);
    browsing_reset(context->browsing, context->session);
}

static void join_from_clipboard(ScreenContext *context) {
    Field pasted = {0};
    Error error;
    field_edit(&pasted, ACTION_PASTE);
    if (!session_join(context->session, pasted.text, &error)) {
        notice_refuse(context->notice, "The clipboard holds no invite or room code.");
    }
}

static void update(ScreenContext *context, void *state) {
    const Places places = arrange(context);
    online_update(context, context->session, state);
    for (Button i = BUTTON_PLAY; i < BUTTON_COUNT; i++) {
        Caption caption;
        if (BUTTONS[i].caption != NULL) {
            BUTTONS[i].caption(context, caption);
        }
        const char *text = BUTTONS[i].caption != NULL ? caption : BUTTONS[i].text;
        const ArtId icon = BUTTONS[i].opens == SCREEN_MODES ? picture_mode_icon(context->session->goal.settings.mode)
                                                            : BUTTONS[i].icon;
        if (is_offered(context, i) && ui_icon_button(context->ui, i, BUTTONS[i].kind, places.buttons[i], icon, text)) {
            if (BUTTONS[i].act != NULL) {
                BUTTONS[i].act(context);
            } else {
                navigator_open(context->navigator, BUTTONS[i].opens);
            }
        }
    }
    if (input_pressed(context->ui->input, ACTION_PASTE)) {
        join_from_clipboard(context);
    }
}

static void draw_best(ScreenContext *context, Area room) {
    const Record best =
        run_tracker_best(&context->session->runs, context->session->goal.settings, context->session->unix_seconds);
    const bool daily = mode_get(context->session->goal.settings.mode)->daily;
    if (best > 0 && room.height >= BEST_HEIGHT) {
        const Area area = area_centred(room, 212, BEST_HEIGHT);
        const Point centre = area_centre(area);
        sprite_draw_rounded(context->canvas, area, 22, COLOUR_GLASS);
        sprite_draw_art(context->canvas, ART_CROWN, (Point){area.x + 28, centre.y - 1}, 0.85F);
        label_format(context->canvas, (Point){centre.x + 18, centre.y},
                     (LabelStyle){.size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "%s %s",
                     daily ? "Today" : "Best", record_format(best).text);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    const Places places = arrange(context);
    picture_art_within(context->canvas, ART_LOGO, places.logo, 0.75F);
    picture_hovering(context, context->user->preferences.avatar.look, area_centre(places.bird),
                     fminf(places.bird.height / 84, places.bird.width / 116));
    draw_best(context, places.best);
    online_draw(context->canvas, context->session, places.online);
}

const Screen MENU_SCREEN = {
    .name = "menu", .state_size = sizeof(Micros), .enter = enter, .update = update, .draw = draw};
