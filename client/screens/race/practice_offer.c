/* After three zero scores in a row, practice is offered. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"

enum {
    ID_PRACTISE = 1,
    ID_AGAIN,
};

typedef struct {
    Session *session;
    Look look;

    FlapGuard guard;
} PracticeOffer;

static Page arrange(const Layout *layout) {
    return page_fit(layout, 600, 270);
}

static void enter(const GameParts *parts, void *state) {
    *(PracticeOffer *)state = (PracticeOffer){.session = parts->session, .look = parts->user->preferences.avatar.look};
}

static void update(const ScreenContext *context, void *state) {
    PracticeOffer *offer = state;
    const Page page = arrange(context->layout);
    control_guard_from_flaps(context, &offer->guard);
    if (ui_icon_button(context->ui, ID_PRACTISE, WIDGET_PRIMARY, page.right, ART_ICON_PRACTICE, "Practise")) {
        session_practise(offer->session);
    }
    if (control_back(context->ui, ID_AGAIN, page.left, "No, race again")) {
        session_race_again(offer->session);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const PracticeOffer *offer = state;
    Page page = arrange(context->layout);
    ui_draw_panel(context->canvas, page.panel, "That first pipe is tricky");
    picture_bird_and_icon(context, area_cut(&page.body, SIDE_TOP, 150, 0), offer->look, ART_ICON_PRACTICE);
    ui_draw_paragraph(context->canvas, page.body, (LabelStyle){25, COLOUR_INK, .align = ALIGN_CENTRE},
                      "Practice has wide gaps, no rivals, and waits until you are ready.");
}

const Screen PRACTICE_OFFER_SCREEN = {
    .name = "offer", .state_size = sizeof(PracticeOffer), .enter = enter, .update = update, .draw = draw};
