/* Reporting a player's name, or their cheating, to the server's operator. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"

enum {
    ID_BACK = 1,
    ID_REASONS,
};

typedef struct {
    const Plays *plays;
    const Browsing *browsing;
} ReportScreen;

typedef struct {
    Page page; /* whose body is for the words */
    Area player;
    Area reasons;
} Places;

static Places arrange(const Layout *layout) {
    Places places = {.page = page_fit(layout, 620, layout->upright ? 330 : 270)};
    places.player = area_cut(&places.page.body, SIDE_TOP, 64, layout->gap);
    places.reasons = area_cut(&places.page.body, SIDE_BOTTOM,
                              layout->upright ? 2 * CONTROL_SIZE + layout->gap : CONTROL_SIZE, layout->gap);
    return places;
}

static void enter(const GameParts *parts, void *state) {
    *(ReportScreen *)state = (ReportScreen){.plays = parts->plays, .browsing = parts->browsing};
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    (void)state;
    if (event->kind == PLAY_EVENT_REPORTED) {
        notice_show(context->notice, "Thank you. The server's operator has your report.");
        navigator_back(context->navigator);
    }
}

static void update(const ScreenContext *context, void *state) {
    const ReportScreen *screen = state;
    const Layout *layout = context->layout;
    const Places places = arrange(layout);
    const PlayState *play = screen->plays->state;
    const Report *subject = &screen->browsing->report;
    const char *const texts[REPORT_REASON_COUNT] = {
        [REPORT_NAME] = "Offensive name",
        [REPORT_CHEATING] = subject->run != 0 ? "Cheated in this run" : "Cheating",
    };
    control_close(context, ID_BACK, places.page.middle, "Cancel");
    context->ui->disabled = play->data.reporting || play->status == PLAY_FAILED;
    for (ReportReason reason = 0; reason < REPORT_REASON_COUNT; reason++) {
        const Area area =
            (layout->upright ? area_row : area_column)(places.reasons, reason, REPORT_REASON_COUNT, layout->gap);
        if (ui_button(context->ui, ID_REASONS + reason, WIDGET_BUTTON, area, texts[reason])) {
            play_report(screen->plays->shown,
                        (Report){reason, subject->player, reason == REPORT_CHEATING ? subject->run : 0});
        }
    }
    context->ui->disabled = false;
}

static void draw(const ScreenContext *context, void *state) {
    const ReportScreen *screen = state;
    const Places places = arrange(context->layout);
    const Browsing *browsing = screen->browsing;
    char words[192];
    text_format(words, sizeof words,
                "Only the server's operator sees your report, and that it is from you. You can make %d in a day.",
                REPORTS_PER_DAY);
    ui_draw_panel(context->canvas, places.page.panel, "Report this player?");
    sprite_draw_rounded(context->canvas, places.player, 20, COLOUR_SKY);
    picture_name(context->canvas, (Point){places.player.x + 20, area_centre(places.player).y}, browsing->reported_name,
                 browsing->report.player, places.player.width - 40);
    ui_draw_paragraph(context->canvas, places.page.body, (LabelStyle){21, COLOUR_INK, .align = ALIGN_CENTRE},
                      screen->plays->state->problem[0] != '\0' ? screen->plays->state->problem : words);
}

const Screen REPORT_SCREEN = {.name = "report",
                              .state_size = sizeof(ReportScreen),
                              .enter = enter,
                              .event = hear,
                              .update = update,
                              .draw = draw};
