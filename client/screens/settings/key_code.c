/* The player's secret key as a QR code. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/ui/qr_code.h"

enum {
    ID_BACK = 1,
};

typedef struct {
    const KeyPair *keys;
} KeyCode;

static Page arrange(const Layout *layout) {
    return layout->upright ? page_fit(layout, 420, 580) : page_fit(layout, 780, 360);
}

static void enter(const GameParts *parts, void *state) {
    *(KeyCode *)state = (KeyCode){.keys = &parts->user->identity.keys};
}

static void update(const ScreenContext *context, void *state) {
    (void)state;
    control_close(context, ID_BACK, arrange(context->layout).middle, "Hide it");
}

static void draw(const ScreenContext *context, void *state) {
    const KeyCode *screen = state;
    const bool upright = context->layout->upright;
    Page page = arrange(context->layout);
    ui_draw_panel(context->canvas, page.panel, "Your secret key");
    const Area code = area_cut(&page.body, upright ? SIDE_TOP : SIDE_LEFT, upright ? 340 : page.body.height,
                               2 * context->layout->gap);
    qr_code_draw(context->canvas, code, keys_format(screen->keys).text);
    Area words = area_centred(page.body, page.body.width, 280);
    picture_note(context->canvas, area_cut(&words, SIDE_TOP, words.height * 0.42F, 0), ART_ICON_WARNING,
                 "Whoever sees this code can race as you. Keep it off streams and photos.");
    ui_draw_paragraph(context->canvas, words, (LabelStyle){.size = 21, .colour = COLOUR_INK},
                      "Scan it with your other device, and copy the text; do not search the web for it. Then paste it "
                      "into the game there, under Settings and Identity.");
}

const Screen KEY_CODE_SCREEN = {
    .name = "key-code", .state_size = sizeof(KeyCode), .enter = enter, .update = update, .draw = draw};
