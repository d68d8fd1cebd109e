/* What is asked before another key takes the place of the player's. */
#include "client/screens/screen.h"

#include "client/gfx/sprite.h"
#include "client/screens/controls.h"

enum {
    ID_BACK = 1,
    ID_IMPORT,
};

typedef struct {
    UserData *user;
    bool in_browser;
} ImportKey;

static PlayerTag tag_of(const KeyPair *keys) {
    return player_tag(key_player_id(&keys->public_key));
}

static Page arrange(const Layout *layout) {
    return page_fit(layout, 680, layout->upright ? 340 : 290);
}

static void enter(const GameParts *parts, void *state) {
    *(ImportKey *)state = (ImportKey){.user = parts->user, .in_browser = parts->options->browser != NULL};
}

static void update(const ScreenContext *context, void *state) {
    const ImportKey *screen = state;
    const Page page = arrange(context->layout);
    control_close(context, ID_BACK, page.left, "Stay as I am");
    if (ui_button(context->ui, ID_IMPORT, WIDGET_BUTTON, page.right, "Import")) {
        userdata_import_identity(screen->user);
        navigator_back(context->navigator);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const ImportKey *screen = state;
    const bool desktop = !screen->in_browser;
    const PlayerTag offered = tag_of(&screen->user->offered);
    const PlayerTag present = tag_of(&screen->user->identity.keys);
    const LabelStyle large = {.size = context->layout->upright ? 25 : 34, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    Page page = arrange(context->layout);
    const Area change = area_centred(area_cut(&page.body, SIDE_TOP, 124, 0), 560, 100);
    char text[256];
    text_format(text, sizeof text,
                "You will race with the ranks, rating and history of %s. Your present key stays in %s as "
                "identity-%s.key, and %s brings you back.",
                offered.text, desktop ? "your data folder" : "this browser", present.text + 1,
                desktop ? "importing that" : "typing that name under Enter a key");
    ui_draw_panel(context->canvas, page.panel, "Become this player?");
    sprite_draw_rounded(context->canvas, change, 50, COLOUR_SKY);
    label_draw(context->canvas, area_centre(area_column(change, 0, 2, 20)), large, present.text);
    sprite_draw_art(context->canvas, ART_ARROW, area_centre(change), 1.4F);
    label_draw(context->canvas, area_centre(area_column(change, 1, 2, 20)), large, offered.text);
    ui_draw_paragraph(context->canvas, page.body, (LabelStyle){.size = 22, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
                      text);
}

const Screen IMPORT_SCREEN = {
    .name = "import", .state_size = sizeof(ImportKey), .enter = enter, .update = update, .draw = draw};
