#include "client/gfx/text_image.h"

#include <math.h>

#include "client/gfx/silhouette.h"
#include "common/base/memory.h"

enum {
    RUN_CAPACITY = 512, /* bytes; the rest of a longer run is left out */
};

/* As shares of the size. The display face is thickened, since its boldest weight is light for a game. */
static const float EXTRA_WEIGHT = 0.016F;
static const float OUTLINE_WIDTH = 0.1F;

/* The text is dealt over the key's words, a byte to each in turn, and hashed within each word. */
static ImageKey key_of(TextRun run, int pixels, TextLayer layer) {
    ImageKey key = {IMAGE_GLYPH, {(uint32_t)pixels, layer}};
    for (size_t i = 0; run.start + i < run.end; i++) {
        uint32_t *word = &key.words[2 + i % (COUNT_OF(key.words) - 2)];
        *word = *word * 0x01000193U + (uint8_t)run.start[i];
    }
    return key;
}

static void keep_only(SDL_Surface *surface, TextLayer layer) {
    for (int y = 0; y < surface->h; y++) {
        uint32_t *row = (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
        for (int x = 0; x < surface->w; x++) {
            if (((row[x] & 0xFFFFFFU) == FONT_INK ? TEXT_LETTERS : TEXT_EMOJI) != layer) {
                row[x] = 0;
            }
        }
    }
}

static FontLine render_layer(Font *font, const char *text, int pixels, TextLayer layer) {
    FontLine line = font_render(font, text, pixels);
    if (line.surface != NULL && layer != TEXT_OUTLINE) {
        keep_only(line.surface, layer);
    }
    if (line.surface != NULL && layer != TEXT_EMOJI) {
        const float radius =
            ((line.heavy ? 0 : EXTRA_WEIGHT) + (layer == TEXT_OUTLINE ? OUTLINE_WIDTH : 0)) * (float)pixels;
        SDL_Surface *plain = line.surface;
        line.surface = silhouette_of(plain, radius);
        line.origin.x += (int)ceilf(radius);
        line.origin.y += (int)ceilf(radius);
        SDL_FreeSurface(plain);
    }
    return line;
}

const Image *text_image(Canvas *canvas, TextRun run, float size, TextLayer layer) {
    const int pixels = SDL_max(layout_pixels(&canvas->layout, size), 1);
    const ImageKey key = key_of(run, pixels, layer);
    const Image *image = canvas_find(canvas, &key);
    if (image != NULL) {
        return image;
    }
    char text[RUN_CAPACITY];
    text_format(text, sizeof text, "%.*s", (int)(run.end - run.start), run.start);
    const FontLine line = layer == TEXT_ADVANCE_ONLY ? (FontLine){.advance = font_measure(canvas->font, text, pixels)}
                                                     : render_layer(canvas->font, text, pixels, layer);
    return canvas_store(canvas, &key, line.surface, line.origin,
                        line.advance + (int)lroundf(EXTRA_WEIGHT * (float)pixels));
}
