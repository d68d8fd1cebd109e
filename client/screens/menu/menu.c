/* The first screen: where to race, and as whom. */
#include "client/screens/screen.h"

#include "client/screens/pictures.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

static void play(ScreenContext *context) {
    session_play(context->session);
}

static void host(ScreenContext *context) {
    session_host(context->session);
}

static void practise(ScreenContext *context) {
    session_practise(context->session);
}

static void show_boards(ScreenContext *context) {
    session_start(context->session, START_MENU);
}

static void play_with_friends(ScreenContext *context) {
    session_start(context->session, START_CREATE);
}

static void play_solo(ScreenContext *context) {
    session_play_solo(context->session, context->session->goal.settings);
}

static void show_profile(ScreenContext *context) {
    browsing_open_profile(context->browsing, context->navigator, userdata_player(context->user),
                          context->user->preferences.avatar.name);
}

static void quit(ScreenContext *context) {
    context->quit = true;
}

typedef char Caption[WIDGET_TEXT_CAPACITY];

static void name_mode(const ScreenContext *context, Caption caption) {
    text_format(caption, sizeof(Caption), "%s · %s", mode_get(context->session->goal.settings.mode)->title,
                rules_latest(context->session->goal.settings.rules)->title);
}

static void name_player(const ScreenContext *context, Caption caption) {
    text_copy(caption, sizeof(Caption), context->user->preferences.avatar.name);
}

static void name_server(const ScreenContext *context, Caption caption) {
    text_copy(caption, sizeof(Caption),
              session_knows_server(context->session) ? endpoint_format(&context->session->server.endpoint).text
                                                     : "Choose a server");
}

/* A button has a text or makes one, and opens a screen or acts. The first has the focus. */
static const struct {
    WidgetKind kind;
    ArtId icon;
    Area area;
    const char *text;
    void (*caption)(const ScreenContext *context, Caption caption);
    ScreenId opens;
    void (*act)(ScreenContext *context);
} BUTTONS[] = {
    {WIDGET_HERO, ART_ICON_PLAY, {420, 214, 440, 126}, "Play", .act = play},
    {WIDGET_KEY, ART_NONE, {420, 358, 440, 60}, .caption = name_mode, .opens = SCREEN_MODES},
    {WIDGET_BUTTON, ART_ICON_FRIENDS, {420, 440, 440, 72}, "Play with friends", .act = play_with_friends},
    {WIDGET_BUTTON, ART_ICON_JOIN, {420, 528, 172, 72}, "Join", .opens = SCREEN_JOIN},
    {WIDGET_BUTTON, ART_ICON_HOST, {606, 528, 254, 72}, "Host a game", .act = host},
    {WIDGET_CALM, ART_ICON_SOLO, {930, 264, 280, 72}, "Solo", .act = play_solo},
    {WIDGET_CALM, ART_ICON_PRACTICE, {930, 352, 280, 72}, "Practice", .act = practise},
    {WIDGET_CALM, ART_ICON_TROPHY, {930, 440, 280, 72}, "Leaderboards", .act = show_boards},
    {WIDGET_CALM, ART_ICON_FILM, {930, 528, 280, 72}, "Replays", .opens = SCREEN_REPLAYS},
    {WIDGET_KEY, ART_ICON_PENCIL, {70, 528, 280, 72}, .caption = name_player, .opens = SCREEN_WARDROBE},
    {WIDGET_KEY, ART_ICON_SERVER, {70, 658, 280, 50}, .caption = name_server, .opens = SCREEN_SERVER},
    {WIDGET_KEY, ART_ICON_FRIENDS, {362, 658, 190, 50}, "Find nearby", .opens = SCREEN_FIND},
    {WIDGET_KEY, ART_ICON_CARD, {772, 658, 146, 50}, "Profile", .act = show_profile},
    {WIDGET_KEY, ART_ICON_SETTINGS, {930, 658, 156, 50}, "Settings", .opens = SCREEN_SETTINGS},
    {WIDGET_KEY, ART_ICON_QUIT, {1098, 658, 112, 50}, "Quit", .act = quit},
};

static void enter(ScreenContext *context, void *state) {
    (void)state;
    context->session->goal.start = START_MENU;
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
    (void)state;
    for (uint32_t i = 0; i < COUNT_OF(BUTTONS); i++) {
        Caption caption;
        if (BUTTONS[i].caption != NULL) {
            BUTTONS[i].caption(context, caption);
        }
        const char *text = BUTTONS[i].caption != NULL ? caption : BUTTONS[i].text;
        const ArtId icon = BUTTONS[i].opens == SCREEN_MODES ? picture_mode_icon(context->session->goal.settings.mode)
                                                            : BUTTONS[i].icon;
        if (ui_icon_button(context->ui, i + 1, BUTTONS[i].kind, BUTTONS[i].area, icon, text)) {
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

static void draw_best(ScreenContext *context) {
    const Record best =
        run_tracker_best(&context->session->runs, context->session->goal.settings, context->session->unix_seconds);
    const bool daily = mode_get(context->session->goal.settings.mode)->daily;
    if (best > 0) {
        sprite_draw_rounded(context->canvas, (Area){104, 474, 212, 42}, 22, COLOUR_GLASS);
        sprite_draw_art(context->canvas, ART_CROWN, (Point){132, 494}, 0.85F);
        label_format(context->canvas, (Point){228, 495},
                     (LabelStyle){.size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "%s %s",
                     daily ? "Today" : "Best", record_format(best).text);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    picture_backdrop(context);
    sprite_draw_art(context->canvas, ART_LOGO, (Point){STAGE_MIDDLE, 104}, 0.75F);
    picture_hovering(context, context->user->preferences.avatar.look, (Point){210, 376}, 2.4F);
    draw_best(context);
    if (session_is_hosting(context->session)) {
        ui_draw_tag(context->canvas, (Point){566, 682}, COLOUR_GOOD, "HOSTING UNTIL YOU QUIT");
    }
}

const Screen MENU_SCREEN = {.name = "menu", .enter = enter, .update = update, .draw = draw};
