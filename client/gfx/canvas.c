#include "client/gfx/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    CACHE_SLOTS = 16384,
    CACHE_LIMIT = CACHE_SLOTS * 3 / 4, /* when it is reached, the cache starts afresh */
    RESERVED_COMMANDS = 4096,
    IMAGE_OVERHEAD = 4096, /* what any image costs to make, as pixels */
    USUAL_IMAGE_PIXELS = 150 * 150,
};

struct CachedImage {
    ImageKey key;
    Image image;
};

/* SDL keeps its queue of commands from frame to frame, so one long queue now spares the busiest frame from growing it.
 */
static void reserve_commands(SDL_Renderer *renderer) {
    for (int i = 0; i < RESERVED_COMMANDS; i++) {
        SDL_RenderFillRects(renderer, (const SDL_Rect[]){{0, 0, 1, 1}, {0, 0, 1, 1}}, 2);
    }
    SDL_RenderFlush(renderer);
}

Canvas *canvas_create(SDL_Renderer *renderer, Error *error) {
    SDL_RendererInfo info;
    if (SDL_GetRendererInfo(renderer, &info) != 0) {
        error_format(error, "cannot start drawing: %s", SDL_GetError());
        return NULL;
    }
    Canvas *canvas = memory_new(1, sizeof *canvas);
    canvas->renderer = renderer;
    canvas->scenery_limit = canvas->limit = INT64_MAX;
    canvas->software = (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    canvas->cache = memory_new(CACHE_SLOTS, sizeof *canvas->cache);
    canvas->font = assets_load(&canvas->assets, error) ? font_open(canvas->assets.folder.text, error) : NULL;
    if (canvas->font == NULL) {
        canvas_destroy(canvas);
        return NULL;
    }
    reserve_commands(renderer);
    SDL_Point size = {0, 0};
    SDL_GetRendererOutputSize(renderer, &size.x, &size.y);
    canvas_fit(canvas, (Point){(float)size.x, (float)size.y}, (Insets){0});
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    canvas_forget(canvas);
    font_close(canvas->font);
    assets_free(&canvas->assets);
    free(canvas->cache);
    free(canvas);
}

void canvas_fit(Canvas *canvas, Point points, Insets insets) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    const Layout layout = layout_fit(width, height, points, insets);
    if (width != canvas->layout.width || height != canvas->layout.height || layout.scale != canvas->layout.scale) {
        canvas_forget(canvas);
    }
    canvas->layout = layout;
}

static void forget_images(Canvas *canvas) {
    for (size_t i = 0; i < CACHE_SLOTS; i++) {
        if (canvas->cache[i].image.texture != NULL) {
            SDL_DestroyTexture(canvas->cache[i].image.texture);
        }
        canvas->cache[i] = (CachedImage){0};
    }
    canvas->cached = 0;
    canvas->generation++;
}

void canvas_forget(Canvas *canvas) {
    forget_images(canvas);
    if (canvas->translucent != NULL) {
        SDL_DestroyTexture(canvas->translucent);
    }
    canvas->translucent = NULL;
}

void canvas_begin_prewarm(Canvas *canvas, uint32_t budget) {
    canvas->prewarming.on = true;
    canvas->prewarming.budget = budget;
    canvas->prewarming.cut_short = false;
}

bool canvas_end_prewarm(Canvas *canvas) {
    canvas->prewarming.on = false;
    return !canvas->prewarming.cut_short;
}

