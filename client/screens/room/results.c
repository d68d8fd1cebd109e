/* A race's places, the table of its series, the server's receipt, and the way to the next race. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/emotes.h"
#include "client/screens/room/ballot.h"
#include "client/screens/room/own_run.h"
#include "client/screens/room/podium.h"
#include "client/screens/room/result_list.h"
#include "client/session/challenges.h"

enum {
    ID_AGAIN = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_WATCH,
    ID_CHALLENGE,
    ID_TABLE,
    ID_LIST,
    ID_BALLOT = ID_LIST + 2,
    ID_EMOTES = ID_BALLOT + MAX_BALLOT,
};

typedef struct {
    Area panel;
    Area showcase;
    Area figures;
    Area fate;
    Area list;
    Area ballot;
    Area emotes;  /* empty if there are none */
    Area buttons; /* all but these two */
    Area challenge;
    Area again;
} Places;

typedef struct {
    Session *session;
    const Plays *plays;
    bool autopilot;
    uint32_t last_race; /* after which the game quits, or 0 */

    Places places;
    FlapGuard guard;
    Review review;
    OwnRun own_run;
    ResultList list;
} ResultsScreen;

static void enter(const GameParts *parts, void *state) {
    ResultsScreen *screen = state;
    screen->session = parts->session;
    screen->plays = parts->plays;
    screen->autopilot = parts->options->autopilot;
    screen->last_race = parts->options->races;
    review_make(&screen->review, parts->plays->state, &parts->room->series, &parts->session->ghost);
    screen->own_run =
        (OwnRun){&screen->review, parts->plays, &parts->session->runs, parts->user, parts->room->race_notice};
    screen->list = (ResultList){.review = &screen->review, .plays = parts->plays, .emotes = parts->room->emotes};
    result_list_show(&screen->list, series_table_is_final(screen->review.table) && screen->review.table->rounds > 1);
}

static const char *again_text(const Plays *plays, const Review *review) {
    if (plays->state->seats[plays->state->room.own_seat].sitting_out) {
        return "I'm back";
    }
    if (review_in_series(review) && review->table->rounds > 1) {
        const char *anew = review->table->cup ? "New cup" : "New series";
        return series_table_is_final(review->table) ? anew : "Next round";
    }
    return plays->state->room.is_public || plays_is_solo(plays) ? "Race again" : "Rematch";
}

/* Someone flew, and all their input has come. */
static bool can_be_watched(const Plays *plays) {
    const Results *results = &plays->state->results;
    for (uint32_t i = 0; i < results->count; i++) {
        if (!play_race_replay(plays->shown, &results->standings[i], NULL)) {
            return false;
        }
    }
    return results->count > 0 && results->standings[0].place > 0;
}

static Places arrange(const Layout *layout, const ResultsScreen *screen) {
    const float gap = layout->gap;
    Page page = page_fit(layout, layout->upright ? 520 : 1032, layout->upright ? 860 : 470);
    Places places = {.panel = page.panel, .again = page.footer, .buttons = page.footer};
    if (layout->upright) {
        places.buttons = area_cut(&page.body, SIDE_BOTTOM, CONTROL_SIZE, gap);
        places.challenge = area_cut(&places.again, SIDE_LEFT, places.again.width * 0.4F, gap);
        places.showcase = area_cut(&page.body, SIDE_TOP, page.body.height * 0.32F + 100, 0);
    } else {
        places.again = area_cut(&places.buttons, SIDE_RIGHT, layout->compact ? 190 : 250, gap);
        places.challenge = area_cut(&places.buttons, SIDE_RIGHT, places.buttons.width * 0.27F, gap);
        places.buttons.width = SDL_min(places.buttons.width, 560);
        places.showcase = area_cut(&page.body, SIDE_LEFT, page.body.width * 0.42F, 2 * gap);
    }
    places.fate = area_cut(&places.showcase, SIDE_BOTTOM, layout->compact ? 60 : 84, 2);
    places.figures = area_cut(&places.showcase, SIDE_BOTTOM, layout->compact ? 62 : 80, gap);
    if (!plays_is_solo(screen->plays) && !screen->review.is_duel) {
        places.emotes = area_cut(&page.body, SIDE_BOTTOM, CONTROL_SIZE, gap);
    }
    places.ballot = ballot_arrange(layout, &screen->plays->state->room, &page.body, &places.emotes);
    places.list = page.body;
    return places;
}

