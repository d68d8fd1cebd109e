#include "client/gfx/freetype/glyph_bitmap.h"

#include <math.h>

#include "client/gfx/font.h"

/* Joined letters overlap, and where they do their cover adds up, so that no seam shows. */
static void add_pixel(SDL_Surface *surface, int x, int y, uint32_t rgb, uint32_t alpha) {
    if (alpha > 0 && x >= 0 && y >= 0 && x < surface->w && y < surface->h) {
        uint32_t *pixel = (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4) + x;
        *pixel = SDL_min((*pixel >> 24U) + alpha, 0xFFU) << 24U | rgb;
    }
}

static const uint8_t *bitmap_row(const FT_Bitmap *bitmap, int y) {
    return bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
}

void glyph_bitmap_draw_letter(SDL_Surface *surface, const FT_Bitmap *bitmap, SDL_Point corner) {
    for (int y = 0; y < (int)bitmap->rows; y++) {
        for (int x = 0; x < (int)bitmap->width; x++) {
            add_pixel(surface, corner.x + x, corner.y + y, FONT_INK, bitmap_row(bitmap, y)[x]);
        }
    }
}

/* The mean of a box of premultiplied pixels, as plain ARGB. */
static uint32_t mean_of(const FT_Bitmap *bitmap, SDL_Rect box) {
    uint64_t sums[4] = {0}; /* blue, green, red and alpha */
    for (int y = box.y; y < box.y + box.h; y++) {
        for (int byte = box.x * 4; byte < (box.x + box.w) * 4; byte++) {
            sums[byte % 4] += bitmap_row(bitmap, y)[byte];
        }
    }
    uint64_t mean = sums[3] / (uint64_t)(box.w * box.h) << 24U;
    for (uint32_t channel = 0; channel < 3 && sums[3] > 0; channel++) {
        mean |= sums[channel] * 0xFF / sums[3] << (8 * channel);
    }
    return (uint32_t)mean;
}

void glyph_bitmap_draw_emoji(SDL_Surface *surface, const FT_Bitmap *bitmap, SDL_Point corner, float scale) {
    const SDL_Point from = {(int)bitmap->width, (int)bitmap->rows};
    const SDL_Point to = {(int)lroundf((float)from.x * scale), (int)lroundf((float)from.y * scale)};
    for (int y = 0; y < to.y; y++) {
        for (int x = 0; x < to.x; x++) {
            SDL_Rect box = {.x = x * from.x / to.x, .y = y * from.y / to.y};
            box.w = SDL_max((x + 1) * from.x / to.x - box.x, 1);
            box.h = SDL_max((y + 1) * from.y / to.y - box.y, 1);
            const uint32_t mean = mean_of(bitmap, box);
            add_pixel(surface, corner.x + x, corner.y + y, mean & 0xFFFFFFU, mean >> 24U);
        }
    }
}
