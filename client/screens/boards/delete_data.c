/* What is asked before a server deletes the player's data, and what came of it. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"

enum {
    ID_BACK = 1,
    ID_DELETE,
};

typedef struct {
    const Plays *plays;
} DeleteData;

static Page arrange(const Layout *layout) {
    return page_fit(layout, 720, layout->upright ? 440 : 290);
}

static bool is_deleted(const PlayState *play) {
    return play->status == PLAY_FAILED && play->dismissal == REFUSAL_DELETED;
}

static void enter(const GameParts *parts, void *state) {
    *(DeleteData *)state = (DeleteData){.plays = parts->plays};
}

/* Back, or a stray Enter, keeps the data. */
static void update(const ScreenContext *context, void *state) {
    const DeleteData *screen = state;
    const Page page = arrange(context->layout);
    const PlayState *play = screen->plays->state;
    if (play->status == PLAY_FAILED || play->data.deleting) {
        if (control_back(context->ui, ID_BACK, page.middle, "Menu")) {
            navigator_back_to(context->navigator, 0);
        }
        return;
    }
    control_close(context, ID_BACK, page.left, "Keep my data");
    if (ui_button(context->ui, ID_DELETE, WIDGET_BUTTON, page.right, "Delete for good")) {
        play_delete_data(screen->plays->shown);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const DeleteData *screen = state;
    const PlayState *play = screen->plays->state;
    Page page = arrange(context->layout);
    const char *words = "Your name, runs, replays, ranks, rating, awards and challenges will be deleted from this "
                        "server. That cannot be undone.";
    if (play->problem[0] != '\0') {
        words = play->problem;
    } else if (play->data.deleting) {
        words = "Deleting…";
    }
    ui_draw_panel(context->canvas, page.panel, is_deleted(play) ? "Deleted" : "Delete your data?");
    picture_note(context->canvas, area_cut(&page.body, SIDE_TOP, page.body.height * 0.48F, context->layout->gap),
                 is_deleted(play) ? ART_ICON_SERVER : ART_ICON_WARNING, words);
    ui_draw_paragraph(context->canvas, page.body, (LabelStyle){21, COLOUR_INK, .align = ALIGN_CENTRE},
                      is_deleted(play) ? "What is on this device stays. The operator's backups and logs may hold your "
                                         "name until they are replaced."
                                       : "If you race here again, you start as a new player. What is on this device "
                                         "stays, and so do the operator's backups and logs until they are replaced.");
}

const Screen DELETE_DATA_SCREEN = {
    .name = "delete-data", .state_size = sizeof(DeleteData), .enter = enter, .update = update, .draw = draw};
