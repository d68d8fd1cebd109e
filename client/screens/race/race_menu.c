#include "client/screens/race/race_menu.h"

#include "client/race_view/hud/overlay.h"
#include "client/race_view/modes/mode_views.h"
#include "client/race_view/race_view.h"
#include "client/screens/emotes.h"
#include "client/session/company.h"
#include "client/session/party_words.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    ID_CORNER = 1,
    ID_EMOTES,
    ID_CHOICES = ID_EMOTES + EMOTE_COUNT,
};

/* The buttons of the fallen, with the emotes beside them or under them. */
static Area fallen_row(const Layout *layout, const Plays *plays, Area *emotes) {
    const HudPlaces places =
        race_places(&(RaceSight){.layout = *layout}, race_mode_drawing(plays->state->course.mode->id));
    Area rest = places.middle;
    if (places.narrow) {
        *emotes = plays_is_solo(plays) ? (Area){0} : area_cut(&rest, SIDE_BOTTOM, CONTROL_SIZE, layout->gap);
        return area_cut(&rest, SIDE_BOTTOM, CONTROL_SIZE, 0);
    }
    Area row = area_cut(&rest, SIDE_BOTTOM, CONTROL_SIZE, 0);
    *emotes = area_cut(&row, SIDE_LEFT, layout->compact ? EMOTES_WIDTH + 8 : 400, 16);
    return area_cut(&row, SIDE_RIGHT, 600, 0);
}

RaceChoice race_menu_offer(const ScreenContext *context, const Plays *plays, RaceMenu menu) {
    const Layout *layout = context->layout;
    const Area corner = hud_places(layout).corner; /* far from where a flapping finger rests */
    const Page pause = race_overlay_pause_page(layout);
    Area emotes;
    const Area row = fallen_row(layout, plays, &emotes);
    const bool cramped = row.width < 400;
    const char *again = cramped ? "Again" : "Race again";
    const struct {
        RaceMenu menu;
        RaceChoice choice;
        WidgetKind kind;
        Area area;
        const char *text;
    } buttons[] = {
        {MENU_FALLEN, CHOICE_WATCH, WIDGET_BUTTON, area_column(row, 0, 3, layout->gap),
         cramped ? "Next" : "Watch next"},
        {MENU_FALLEN, CHOICE_AGAIN, WIDGET_PRIMARY, area_column(row, 1, 3, layout->gap),
         company_is_awaited(plays->state) ? "Fly now" : again},
        {MENU_FALLEN, CHOICE_PRACTISE, WIDGET_BUTTON, area_column(row, 2, 3, layout->gap), "Practise"},
        {MENU_FALLEN, CHOICE_LEAVE, WIDGET_BUTTON, corner, "Leave"},
        {MENU_RETRY, CHOICE_AGAIN, WIDGET_PRIMARY, area_centred(layout->safe, 260, 68), "Try again"},
        {MENU_RETRY, CHOICE_LEAVE, WIDGET_BUTTON, corner, "Leave"},
        {MENU_PAUSE, CHOICE_RESUME, WIDGET_PRIMARY, area_row(pause.body, 0, 2, layout->gap), "Resume"},
        {MENU_PAUSE, CHOICE_AGAIN, WIDGET_BUTTON, area_row(pause.body, 1, 2, layout->gap), "Start again"},
        {MENU_PAUSE, CHOICE_LEAVE, WIDGET_BUTTON, pause.footer, "Leave"},
    };
    RaceChoice chosen = CHOICE_NONE;
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (buttons[i].menu == menu && ui_button(context->ui, ID_CHOICES + menu * CHOICE_COUNT + buttons[i].choice,
                                                 buttons[i].kind, buttons[i].area, buttons[i].text)) {
            chosen = buttons[i].choice;
        }
    }
    if (menu == MENU_FALLEN && !plays_is_solo(plays)) {
        emotes_offer(context, plays->shown, ID_EMOTES, emotes);
    }
    return chosen;
}

bool race_menu_offer_corner(const ScreenContext *context, const Plays *plays, bool confirming) {
    const bool solo = plays_is_solo(plays);
    Area area = hud_places(context->layout).corner;
    context->ui->unused &= ACTION_POINT;
    if (confirming) {
        return ui_button(context->ui, ID_CORNER, WIDGET_BUTTON, area, "Sure?");
    }
    return ui_icon_button(context->ui, ID_CORNER, WIDGET_BARE, area_cut(&area, SIDE_RIGHT, CONTROL_SIZE + 12, 0),
                          solo ? ART_PAUSE : ART_LEAVE, solo ? "Pause" : "Give up");
}

void race_menu_draw(const ScreenContext *context, const Plays *plays, RaceMenu menu, const RaceFrame *frame) {
    if (menu == MENU_FALLEN) {
        Area emotes;
        const Area row = fallen_row(context->layout, plays, &emotes);
        const PlayState *play = plays->state;
        const Company company = company_of(play, false);
        char rivals[sizeof company.names + 32];
        text_format(rivals, sizeof rivals, "Next race: you, with %s", company.names);
        race_overlay_outcome(context->canvas, row, frame,
                             company_is_awaited(play) && company.count > 0 ? rivals : party_watching_words(play));
    } else if (menu == MENU_RETRY) {
        char text[64];
        text_format(text, sizeof text, "%s to fly again", input_name(context->ui->input, ACTION_FLAP).text);
        race_overlay_line(context->canvas, text);
    } else if (menu == MENU_PAUSE) {
        race_overlay_pause(context->canvas);
    }
}

void race_menu_prewarm(const ScreenContext *context, const Plays *plays) {
    const Input untouched = {0};
    const Ui real = *context->ui;
    for (RaceMenu menu = MENU_FALLEN; menu < MENU_COUNT; menu++) {
        ui_begin(context->ui, &untouched);
        race_menu_offer(context, plays, menu);
        for (size_t i = 0; i < context->ui->count; i++) {
            context->ui->focus = context->ui->widgets[i].id;
            ui_draw(context->canvas, context->ui, context->now);
        }
    }
    ui_begin(context->ui, &untouched);
    race_menu_offer_corner(context, plays, true);
    ui_draw(context->canvas, context->ui, context->now);
    *context->ui = real;
}
