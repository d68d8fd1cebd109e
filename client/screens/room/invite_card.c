#include "client/screens/room/invite_card.h"

#include <math.h>

#include "client/screens/clipboard.h"
#include "client/screens/pictures.h"
#include "client/ui/qr_code.h"

enum {
    PADDING = 8,
    ROOM_FOR_ADVICE = 36000, /* in square units; with less, it is only beside the large QR code */
    ROOMY_WIDTH = 560,       /* from which the QR code has the card's whole height */
};

/* From the card's first id. */
enum {
    ID_COPY,
    ID_SHARE,
    ID_DETAILS,
    ID_CODE,
};

void invite_card_copy(RoomMemory *room, const Browser *browser, Notice *notice, const InviteText *invite) {
    room->invite_copy_due = false;
    room->copied_invite = clipboard_copy(browser, notice, COPY_INVITE, invite->text) ? *invite : (InviteText){""};
}

/* Of those that share `row`, there are two at most. */
static void offer_buttons(const ScreenContext *context, const InviteCard *card, WidgetId id, Area row) {
    const Invitation *invitation = &card->invitation;
    Ui *ui = context->ui;
    const Browser *browser = card->browser;
    const InviteText *best = &invitation->offers[0].invite;
    const bool hosted = card->session->plays.online_is_hosted;
    const bool shares = invitation->count > 0 && browser != NULL && browser->share != NULL;
    const Area second = hosted || shares ? area_cut(&row, SIDE_RIGHT, row.width * 0.42F, PADDING) : row;
    if (invitation->count > 0) {
        if (ui_icon_button(ui, id + ID_COPY, WIDGET_BUTTON, row, ART_ICON_COPY, "Copy invite")) {
            invite_card_copy(card->room, browser, context->notice, best);
        }
    } else if (!hosted && card->session->host != NULL &&
               ui_icon_button(ui, id + ID_COPY, WIDGET_BUTTON, row, ART_ICON_HOST, "Host a game")) {
        session_host(card->session);
    }
    if (shares && ui_icon_button(ui, id + ID_SHARE, WIDGET_BUTTON, second, ART_ICON_FRIENDS, "Share")) {
        browser->share(best->text);
    }
    if (hosted && ui_button(ui, id + ID_DETAILS, WIDGET_KEY, second, "Details")) {
        navigator_open(context->navigator, SCREEN_HOSTING_DETAILS);
    }
}

bool invite_card_update(const ScreenContext *context, InviteCard *card, WidgetId id, Area area) {
    card->invitation = session_invitation(card->session);
    const Invitation *invitation = &card->invitation;
    /* It waits for the router, or friends far away would be sent an invite that cannot work. */
    if (card->room->invite_copy_due && invitation->count > 0 && !invitation->pending) {
        invite_card_copy(card->room, card->browser, NULL, &invitation->offers[0].invite);
    }
    card->whole = area;
    card->words = area_grown(area, -PADDING);
    const bool narrow = area.width < ROOMY_WIDTH;
    const Area under = narrow ? area_cut(&card->words, SIDE_BOTTOM, CONTROL_SIZE, PADDING) : (Area){0};
    const float side = invitation->count > 0 ? fminf(card->words.height, area.width * 0.36F) : 0;
    card->code = area_centred(area_cut(&card->words, SIDE_LEFT, side, PADDING + 2), side, side);
    offer_buttons(context, card, id, narrow ? under : area_cut(&card->words, SIDE_BOTTOM, CONTROL_SIZE, PADDING));
    return invitation->count > 0 && ui_button(context->ui, id + ID_CODE, WIDGET_ROW, card->code, "QR code");
}

static void draw_words(Canvas *canvas, const InviteCard *card, Area area, bool advises) {
    const Invitation *invitation = &card->invitation;
    const char *link = invitation->count > 0 ? invitation->offers[0].invite.text : "No invite";
    char words[512];
    text_format(words, sizeof words, "%s%s %s",
                text_same(link, card->room->copied_invite.text) ? "The invite is copied. " : "", invitation->summary,
                advises ? invitation->advice : "");
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, fminf(area.height * 0.3F, 40), 0),
                      (LabelStyle){.size = 22, .colour = COLOUR_INK}, link);
    const Area tag = area_cut(&area, SIDE_TOP, 26, 0);
    picture_reach(canvas, (Point){tag.x, area_centre(tag).y}, invitation_reach(invitation));
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 18, .colour = COLOUR_INK}, words);
}

void invite_card_draw(Canvas *canvas, const InviteCard *card) {
    sprite_draw_rounded(canvas, card->whole, 20, COLOUR_SKY);
    draw_words(canvas, card, card->words, card->words.width * card->words.height > ROOM_FOR_ADVICE);
}

void invite_card_decorate(Canvas *canvas, const InviteCard *card) {
    if (card->invitation.count > 0) {
        qr_code_draw(canvas, card->code, card->invitation.offers[0].invite.text);
    }
}

void invite_card_draw_large(const ScreenContext *context, const InviteCard *card, Area area) {
    const bool upright = context->layout->upright;
    const float side = upright ? fminf(area.width, area.height - 160) : fminf(area.height, area.width / 2);
    qr_code_draw(context->canvas, area_cut(&area, upright ? SIDE_TOP : SIDE_LEFT, side, 20),
                 card->invitation.offers[0].invite.text);
    draw_words(context->canvas, card, area_centred(area, area.width, 170), true);
}
