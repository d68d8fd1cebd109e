/* Moving to another device: exporting and importing the player's identity. The key leaves as plain text or a file, and
 * never in a link. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/clipboard.h"
#include "client/screens/controls.h"
#include "client/screens/file_drop.h"
#include "client/screens/pictures.h"

enum {
    ID_BACK = 1,
    ID_COPY_KEY,
    ID_CODE,
    ID_EXPORT,
    ID_COPY_PATH,
    ID_FETCH,
    ID_TYPE,
};

typedef struct {
    UserData *user;
    const Browser *browser;

    bool download_due; /* once the file is written */
} IdentityScreen;

typedef struct {
    Area whole;
    Area left;
    Area right;
} ButtonRow;

typedef struct {
    Area whole;
    Area title;
    Area words;
    ButtonRow buttons[2]; /* rows, from the bottom up */
} Card;

typedef struct {
    Area panel;
    Area banner;
    Card out;
    Card in;
    Area back;
} Places;

static Card arrange_card(const Layout *layout, Area area, uint32_t rows) {
    Card card = {.whole = area, .words = area_grown(area, layout->compact ? -10 : -22)};
    card.title = area_cut(&card.words, SIDE_TOP, 28, 0);
    for (uint32_t i = 0; i < rows; i++) {
        const Area row = area_cut(&card.words, SIDE_BOTTOM, CONTROL_SIZE, layout->gap);
        card.buttons[i] = (ButtonRow){row, area_column(row, 0, 2, layout->gap), area_column(row, 1, 2, layout->gap)};
    }
    return card;
}

static Places arrange(const Layout *layout, const IdentityScreen *screen) {
    const float for_paths = screen->browser == NULL ? 70 : 0;
    Page page = layout->upright ? page_fit(layout, 520, 590 + for_paths) : page_fit(layout, 1032, 400 + for_paths);
    Places places = {.panel = page.panel};
    places.back = area_cut(&page.footer, SIDE_LEFT, 200, 2 * layout->gap);
    /* On a phone's side, the cards need all of the body. */
    places.banner = layout->compact && !layout->upright ? page.footer : area_cut(&page.body, SIDE_TOP, 92, layout->gap);
    const Area out = layout->upright
                         ? area_cut(&page.body, SIDE_TOP, page.body.height * 0.58F, layout->gap)
                         : area_cut(&page.body, SIDE_LEFT, (page.body.width - layout->gap) / 2, layout->gap);
    places.out = arrange_card(layout, out, 2);
    places.in = arrange_card(layout, page.body, 1);
    return places;
}

static void update_out(const ScreenContext *context, IdentityScreen *screen, const Card *card) {
    const Browser *browser = screen->browser;
    UserData *user = screen->user;
    Ui *ui = context->ui;
    if (ui_icon_button(ui, ID_COPY_KEY, WIDGET_BUTTON, card->buttons[1].left, ART_ICON_COPY, "Copy key")) {
        clipboard_copy(browser, context->notice, COPY_KEY, keys_format(&user->identity.keys).text);
    }
    if (ui_button(ui, ID_CODE, WIDGET_BUTTON, card->buttons[1].right, "Show as QR code")) {
        navigator_open(context->navigator, SCREEN_KEY_CODE);
    }
    const bool has_path = browser == NULL && user->exported;
    if (ui_icon_button(ui, ID_EXPORT, WIDGET_KEY, has_path ? card->buttons[0].left : card->buttons[0].whole,
                       ART_ICON_KEY, browser != NULL ? "Download as a file" : "Export to a file")) {
        userdata_export_identity(user);
        screen->download_due = browser != NULL;
    }
    if (has_path &&
        ui_icon_button(ui, ID_COPY_PATH, WIDGET_KEY, card->buttons[0].right, ART_ICON_COPY, "Copy its path")) {
        clipboard_copy(browser, context->notice, COPY_PATH, user->export_path.text);
    }
    if (browser != NULL && screen->download_due && user->exported) {
        screen->download_due = false;
        browser->download(user->export_path.text);
    }
}

static void update_in(const ScreenContext *context, const IdentityScreen *screen, const Card *card) {
    const Browser *browser = screen->browser;
    Ui *ui = context->ui;
    const Area left = card->buttons[0].left;
    const Area right = card->buttons[0].right;
    if (browser == NULL && (ui_icon_button(ui, ID_FETCH, WIDGET_BUTTON, left, ART_ICON_COPY, "Paste") ||
                            input_pressed(ui->input, ACTION_PASTE))) {
        Field pasted = {0};
        Error error;
        field_edit(&pasted, ACTION_PASTE);
        if (!file_drop_offer_key(screen->user, context->navigator, pasted.text, &error)) {
            notice_refuse(context->notice, error.text);
        }
    }
    if (ui_icon_button(ui, ID_TYPE, browser != NULL ? WIDGET_BUTTON : WIDGET_KEY, browser != NULL ? left : right,
                       ART_ICON_PENCIL, browser != NULL ? "Enter a key" : "Type")) {
        navigator_open(context->navigator, SCREEN_KEY_FILE);
    }
    if (browser != NULL && ui_icon_button(ui, ID_FETCH, WIDGET_KEY, right, ART_ICON_KEY, "Choose a file")) {
        browser->choose_file();
    }
}

