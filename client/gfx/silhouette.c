#include "client/gfx/silhouette.h"

#include <math.h>
#include <stdbool.h>

/* Stamps a soft-edged disc on `to` around one pixel of the shape. */
static void stamp(SDL_Surface *to, int x, int y, float alpha, float radius) {
    const int reach = (int)ceilf(radius);
    for (int dy = -reach; dy <= reach; dy++) {
        uint32_t *row = (uint32_t *)to->pixels + (ptrdiff_t)(y + dy) * (to->pitch / 4);
        for (int dx = -reach; dx <= reach; dx++) {
            const float cover = alpha + (radius - sqrtf((float)(dx * dx + dy * dy))) * 255;
            const uint32_t pixel = (uint32_t)SDL_clamp(cover, 0, 255) << 24U | 0xFFFFFFU;
            row[x + dx] = SDL_max(row[x + dx], pixel);
        }
    }
}

static uint32_t alpha_at(const SDL_Surface *surface, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < surface->w && y < surface->h;
    return inside ? ((const uint32_t *)surface->pixels)[(ptrdiff_t)y * (surface->pitch / 4) + x] >> 24U : 0;
}

/* Such a pixel's disc adds nothing to its neighbours'. */
static bool buried(const SDL_Surface *surface, int x, int y) {
    return (alpha_at(surface, x - 1, y) & alpha_at(surface, x + 1, y) & alpha_at(surface, x, y - 1) &
            alpha_at(surface, x, y + 1)) >= 0xFC;
}

SDL_Surface *silhouette_of(const SDL_Surface *from, float radius) {
    const int margin = (int)ceilf(radius);
    SDL_Surface *to =
        SDL_CreateRGBSurfaceWithFormat(0, from->w + 2 * margin, from->h + 2 * margin, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int y = 0; to != NULL && y < from->h; y++) {
        for (int x = 0; x < from->w; x++) {
            const uint32_t alpha = alpha_at(from, x, y);
            if (alpha > 24) {
                stamp(to, x + margin, y + margin, (float)alpha, buried(from, x, y) ? 0 : radius);
            }
        }
    }
    return to;
}
