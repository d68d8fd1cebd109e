/* The vote for the next race: a card for each entry, with its votes so far. */
#pragma once

#include "client/play/play.h"
#include "client/screens/screen_context.h"

/* Takes the ballot's row off the foot of `body`; where the window is compact, it takes that of the emotes instead,
 * which is then left empty. Without a ballot it does nothing. */
Area ballot_arrange(const Layout *layout, const RoomInfo *room, Area *body, Area *emotes);

/* With the ids from `id` up. ballot_draw() goes on top. */
void ballot_offer(const ScreenContext *context, Play *play, WidgetId id, Area area);
void ballot_draw(const ScreenContext *context, const PlayState *play, Area area);
