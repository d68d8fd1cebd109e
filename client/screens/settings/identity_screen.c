/* Moving to another computer: the screen that exports and imports the player's identity, and the one that asks before
 * an import. */
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/screen.h"

#include <string.h>

enum {
    ID_BACK = 1,
    ID_EXPORT,
    ID_COPY,
    ID_PASTE,
    ID_TYPE,
    ID_IMPORT,
};

static const Area CARDS[] = {{124, 208, 504, 356}, {652, 208, 504, 356}};

static PlayerTag tag_of(const KeyPair *keys) {
    return player_tag(key_player_id(&keys->public_key));
}

static Area button_area(uint32_t card, uint32_t column) {
    return (Area){CARDS[card].x + 22 + (float)column * 236, 484, 224, 60};
}

static void update(ScreenContext *context, void *state) {
    (void)state;
    Ui *ui = context->ui;
    Error error;
    if (ui_icon_button(ui, ID_EXPORT, WIDGET_BUTTON, button_area(0, 0), ART_ICON_KEY, "Export")) {
        userdata_export_identity(context->user);
    }
    if (context->user->exported &&
        ui_icon_button(ui, ID_COPY, WIDGET_KEY, button_area(0, 1), ART_ICON_COPY, "Copy its path")) {
        copy_path(context, &context->user->export_path);
    }
    if (ui_icon_button(ui, ID_PASTE, WIDGET_BUTTON, button_area(1, 0), ART_ICON_COPY, "Paste path") ||
        input_pressed(ui->input, ACTION_PASTE)) {
        Field pasted = {0};
        field_edit(&pasted, ACTION_PASTE);
        if (!offer_identity(context, pasted.text, &error)) {
            notice_refuse(context->notice, error.text);
        }
    }
    if (ui_icon_button(ui, ID_TYPE, WIDGET_KEY, button_area(1, 1), ART_ICON_PENCIL, "Type path")) {
        navigator_open(context->navigator, SCREEN_KEY_FILE);
    }
    if (control_back(context, ID_BACK, (Area){124, 582, 200, 60}, "Back")) {
        navigator_back(context->navigator);
    }
}

static void draw_card(Canvas *canvas, Area area, const char *title, const char *text) {
    sprite_draw_rounded(canvas, area, 20, COLOUR_PAPER_SHADE);
    label_draw(canvas, (Point){area.x + 24, area.y + 34}, (LabelStyle){.size = 25, .colour = COLOUR_INK}, title);
    label_draw_wrapped(canvas, (Point){area.x + 24, area.y + 72},
                       (LabelStyle){.size = 18, .colour = COLOUR_INK, .max_width = area.width - 48}, text);
    sprite_draw_rounded(canvas, (Area){area.x + 22, 346, area.width - 44, 122}, 14, COLOUR_PAPER);
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    Canvas *canvas = context->canvas;
    const LabelStyle note = {.size = 18, .colour = COLOUR_MUTED};
    picture_backdrop(context);
    ui_draw_panel(canvas, (Area){90, 52, 1100, 616}, "Your identity");
    sprite_draw_rounded(canvas, (Area){124, 100, 1032, 92}, 20, COLOUR_SKY);
    picture_hovering(context, context->user->preferences.avatar.look, (Point){182, 152}, 0.8F);
    label_format(canvas, (Point){240, 131}, (LabelStyle){.size = 30, .colour = COLOUR_INK, .max_width = 890}, "%s %s",
                 context->user->preferences.avatar.name, tag_of(&context->user->identity.keys).text);
    label_draw(canvas, (Point){240, 166}, note,
               "You have no account. Your ranks, rating and history belong to a secret key on this computer.");
    draw_card(canvas, CARDS[0], "Take it with you",
              "Export the key, and carry the file to your other computer. Whoever has it can race as you.");
    label_draw(canvas, (Point){162, 366},
               (LabelStyle){.size = 18, .colour = context->user->exported ? COLOUR_GOOD : COLOUR_MUTED},
               context->user->exported ? "Exported to" : "It will be written to");
    label_draw_wrapped(canvas, (Point){162, 392}, (LabelStyle){.size = 16, .colour = COLOUR_INK, .max_width = 428},
                       context->user->export_path.text);
    draw_card(canvas, CARDS[1], "Bring one here",
              "Import a key that you exported elsewhere. You will be asked first, and the present one is kept.");
    sprite_draw_art(canvas, ART_ICON_KEY, (Point){904, 388}, 1.1F);
    label_draw(canvas, (Point){904, 440}, (LabelStyle){.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE},
               "Drop the file on this window");
}

const Screen IDENTITY_SCREEN = {.name = "identity", .update = update, .draw = draw};

static void update_import(ScreenContext *context, void *state) {
    (void)state;
    if (control_back(context, ID_BACK, (Area){300, 490, 330, 66}, "Stay as I am")) {
        navigator_back(context->navigator);
    }
    if (ui_button(context->ui, ID_IMPORT, WIDGET_BUTTON, (Area){650, 490, 330, 66}, "Import")) {
        userdata_import_identity(context->user);
        navigator_back(context->navigator);
    }
}

static void draw_import(ScreenContext *context, void *state) {
    (void)state;
    const PlayerTag offered = tag_of(&context->user->offered);
    const PlayerTag present = tag_of(&context->user->identity.keys);
    const LabelStyle large = {.size = 34, .colour = COLOUR_INK, .align = ALIGN_CENTRE};
    char text[256];
    text_format(text, sizeof text,
                "You will race with the ranks, rating and history of %s. Your present key stays in your data folder as "
                "identity-%s.key, and importing that brings you back.",
                offered.text, present.text + 1);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){260, 146, 760, 448}, "Become this player?");
    sprite_draw_rounded(context->canvas, (Area){360, 212, 560, 100}, 50, COLOUR_SKY);
    label_draw(context->canvas, (Point){490, 262}, large, present.text);
    sprite_draw_art(context->canvas, ART_ARROW, (Point){STAGE_MIDDLE, 262}, 1.4F);
    label_draw(context->canvas, (Point){790, 262}, large, offered.text);
    label_draw_wrapped(context->canvas, (Point){STAGE_MIDDLE, 366},
                       (LabelStyle){22, COLOUR_INK, ALIGN_CENTRE, 670, COLOUR_NONE}, text);
}

const Screen IMPORT_SCREEN = {.name = "import", .update = update_import, .draw = draw_import};
