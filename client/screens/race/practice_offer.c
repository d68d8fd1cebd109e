/* After three zero scores in a row, practice is offered. */
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/screens/screen.h"

enum {
    ID_PRACTISE = 1,
    ID_AGAIN,
};

static void update(ScreenContext *context, void *state) {
    control_guard_from_flaps(context, state);
    if (ui_icon_button(context->ui, ID_PRACTISE, WIDGET_PRIMARY, (Area){650, 476, 290, 70}, ART_ICON_PRACTICE,
                       "Practise")) {
        session_practise(context->session);
    }
    if (control_back(context, ID_AGAIN, (Area){340, 476, 290, 70}, "No, race again")) {
        session_race_again(context->session);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){300, 146, 680, 438}, "That first pipe is tricky");
    sprite_draw_rounded(context->canvas, (Area){490, 206, 300, 130}, 65, COLOUR_SKY);
    picture_hovering(context, context->user->preferences.avatar.look, (Point){580, 276}, 0.95F);
    sprite_draw_art(context->canvas, ART_ICON_PRACTICE, (Point){716, 271}, 1.6F);
    label_draw_wrapped(context->canvas, (Point){STAGE_MIDDLE, 386},
                       (LabelStyle){25, COLOUR_INK, ALIGN_CENTRE, 560, COLOUR_NONE},
                       "Practice has wide gaps, no rivals, and waits until you are ready.");
}

const Screen PRACTICE_OFFER_SCREEN = {.name = "offer", .state_size = sizeof(bool), .update = update, .draw = draw};