/* The slot that holds the key, or the empty one where it belongs. */
static CachedImage *slot_for(const Canvas *canvas, const ImageKey *key) {
    uint64_t hash = key->kind;
    for (size_t i = 0; i < COUNT_OF(key->words); i++) {
        hash = (hash ^ key->words[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32U;
    }
    for (;; hash++) {
        CachedImage *slot = &canvas->cache[hash % CACHE_SLOTS];
        if (slot->key.kind == 0 || memcmp(&slot->key, key, sizeof *key) == 0) {
            return slot;
        }
    }
}

const Image *canvas_find(Canvas *canvas, const ImageKey *key) {
    static const Image PUT_OFF = {0};
    const CachedImage *slot = slot_for(canvas, key);
    if (slot->key.kind != 0) {
        return &slot->image;
    }
    const bool prewarmed_enough = canvas->prewarming.budget <= 0 || canvas->made_this_frame >= canvas->limit / 2;
    if (canvas->prewarming.on ? prewarmed_enough : canvas->made_this_frame >= canvas->limit) {
        canvas->prewarming.cut_short = true;
        return &PUT_OFF;
    }
    return NULL;
}

static const uint32_t *surface_row(const SDL_Surface *surface, int y) {
    return (const uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
}

static SDL_Rect visible_part(const SDL_Surface *surface, bool *opaque) {
    SDL_Point low = {surface->w, surface->h};
    SDL_Point high = {-1, -1};
    *opaque = true;
    for (int y = 0; y < surface->h; y++) {
        const uint32_t *row = surface_row(surface, y);
        for (int x = 0; x < surface->w; x++) {
            const uint32_t alpha = row[x] >> 24U;
            *opaque = *opaque && alpha >= 0xFC; /* the rasteriser rounds down */
            if (alpha != 0) {
                low = (SDL_Point){SDL_min(low.x, x), SDL_min(low.y, y)};
                high = (SDL_Point){SDL_max(high.x, x), y};
            }
        }
    }
    return (SDL_Rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static Image upload(Canvas *canvas, const SDL_Surface *surface, SDL_Point origin) {
    Image image = {0};
    const SDL_Rect part = visible_part(surface, &image.opaque);
    if (part.w <= 0) {
        return image;
    }
    image.box = (SDL_Rect){part.x - origin.x, part.y - origin.y, part.w, part.h};
    image.texture =
        SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, part.w, part.h);
    if (image.texture != NULL) {
        SDL_UpdateTexture(image.texture, NULL, surface_row(surface, part.y) + part.x, surface->pitch);
        SDL_SetTextureScaleMode(image.texture, canvas->software ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
    return image;
}

const Image *canvas_store(Canvas *canvas, const ImageKey *key, SDL_Surface *surface, SDL_Point origin, int advance) {
    if (canvas->cached >= CACHE_LIMIT) {
        forget_images(canvas);
    }
    CachedImage *slot = slot_for(canvas, key);
    slot->key = *key;
    slot->image = surface == NULL ? (Image){0} : upload(canvas, surface, origin);
    slot->image.advance = advance;
    canvas->prewarming.budget -= 1 + (surface == NULL ? 0 : surface->w * surface->h / USUAL_IMAGE_PIXELS);
    canvas->made_this_frame += IMAGE_OVERHEAD + (surface != NULL ? surface->w * surface->h : 0);
    SDL_FreeSurface(surface);
    canvas->cached++;
    canvas->rasterised++;
    return &slot->image;
}

/* The software renderer picks a routine for a texture, and allocates, whenever it goes from tinted to plain or back.
 * So an image that was once tinted stays so, by one part in 255. */
void image_tint(const Image *image, Colour tint) {
    uint8_t last_alpha = 0xFF;
    SDL_GetTextureAlphaMod(image->texture, &last_alpha);
    const bool plain = tint == COLOUR_WHITE && last_alpha == 0xFF;
    const uint8_t most = plain ? 0xFF : 0xFE;
    SDL_SetTextureBlendMode(image->texture, plain && image->opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(image->texture, (uint8_t)(tint >> 24U), (uint8_t)(tint >> 16U),
                           SDL_min((uint8_t)(tint >> 8U), most));
    SDL_SetTextureAlphaMod(image->texture, SDL_min((uint8_t)tint, most));
}

void canvas_copy_part(Canvas *canvas, const Image *image, SDL_Rect part, SDL_Point to, Colour tint) {
    if (image->texture == NULL) {
        return;
    }
    if (canvas->prewarming.on) {
        /* One pixel is enough to make the renderer do whatever it does on a texture's first use. */
        part = (SDL_Rect){0, 0, 1, 1};
        to = (SDL_Point){0, 0};
    }
    image_tint(image, tint);
    SDL_RenderCopy(canvas->renderer, image->texture, &part, &(SDL_Rect){to.x, to.y, part.w, part.h});
}

void canvas_copy(Canvas *canvas, const Image *image, SDL_Point at, Colour tint) {
    canvas_copy_part(canvas, image, (SDL_Rect){0, 0, image->box.w, image->box.h},
                     (SDL_Point){at.x + image->box.x, at.y + image->box.y}, tint);
}

SDL_Point canvas_point(const Canvas *canvas, Point point) {
    const Layout *layout = &canvas->layout;
    return (SDL_Point){layout_pixels(layout, point.x - layout->whole.x),
                       layout_pixels(layout, point.y - layout->whole.y)};
}

SDL_Rect canvas_rect(const Canvas *canvas, Area area) {
    const SDL_Point from = canvas_point(canvas, (Point){area.x, area.y});
    const SDL_Point to = canvas_point(canvas, (Point){area.x + area.width, area.y + area.height});
    return (SDL_Rect){from.x, from.y, to.x - from.x, to.y - from.y};
}

void canvas_fill_pixels(Canvas *canvas, SDL_Rect rect, Colour colour) {
    if (rect.w <= 0 || rect.h <= 0 || canvas->prewarming.on) {
        return;
    }
    SDL_SetRenderDrawBlendMode(canvas->renderer, (uint8_t)colour == 0xFF ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, (uint8_t)(colour >> 24U), (uint8_t)(colour >> 16U),
                           (uint8_t)(colour >> 8U), (uint8_t)colour);
    SDL_RenderFillRect(canvas->renderer, &rect);
}

void canvas_fill(Canvas *canvas, Area area, Colour colour) {
    canvas_fill_pixels(canvas, canvas_rect(canvas, area), colour);
}

void canvas_note_text(const Canvas *canvas, const char *text) {
    transcript_note(canvas->prewarming.on ? NULL : canvas->transcript, "text %s", text);
}