/* A stray press must not put the key on the clipboard. */
static void enter(const GameParts *parts, void *state) {
    *(IdentityScreen *)state = (IdentityScreen){.user = parts->user, .browser = parts->options->browser};
    parts->ui->focus = ID_BACK;
}

static void update(const ScreenContext *context, void *state) {
    IdentityScreen *screen = state;
    const Places places = arrange(context->layout, screen);
    update_out(context, screen, &places.out);
    update_in(context, screen, &places.in);
    control_close(context, ID_BACK, places.back, "Back");
}

static void draw_banner(const ScreenContext *context, const UserData *user, Area area) {
    const bool compact = context->layout->compact;
    sprite_draw_rounded(context->canvas, area, 20, COLOUR_SKY);
    const Point bird = area_centre(area_cut(&area, SIDE_LEFT, compact ? 84 : 116, 0));
    picture_hovering(context, user->preferences.avatar.look, (Point){bird.x, bird.y + 4}, compact ? 0.5F : 0.8F);
    area_cut(&area, SIDE_RIGHT, 10, 0);
    area = area_grown(area, -4);
    const Area top = area_cut(&area, SIDE_TOP, area.height * (context->layout->upright ? 0.45F : 0.56F), 0);
    const PlayerTag tag = player_tag(userdata_player(user));
    LabelStyle style = {.size = compact ? 21 : 30, .colour = COLOUR_INK};
    const float tag_width = label_width(context->canvas, tag.text, style.size) + 8;
    const char *name = user->preferences.avatar.name;
    const float name_width = fminf(label_width(context->canvas, name, style.size), top.width - tag_width);
    const float y = area_centre(top).y + 2;
    label_draw(context->canvas, (Point){top.x + name_width + 8, y}, style, tag.text);
    style.max_width = top.width - tag_width;
    label_draw(context->canvas, (Point){top.x, y}, style, name);
    ui_draw_paragraph(
        context->canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_MUTED},
        compact ? "Your ranks and history belong to a secret key on this device."
                : "You have no account. Your ranks, rating and history belong to a secret key on this device.");
}

/* The note stands in a box under the words, or in their place where there is no room for both. */
static void draw_card(Canvas *canvas, const Card *card, const char *title, const char *words, const char *note) {
    Area area = card->words;
    sprite_draw_rounded(canvas, card->whole, 20, COLOUR_PAPER_SHADE);
    label_draw(canvas, (Point){card->title.x + 2, area_centre(card->title).y},
               (LabelStyle){.size = 25, .colour = COLOUR_INK}, title);
    if (note == NULL || area.height >= 130) {
        ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, note == NULL ? 100 : 64, 0),
                          (LabelStyle){.size = 18, .colour = COLOUR_INK}, words);
    }
    if (note != NULL) {
        sprite_draw_rounded(canvas, area, 14, COLOUR_PAPER);
        ui_draw_paragraph(canvas, area_grown(area, -8),
                          (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE}, note);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const IdentityScreen *screen = state;
    const Places places = arrange(context->layout, screen);
    const bool desktop = screen->browser == NULL;
    const bool roomy = !context->layout->compact;
    char path[sizeof(Path) + 32];
    text_format(path, sizeof path, "%s %s", screen->user->exported ? "Exported to" : "The file will be",
                screen->user->export_path.text);
    ui_draw_panel(context->canvas, places.panel, "Your identity");
    draw_banner(context, screen->user, places.banner);
    draw_card(context->canvas, &places.out, "Take it with you",
              "Carry the key to your other device, and import it there. Whoever has it can race as you.",
              desktop && (roomy || screen->user->exported) ? path : NULL);
    draw_card(context->canvas, &places.in, "Bring one here",
              "Import a key from another device. You will be asked first, and the present one is kept.",
              desktop && places.in.words.height >= 130
                  ? "Paste or type the key or its file's path, or drop the file on this window."
                  : NULL);
}

const Screen IDENTITY_SCREEN = {
    .name = "identity", .state_size = sizeof(IdentityScreen), .enter = enter, .update = update, .draw = draw};
