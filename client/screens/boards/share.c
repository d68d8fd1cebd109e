/* A challenge's link: of the run that has just been flown, or of the challenge on the screen below. It is shared or
 * copied as soon as the server has agreed to it. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/clipboard.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/session/challenges.h"
#include "client/ui/qr_code.h"

enum {
    ID_DONE = 1,
    ID_COPY,
    ID_SHARE,
};

typedef struct {
    const Session *session;
    const Browser *browser;

    uint64_t run; /* 0 until the server has agreed */
    Error failure;
    InviteText link; /* empty while there is none */
    Reach reach;
    char words[512];
    bool sent;
    bool copied;
} Share;

static void enter(const GameParts *parts, void *state) {
    Share *share = state;
    share->session = parts->session;
    share->browser = parts->options->browser;
    if (navigator_below(parts->navigator) == SCREEN_CHALLENGE) {
        share->run = parts->session->goal.challenge;
    } else {
        session_share(parts->session, &share->failure);
    }
}

static void await_server(Share *share) {
    const PlayState *online = play_state(share->session->plays.online);
    const char *trouble = online->share.pending ? online->problem : online->share.refusal;
    share->run = online->share.pending ? 0 : online->share.run;
    text_copy(share->words, sizeof share->words, trouble[0] != '\0' ? trouble : "Asking the server…");
}

/* It waits for the router, or friends far away would be sent a link that cannot work. */
static void make_link(Share *share) {
    const Invitation invitation = session_server_invitation(share->session);
    if (invitation.count == 0 || invitation.pending) {
        text_format(share->words, sizeof share->words, "%s %s", invitation.summary, invitation.advice);
        return;
    }
    share->link = invite_format_challenge(&invitation.offers[0].target, share->run);
    share->reach = invitation_reach(&invitation);
    text_format(share->words, sizeof share->words, "Whoever opens it races this run's ghost, on its course.%s",
                share->session->plays.online_is_hosted ? " It works while you are hosting." : "");
}

static Page arrange(const Layout *layout) {
    return page_fit(layout, layout->upright ? 480 : 800, layout->upright ? 600 : 320);
}

static void offer_link(const ScreenContext *context, Share *share, Area row) {
    const Browser *browser = share->browser;
    const bool has_sheet = browser != NULL && browser->share != NULL;
    const bool unasked = !share->sent;
    share->sent = true;
    if (has_sheet) {
        const Area area = area_cut(&row, SIDE_RIGHT, row.width * 0.48F, context->layout->gap);
        if (ui_icon_button(context->ui, ID_SHARE, WIDGET_PRIMARY, area, ART_ICON_FRIENDS, "Share") || unasked) {
            browser->share(share->link.text);
        }
    }
    const bool asked = ui_icon_button(context->ui, ID_COPY, WIDGET_BUTTON, row, ART_ICON_COPY, "Copy");
    if (asked || (unasked && !has_sheet)) {
        share->copied = clipboard_copy(browser, asked ? context->notice : NULL, COPY_CHALLENGE, share->link.text);
    }
}

static void update(const ScreenContext *context, void *state) {
    Share *share = state;
    Area row = arrange(context->layout).footer;
    if (share->failure.text[0] != '\0') {
        text_copy(share->words, sizeof share->words, share->failure.text);
    } else if (share->run == 0) {
        await_server(share);
    }
    if (share->run != 0) {
        make_link(share);
    }
    control_close(context, ID_DONE, area_cut(&row, SIDE_LEFT, row.width * 0.26F, context->layout->gap), "Done");
    if (share->link.text[0] != '\0') {
        offer_link(context, share, row);
    }
}

static void draw_link(const ScreenContext *context, const Share *share, Area area) {
    const bool upright = context->layout->upright;
    const float side = upright ? fminf(area.width, area.height - 200) : area.height;
    const Area code = area_cut(&area, upright ? SIDE_TOP : SIDE_LEFT, side, 20);
    qr_code_draw(context->canvas, area_centred(code, side, side), share->link.text);

    char words[sizeof share->words + 32];
    text_format(words, sizeof words, "%s%s", share->copied ? "The link is copied. " : "", share->words);
    area = area_centred(area, area.width, 180);
    ui_draw_paragraph(context->canvas, area_cut(&area, SIDE_TOP, 56, 0), (LabelStyle){22, .colour = COLOUR_INK},
                      share->link.text);
    const Area tag = area_cut(&area, SIDE_TOP, 30, 0);
    picture_reach(context->canvas, (Point){tag.x, area_centre(tag).y}, share->reach);
    ui_draw_paragraph(context->canvas, area, (LabelStyle){18, .colour = COLOUR_INK}, words);
}

static void draw(const ScreenContext *context, void *state) {
    const Share *share = state;
    Page page = arrange(context->layout);
    ui_draw_panel(context->canvas, page.panel, "Challenge a friend");
    if (share->link.text[0] != '\0') {
        draw_link(context, share, page.body);
    } else {
        picture_art_within(context->canvas, ART_ICON_GHOST, area_cut(&page.body, SIDE_TOP, page.body.height * 0.45F, 0),
                           2.4F);
        ui_draw_paragraph(context->canvas, page.body, (LabelStyle){22, COLOUR_INK, .align = ALIGN_CENTRE},
                          share->words);
    }
}

const Screen SHARE_SCREEN = {
    .name = "share", .state_size = sizeof(Share), .enter = enter, .update = update, .draw = draw};
