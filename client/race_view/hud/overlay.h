/* What the race scene lays over the picture of a live race: prompts, the pause, and the state of the connection. */
#pragma once

#include "client/gfx/canvas.h"
#include "client/input/input.h"
#include "client/play/play.h"

extern const Area RACE_PAUSE_BUTTON;
extern const Area RACE_PAUSE_PANEL;

/* Says what to press, with a hand that taps to the beat of `seconds`. `lesson` is a second line. */
void race_overlay_prompt(Canvas *canvas, const Input *input, const char *lesson, double seconds);

/* One line of large text in the middle of the stage. */
void race_overlay_line(Canvas *canvas, float y, const char *text);

/* What the mode is about, along the ground, on as many lines as it needs. */
void race_overlay_lesson(Canvas *canvas, const char *text);

/* How the player's own run went, above the buttons of the fallen. */
void race_overlay_outcome(Canvas *canvas, Point left, const RaceFrame *frame);

void race_overlay_pause(Canvas *canvas, bool paused);
void race_overlay_net_stats(Canvas *canvas, const PlayStats *stats);
void race_overlay_prewarm(Canvas *canvas, const Input *input);
