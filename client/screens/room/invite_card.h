/* The lobby's invite: its QR code, its link, who can use it, and the ways to send it. */
#pragma once

#include "client/screens/screen_context.h"
#include "client/session/session_events.h"

enum {
    INVITE_CARD_IDS = 4,
    INVITE_CARD_HEIGHT = 184,
};

typedef struct {
    Session *session;
    RoomMemory *room;
    const Browser *browser;

    Invitation invitation;
    Area whole;
    Area code;
    Area words;
} InviteCard;

/* Fills `area`, using the ids from `id` up. True if the player asks to see the QR code larger. */
bool invite_card_update(const ScreenContext *context, InviteCard *card, WidgetId id, Area area);

/* As clipboard_copy(), and the card then says that this one is copied. */
void invite_card_copy(RoomMemory *room, const Browser *browser, Notice *notice, const InviteText *invite);

/* Under the widgets, and over them. */
void invite_card_draw(Canvas *canvas, const InviteCard *card);
void invite_card_decorate(Canvas *canvas, const InviteCard *card);

/* The QR code as large as the area allows, and all that there is to say of it. */
void invite_card_draw_large(const ScreenContext *context, const InviteCard *card, Area area);