static void update(const ScreenContext *context, void *state) {
    ResultsScreen *screen = state;
    const Review *review = &screen->review;
    Ui *ui = context->ui;
    screen->places = arrange(context->layout, screen);
    const Places *places = &screen->places;
    const float gap = context->layout->gap;
    const Area second = area_column(places->buttons, 1, 3, gap);
    const bool lingered = context->age > SECONDS(3);
    if (screen->last_race > 0 && screen->session->runs.races_finished >= screen->last_race) {
        context->navigator->quit = lingered;
        return;
    }
    control_guard_from_flaps(context, &screen->guard);
    const bool again =
        ui_icon_button(ui, ID_AGAIN, WIDGET_PRIMARY, places->again, ART_ICON_AGAIN, again_text(screen->plays, review));
    const bool leave = control_back(ui, ID_LEAVE, area_column(places->buttons, 0, 3, gap), "Leave");
    const bool practise = !review_in_series(review) &&
                          ui_icon_button(ui, ID_PRACTISE, WIDGET_BUTTON, second, ART_ICON_PRACTICE, "Practise");
    if (review_in_series(review) &&
        ui_button(ui, ID_TABLE, WIDGET_BUTTON, second, screen->list.table_shown ? "This round" : "Whole table")) {
        result_list_show(&screen->list, !screen->list.table_shown);
    }
    if (session_can_share(screen->session) &&
        ui_icon_button(ui, ID_CHALLENGE, WIDGET_BUTTON, places->challenge, ART_ICON_GHOST, "Challenge")) {
        navigator_open(context->navigator, SCREEN_SHARE);
    }
    if (can_be_watched(screen->plays) &&
        ui_icon_button(ui, ID_WATCH, WIDGET_BUTTON, area_column(places->buttons, 2, 3, gap), ART_ICON_WATCH, "Watch")) {
        navigator_open(context->navigator, SCREEN_WATCH_RACE);
    }
    if (result_list_update(ui, &screen->list, ID_LIST, places->list)) {
        session_open_screen(screen->session, SCREEN_LOBBY);
    }
    ballot_offer(context, screen->plays->shown, ID_BALLOT, places->ballot);
    if (places->emotes.width > 0) {
        emotes_offer(context, screen->plays->shown, ID_EMOTES, places->emotes);
    }
    if (again || (screen->autopilot && lingered)) {
        session_race_again(screen->session);
    } else if (leave) {
        session_leave_room(screen->session);
    } else if (practise) {
        session_practise(screen->session);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const ResultsScreen *screen = state;
    ui_draw_panel(context->canvas, screen->places.panel, screen->review.title);
    result_list_draw_showcase(context, &screen->list, screen->places.showcase);
    own_run_draw(context, &screen->own_run, screen->places.figures, screen->places.fate);
    result_list_draw(context, &screen->list);
}

static void decorate(const ScreenContext *context, void *state) {
    const ResultsScreen *screen = state;
    ballot_draw(context, screen->plays->state, screen->places.ballot);
    if (screen->review.won || own_run_is_new_best(&screen->own_run)) {
        podium_draw_confetti(context);
    }
}

const Screen RESULTS_SCREEN = {.name = "results",
                               .state_size = sizeof(ResultsScreen),
                               .enter = enter,
                               .update = update,
                               .draw = draw,
                               .decorate = decorate};
