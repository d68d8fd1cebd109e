/* What several screens draw. */
#pragma once

#include "client/gfx/bird_art.h"
#include "client/hosting/api/invitation.h"
#include "client/play/play.h"
#include "client/screens/screen_context.h"

/* The time in seconds that drives ornament. It stands still for a player who asked for reduced motion. */
float picture_sway_time(const ScreenContext *context);

/* A drawing in the middle of an area, as large as fits up to `max_scale`. */
void picture_art_within(Canvas *canvas, ArtId art, Area area, float max_scale);

/* A bird that hovers and beats its wings. */
void picture_hovering(const ScreenContext *context, Look look, Point centre, float scale);

/* The same beside an icon, on a patch of sky in the middle of the area. */
void picture_bird_and_icon(const ScreenContext *context, Area area, Look look, ArtId icon);

/* A name and its player's tag, or a robot for player 0; and the same after a small bird. Both return the x at which
 * they end. */
float picture_name(Canvas *canvas, Point left, const char *name, PlayerId player, float max_width);
float picture_player(Canvas *canvas, Point left, const SeatInfo *seat, float max_width);

/* The time until the room's next race or round, if one is due. Says whether it is. */
bool picture_countdown(const ScreenContext *context, const PlayState *play, Area area, Align align);
ArtId picture_mode_icon(ModeId mode);

/* Words beside an icon, on a card that fills the area. */
void picture_note(Canvas *canvas, Area area, ArtId icon, const char *text);

/* An invite's label. Returns its width. */
float picture_reach(Canvas *canvas, Point left, Reach reach);
