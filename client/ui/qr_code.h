/* Text as a QR code, for a phone's camera. */
#pragma once

#include "client/gfx/canvas.h"

/* On a white square in the middle of the area, with every module a whole number of pixels. The square stays blank if
 * the text is empty, or too long for that many pixels. */
void qr_code_draw(Canvas *canvas, Area area, const char *text);
