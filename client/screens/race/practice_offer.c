/* After three zero scores in a row, practice is offered. */
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/screen.h"

enum {
    ID_PRACTISE = 1,
    ID_AGAIN,
};

static Page arrange(const ScreenContext *context) {
    return page_fit(context->layout, 600, 270);
}

static void update(ScreenContext *context, void *state) {
    const Area footer = arrange(context).footer;
    const float gap = context->layout->gap;
    control_guard_from_flaps(context, state);
    if (ui_icon_button(context->ui, ID_PRACTISE, WIDGET_PRIMARY, area_column(footer, 1, 2, gap), ART_ICON_PRACTICE,
                       "Practise")) {
        session_practise(context->session);
    }
    if (control_back(context, ID_AGAIN, area_column(footer, 0, 2, gap), "No, race again")) {
        session_race_again(context->session);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    Page page = arrange(context);
    const Area picture = area_centred(area_cut(&page.body, SIDE_TOP, 150, 0), 300, 130);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, page.panel, "That first pipe is tricky");
    sprite_draw_rounded(context->canvas, picture, 65, COLOUR_SKY);
    picture_hovering(context, context->user->preferences.avatar.look, (Point){picture.x + 90, picture.y + 70}, 0.95F);
    sprite_draw_art(context->canvas, ART_ICON_PRACTICE, (Point){picture.x + 226, picture.y + 65}, 1.6F);
    ui_draw_paragraph(context->canvas, page.body, (LabelStyle){25, COLOUR_INK, .align = ALIGN_CENTRE},
                      "Practice has wide gaps, no rivals, and waits until you are ready.");
}

const Screen PRACTICE_OFFER_SCREEN = {.name = "offer", .state_size = sizeof(bool), .update = update, .draw = draw};
