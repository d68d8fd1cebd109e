/* Text by the browser's own canvas, in page/font.js: every script and emoji that the device has, with no download. */
#include "client/gfx/font.h"

#include <emscripten.h>

// clang-format off
EM_JS(int, page_measure, (const char *text, int pixels), { return Module.font.measure(UTF8ToString(text), pixels); })
EM_JS(void, page_draw, (const char *text, int pixels, uint32_t ink, SDL_Rect *box), {
    HEAP32.set(Module.font.draw(UTF8ToString(text), pixels, ink), box / 4);
})
EM_JS(void, page_read_drawing, (void *rgba), { HEAPU8.set(Module.font.drawing(), rgba); })
// clang-format on

struct Font {
    bool unused; /* the page has the typefaces */
};

Font *font_open(const char *assets_folder, Error *error) {
    static Font font;
    (void)assets_folder;
    (void)error;
    return &font;
}

void font_close(Font *font) {
    (void)font;
}

int font_measure(Font *font, const char *text, int pixels) {
    (void)font;
    return page_measure(text, pixels);
}

FontLine font_render(Font *font, const char *text, int pixels) {
    SDL_Rect box; /* of the drawing, from the line's origin */
    page_draw(text, pixels, FONT_INK, &box);
    FontLine line = {.origin = {-box.x, -box.y}, .advance = font_measure(font, text, pixels)};
    SDL_Surface *rgba = SDL_CreateRGBSurfaceWithFormat(0, box.w, box.h, 32, SDL_PIXELFORMAT_RGBA32);
    if (rgba != NULL) {
        page_read_drawing(rgba->pixels);
        line.surface = SDL_ConvertSurfaceFormat(rgba, SDL_PIXELFORMAT_ARGB8888, 0);
        SDL_FreeSurface(rgba);
    }
    return line;
}
