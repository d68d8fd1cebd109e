/* What is asked before leaving a room or quitting, where others are affected. Back, or a stray Enter, stays. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/session/company.h"

enum {
    ID_STAY = 1,
    ID_GO,
};

typedef struct {
    Session *session;
} Question;

static void enter(const GameParts *parts, void *state) {
    ((Question *)state)->session = parts->session;
}

static Page arrange(const Layout *layout) {
    return page_fit(layout, 620, 250);
}

/* True if the player chooses to go. */
static bool ask(const ScreenContext *context, ArtId icon, const char *verb) {
    const Page page = arrange(context->layout);
    control_close(context, ID_STAY, page.left, "Stay");
    return ui_icon_button(context->ui, ID_GO, WIDGET_BUTTON, page.right, icon, verb);
}

static void draw_question(const ScreenContext *context, const char *title, const char *words) {
    Page page = arrange(context->layout);
    ui_draw_panel(context->canvas, page.panel, title);
    picture_art_within(context->canvas, ART_ICON_FRIENDS, area_cut(&page.body, SIDE_TOP, 100, 0), 1.8F);
    ui_draw_paragraph(context->canvas, page.body, (LabelStyle){24, COLOUR_INK, .align = ALIGN_CENTRE}, words);
}

static void update_leave(const ScreenContext *context, void *state) {
    const Question *question = state;
    if (ask(context, ART_ICON_BACK, "Leave the room")) {
        session_leave_room_now(question->session);
    }
}

static void draw_leave(const ScreenContext *context, void *state) {
    const Question *question = state;
    const PlayState *play = question->session->plays.state;
    const Company company = company_of(play, false);
    char words[sizeof company.names + 192];
    text_format(words, sizeof words, "%s will go on without you%s. %s", company.count > 0 ? company.names : "The room",
                room_info_is_host(&play->room) ? ", and the room gets a new host" : "",
                play->room.settings.locked ? "It is locked, so you cannot come back until it is opened."
                                           : "Rejoin, on the menu, brings you back.");
    draw_question(context, "Leave your friends?", words);
}

static void update_quit(const ScreenContext *context, void *state) {
    (void)state;
    context->navigator->quit = ask(context, ART_ICON_QUIT, "End the game");
}

static void draw_quit(const ScreenContext *context, void *state) {
    const Question *question = state;
    const uint32_t guests = session_count_guests(question->session);
    char words[128];
    text_format(words, sizeof words, "You are hosting %u other player%s. If you quit, their game ends too.",
                (unsigned)guests, guests == 1 ? "" : "s");
    draw_question(context, "Quit for everyone?", words);
}

const Screen LEAVE_SCREEN = {
    .name = "leave", .state_size = sizeof(Question), .enter = enter, .update = update_leave, .draw = draw_leave};
const Screen QUIT_SCREEN = {
    .name = "quit", .state_size = sizeof(Question), .enter = enter, .update = update_quit, .draw = draw_quit};
