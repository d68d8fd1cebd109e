/* What the menu has no room for: other ways to race, the player's own records, and servers. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"

/* In the order that they fill two columns. */
typedef enum {
    ITEM_PRACTICE = 1,
    ITEM_SOLO,
    ITEM_BOTS,
    ITEM_PROFILE,
    ITEM_REPLAYS,
    ITEM_CHALLENGES,
    ITEM_HOST,
    ITEM_FIND,
    ITEM_SERVER,
    ID_BACK,
} Item;

enum {
    COLUMNS = 2,
    ROW_HEIGHT = 68,
};

typedef struct {
    Session *session;
    UserData *user;
    Browsing *browsing;
    bool in_browser;
} More;

static const struct {
    WidgetKind kind;
    ArtId icon;
    const char *text;
    bool desktop_only;
    bool needs_server; /* with none, a button of the menu does the same */
} ITEMS[ID_BACK] = {
    [ITEM_PRACTICE] = {WIDGET_BUTTON, ART_ICON_PRACTICE, .text = "Practice"},
    [ITEM_SOLO] = {WIDGET_BUTTON, ART_ICON_SOLO, "Solo", .needs_server = true},
    [ITEM_BOTS] = {WIDGET_KEY, .icon = ART_ICON_ROBOT},
    [ITEM_PROFILE] = {WIDGET_BUTTON, ART_ICON_CARD, .text = "Profile"},
    [ITEM_REPLAYS] = {WIDGET_BUTTON, ART_ICON_FILM, .text = "Replays"},
    [ITEM_CHALLENGES] = {WIDGET_BUTTON, ART_ICON_GHOST, .text = "Challenges"},
    [ITEM_HOST] = {WIDGET_BUTTON, ART_ICON_HOST, "Host a game", .desktop_only = true, .needs_server = true},
    [ITEM_FIND] = {WIDGET_BUTTON, ART_ICON_FRIENDS, "Find nearby", .desktop_only = true},
    [ITEM_SERVER] = {WIDGET_KEY, ART_ICON_SERVER, "Choose a server", .desktop_only = true},
};

static bool is_offered(const More *more, Item item) {
    return (!ITEMS[item].desktop_only || !more->in_browser) &&
           (!ITEMS[item].needs_server || session_knows_server(more->session));
}

static uint32_t count_rows(const More *more) {
    uint32_t count = 0;
    for (Item item = ITEM_PRACTICE; item < ID_BACK; item++) {
        count += is_offered(more, item) ? 1 : 0;
    }
    return (count + COLUMNS - 1) / COLUMNS;
}

static Page arrange(const Layout *layout, const More *more) {
    return page_fit(layout, 640, (float)count_rows(more) * (ROW_HEIGHT + layout->gap));
}

static void name_item(const More *more, Item item, char text[WIDGET_TEXT_CAPACITY]) {
    if (item == ITEM_BOTS) {
        text_format(text, WIDGET_TEXT_CAPACITY, "%s bots", bot_level_title(more->user->preferences.solo_bots));
    } else if (item == ITEM_SERVER && session_knows_server(more->session)) {
        text_copy(text, WIDGET_TEXT_CAPACITY, endpoint_format(&more->session->server.endpoint).text);
    } else {
        text_copy(text, WIDGET_TEXT_CAPACITY, ITEMS[item].text);
    }
}

static void use(Navigator *navigator, const More *more, Item item) {
    Preferences *preferences = &more->user->preferences;
    switch (item) {
    case ITEM_PRACTICE:
        session_practise(more->session);
        break;
    case ITEM_SOLO:
        session_play_solo(more->session, more->session->goal.settings);
        break;
    case ITEM_BOTS:
        preferences->solo_bots = (BotLevel)((preferences->solo_bots + 1) % BOT_LEVEL_COUNT);
        userdata_save_preferences(more->user);
        break;
    case ITEM_PROFILE:
        browsing_reset(more->browsing, more->session);
        browsing_open_profile(more->browsing, navigator, userdata_player(more->user), preferences->avatar.name);
        break;
    case ITEM_REPLAYS:
        navigator_open(navigator, SCREEN_REPLAYS);
        break;
    case ITEM_CHALLENGES:
        browsing_reset(more->browsing, more->session);
        navigator_open(navigator, SCREEN_OWN_CHALLENGES);
        break;
    case ITEM_HOST:
        session_host(more->session);
        break;
    case ITEM_FIND:
        navigator_open(navigator, SCREEN_FIND);
        break;
    default:
        navigator_open(navigator, SCREEN_SERVER);
        break;
    }
}

static void enter(const GameParts *parts, void *state) {
    *(More *)state = (More){.session = parts->session,
                            .user = parts->user,
                            .browsing = parts->browsing,
                            .in_browser = parts->options->browser != NULL};
}

static void update(const ScreenContext *context, void *state) {
    const More *more = state;
    const Page page = arrange(context->layout, more);
    const float gap = context->layout->gap;
    uint32_t cell = 0;
    for (Item item = ITEM_PRACTICE; item < ID_BACK; item++) {
        if (!is_offered(more, item)) {
            continue;
        }
        char text[WIDGET_TEXT_CAPACITY];
        name_item(more, item, text);
        const Area row = area_row(page.body, cell / COLUMNS, count_rows(more), gap);
        const Area area = area_column(row, cell++ % COLUMNS, COLUMNS, gap);
        if (ui_icon_button(context->ui, item, ITEMS[item].kind, area, ITEMS[item].icon, text)) {
            use(context->navigator, more, item);
        }
    }
    control_close(context, ID_BACK, page.middle, "Back");
}

static void draw(const ScreenContext *context, void *state) {
    const More *more = state;
    ui_draw_panel(context->canvas, arrange(context->layout, more).panel, "More");
}

const Screen MORE_SCREEN = {.name = "more", .state_size = sizeof(More), .enter = enter, .update = update, .draw = draw};
