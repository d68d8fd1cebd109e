/* What the race scene lays over the picture of a live race: prompts, the pause, and the state of the connection. */
#pragma once

#include "client/gfx/canvas.h"
#include "client/input/input.h"
#include "client/play/play.h"
#include "client/ui/page.h"

/* Says what to press, with a hand that taps to the beat of `seconds`. `lesson` is a second line. */
void race_overlay_prompt(Canvas *canvas, const Input *input, const char *lesson, double seconds);

/* The same for a bird that is steered, at the foot of `area`. */
void race_overlay_steering(Canvas *canvas, Area area, const Input *input, const char *lesson);

/* One line of large text above the middle of the window. */
void race_overlay_line(Canvas *canvas, const char *text);

/* What the mode is about, along the ground, on as many lines as it needs. */
void race_overlay_lesson(Canvas *canvas, const char *text);

/* How the player's own run went, above the buttons of the fallen. */
void race_overlay_outcome(Canvas *canvas, Area buttons, const RaceFrame *frame, const char *watching);

/* Dims the race behind a panel, whose body and footer hold the pause's three buttons. */
Page race_overlay_pause_page(const Layout *layout);
void race_overlay_pause(Canvas *canvas);

void race_overlay_net_stats(Canvas *canvas, const PlayStats *stats);
void race_overlay_prewarm(Canvas *canvas, const Input *input);
