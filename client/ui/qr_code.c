#include "client/ui/qr_code.h"

#include <math.h>
#include <qrencode.h>

#include "client/gfx/sprite.h"

enum {
    MARGIN_MODULES = 2, /* the pale panel around the square makes up the rest of the quiet zone */
};

static bool is_dark(const QRcode *code, int x, int y) {
    return x < code->width && (code->data[y * code->width + x] & 1U) != 0;
}

static void draw_modules(Canvas *canvas, const QRcode *code, SDL_Rect box) {
    const int module = SDL_min(box.w, box.h) / (code->width + 2 * MARGIN_MODULES);
    const SDL_Point corner = {box.x + (box.w - module * code->width) / 2, box.y + (box.h - module * code->width) / 2};
    for (int y = 0; y < code->width; y++) {
        for (int x = 0; x < code->width; x++) {
            const int first = x;
            while (is_dark(code, x, y)) {
                x++;
            }
            const SDL_Rect run = {corner.x + first * module, corner.y + y * module, (x - first) * module, module};
            canvas_fill_pixels(canvas, run, COLOUR_INK);
        }
    }
}

void qr_code_draw(Canvas *canvas, Area area, const char *text) {
    const float side = fminf(area.width, area.height);
    const Area square = area_centred(area, side, side);
    sprite_draw_rounded(canvas, square, 10, COLOUR_WHITE);
    /* A screen gets no smudges, so the least error correction will do, and makes the largest modules. */
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    if (code != NULL) {
        draw_modules(canvas, code, canvas_rect(canvas, square));
        QRcode_free(code);
    }
}
