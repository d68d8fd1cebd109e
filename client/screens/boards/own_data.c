/* What a server holds about the player, and the ways to export it and to delete it. */
#include "client/screens/screen.h"

#include "client/screens/clipboard.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"

enum {
    ID_BACK = 1,
    ID_EXPORT,
    ID_COPY_PATH,
    ID_DELETE,
};

typedef struct {
    const Plays *plays;
    const UserData *user;
    const Browser *browser;
} OwnData;

typedef struct {
    Page page; /* whose body is for the words */
    Area status;
    Area export;
    Area delete;
} Places;

static Places arrange(const Layout *layout) {
    Places places = {.page = page_fit(layout, 720, layout->upright ? 440 : 300)};
    Area *body = &places.page.body;
    const Area buttons =
        area_cut(body, SIDE_BOTTOM, layout->upright ? 2 * CONTROL_SIZE + layout->gap : CONTROL_SIZE, layout->gap);
    places.export = (layout->upright ? area_row : area_column)(buttons, 0, 2, layout->gap);
    places.delete = (layout->upright ? area_row : area_column)(buttons, 1, 2, layout->gap);
    places.status = area_cut(body, SIDE_BOTTOM, body->height * 0.42F, layout->gap);
    return places;
}

static bool has_path(const OwnData *screen) {
    return screen->browser == NULL && screen->user->data_exported;
}

static void enter(const GameParts *parts, void *state) {
    *(OwnData *)state = (OwnData){.plays = parts->plays, .user = parts->user, .browser = parts->options->browser};
    parts->user->data_exported = false;
}

static void update(const ScreenContext *context, void *state) {
    const OwnData *screen = state;
    Ui *ui = context->ui;
    const Places places = arrange(context->layout);
    const PlayState *play = screen->plays->state;
    control_close(context, ID_BACK, has_path(screen) ? places.page.left : places.page.middle, "Back");
    if (has_path(screen) &&
        ui_icon_button(ui, ID_COPY_PATH, WIDGET_KEY, places.page.right, ART_ICON_COPY, "Copy its path")) {
        clipboard_copy(screen->browser, context->notice, COPY_PATH, screen->user->data_export_path.text);
    }
    /* A deletion would cut an export short. */
    ui->disabled = play->data.exporting || play->status == PLAY_FAILED;
    if (ui_icon_button(ui, ID_EXPORT, WIDGET_BUTTON, places.export, ART_ICON_CARD,
                       screen->browser != NULL ? "Download my data" : "Export my data")) {
        play_export_data(screen->plays->shown);
    }
    if (ui_icon_button(ui, ID_DELETE, WIDGET_BUTTON, places.delete, ART_ICON_CROSS, "Delete my data")) {
        context->notice->time_left = 0; /* it would cover the question */
        navigator_open(context->navigator, SCREEN_DELETE_DATA);
    }
    ui->disabled = false;
}

static void draw(const ScreenContext *context, void *state) {
    const OwnData *screen = state;
    const Places places = arrange(context->layout);
    const PlayState *play = screen->plays->state;
    char status[sizeof(Path) + 32] = "An export is one text file with all of that, which you can read and keep.";
    if (play->problem[0] != '\0') {
        text_copy(status, sizeof status, play->problem);
    } else if (play->data.exporting) {
        text_format(status, sizeof status, "Exporting… %zu KB so far.", play->data.export.size / 1024);
    } else if (has_path(screen)) {
        text_format(status, sizeof status, "Exported to %s", screen->user->data_export_path.text);
    }
    ui_draw_panel(context->canvas, places.page.panel, "Your data");
    ui_draw_paragraph(
        context->canvas, places.page.body, (LabelStyle){22, COLOUR_INK, .align = ALIGN_CENTRE},
        "This server keeps your name, your bird, your runs and their replays, your rating and awards, and "
        "whom you have raced. It remembers your address for three days.");
    sprite_draw_rounded(context->canvas, places.status, 14, COLOUR_PAPER_SHADE);
    ui_draw_paragraph(context->canvas, area_grown(places.status, -8),
                      (LabelStyle){18, COLOUR_MUTED, .align = ALIGN_CENTRE}, status);
}

const Screen OWN_DATA_SCREEN = {
    .name = "own-data", .state_size = sizeof(OwnData), .enter = enter, .update = update, .draw = draw};
