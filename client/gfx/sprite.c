#include "client/gfx/sprite.h"

#include <SDL_image.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "client/gfx/silhouette.h"
#include "common/base/memory.h"

enum {
    DIGIT_ADVANCE = 62,
    WHOLE_STRIP = 320, /* the widest that is not sliced, in units */
    SLICE_PIXELS = 256,
};

uint32_t light_on(const Light *light, uint32_t colour) {
    const uint32_t haze = light->haze & 0xFFU;
    uint32_t result = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        const uint32_t filtered = (colour >> shift & 0xFFU) * (light->filter >> shift & 0xFFU) / 255;
        result |= (filtered * (255 - haze) + (light->haze >> (shift + 8) & 0xFFU) * haze) / 255 << shift;
    }
    return result;
}

static void recolour(char *svg, const Sprite *sprite) {
    for (char *at = strchr(svg, '#'); at != NULL; at = strchr(at + 1, '#')) {
        if (strspn(at + 1, "0123456789abcdef") != 6) {
            continue;
        }
        uint32_t colour = (uint32_t)strtoul(at + 1, NULL, 16);
        for (size_t i = 0; sprite->palette != NULL && i < PALETTE_SHADES; i++) {
            colour = text_starts_with(at, PLUMAGE_KEYS[i]) ? sprite->palette->shades[i] : colour;
        }
        char digits[8];
        text_format(digits, sizeof digits, "%06x", sprite->light == NULL ? colour : light_on(sprite->light, colour));
        memcpy(at + 1, digits, 6);
    }
}

/* One document of the frame's size, with the layers at `size` and their middle at its x and y. The caller frees it. */
static char *compose(const Assets *assets, const Sprite *sprite, SDL_Point size, Area frame, int turn) {
    const Art *first = &assets->art[sprite->layers[0]];
    size_t capacity = 512;
    for (size_t i = 0; i < SPRITE_LAYERS; i++) {
        capacity += sprite->layers[i] == ART_NONE ? 0 : strlen(assets->art[sprite->layers[i]].shapes);
    }
    char *svg = memory_new(capacity, 1);
    text_format(svg, capacity,
                "<svg width=\"%d\" height=\"%d\">"
                "<g transform=\"translate(%f %f) rotate(%d) scale(%f %f) translate(%f %f)\">",
                (int)frame.width, (int)frame.height, (double)frame.x, (double)frame.y, -turn,
                size.x / (double)first->width, size.y / (double)first->height, first->width / -2.0,
                first->height / -2.0);
    for (size_t i = 0; i < SPRITE_LAYERS; i++) {
        text_append(svg, capacity, "%s", sprite->layers[i] == ART_NONE ? "" : assets->art[sprite->layers[i]].shapes);
    }
    text_append(svg, capacity, "</g></svg>");
    recolour(svg, sprite);
    return svg;
}

/* Frees the surface that it is given. */
static SDL_Surface *with_rim(SDL_Surface *surface, float width) {
    SDL_Surface *rimmed = silhouette_of(surface, width);
    if (rimmed != NULL) {
        const int margin = (rimmed->w - surface->w) / 2;
        SDL_BlitSurface(surface, NULL, rimmed, &(SDL_Rect){margin, margin, 0, 0});
    }
    SDL_FreeSurface(surface);
    return rimmed;
}

static const Image *rasterise(Canvas *canvas, const ImageKey *key, const Sprite *sprite, SDL_Point size, Area frame,
                              int turn) {
    char *svg = compose(&canvas->assets, sprite, size, frame, turn);
    SDL_Surface *drawn = IMG_LoadTyped_RW(SDL_RWFromConstMem(svg, (int)strlen(svg)), 1, "SVG");
    SDL_Surface *surface = drawn == NULL ? NULL : SDL_ConvertSurfaceFormat(drawn, SDL_PIXELFORMAT_ARGB8888, 0);
    SDL_FreeSurface(drawn);
    free(svg);
    if (surface != NULL && sprite->rim > 0) {
        surface = with_rim(surface, sprite->rim * canvas->layout.scale);
    }
    const SDL_Point middle = surface == NULL ? (SDL_Point){0, 0} : (SDL_Point){surface->w / 2, surface->h / 2};
    return canvas_store(canvas, key, surface, middle, 0);
}

/* Its last word is left free. */
static ImageKey key_of(const Canvas *canvas, const Sprite *sprite, SDL_Point size, int turn) {
    const Light light = sprite->light == NULL ? (Light){0} : *sprite->light;
    ImageKey key = {IMAGE_SPRITE,
                    {0, 0, (uint32_t)size.x, (uint32_t)size.y, (uint32_t)turn,
                     (uint32_t)(sprite->rim * canvas->layout.scale * 16), light.filter, light.haze}};
    _Static_assert(ART_LIMIT <= 0x10000 && SPRITE_LAYERS <= 4, "the layers must fit in two words");
    for (size_t i = 0; i < SPRITE_LAYERS; i++) {
        key.words[i / 2] = key.words[i / 2] << 16U | (uint32_t)sprite->layers[i];
        if (sprite->palette != NULL && canvas->assets.art[sprite->layers[i]].has_plumage) {
            memcpy(&key.words[8], sprite->palette->shades, sizeof sprite->palette->shades);
        }
    }
    return key;
}

/* Made now, if it is not yet. Its origin is the sprite's centre. */
static const Image *image_at_size(Canvas *canvas, const Sprite *sprite, SDL_Point size) {
    const int turn = canvas->software ? (int)lroundf(sprite->turn / SPRITE_TURN_STEP) * SPRITE_TURN_STEP : 0;
    const ImageKey key = key_of(canvas, sprite, size, turn);
    const Image *image = canvas_find(canvas, &key);
    if (image != NULL) {
        return image;
    }
    const float diagonal = (float)ceil(hypot(size.x, size.y) / 2) * 2;
    const Point frame = turn == 0 ? (Point){(float)size.x, (float)size.y} : (Point){diagonal, diagonal};
    return rasterise(canvas, &key, sprite, size, (Area){frame.x / 2, frame.y / 2, frame.x, frame.y}, turn);
}

/* The columns of a strip from `first` on. NULL if they must wait for a later frame. */
static const Image *slice_image(Canvas *canvas, const Sprite *sprite, SDL_Point size, int first, int width) {
    ImageKey key = key_of(canvas, sprite, size, 0);
    key.words[COUNT_OF(key.words) - 1] = (uint32_t)first + 1;
    const Image *image = canvas_find(canvas, &key);
    if (image != NULL) {
        return image;
    }
    if (width < size.x && canvas->made_this_frame >= canvas->scenery_limit) {
        canvas->prewarming.cut_short = true;
        return NULL;
    }
    const Area frame = {(float)size.x / 2 - (float)first, (float)size.y / 2, (float)width, (float)size.y};
    return rasterise(canvas, &key, sprite, size, frame, 0);
}

static SDL_Point pixel_size(const Canvas *canvas, const Sprite *sprite) {
    const SDL_Point size = {layout_pixels(&canvas->layout, sprite->width),
                            layout_pixels(&canvas->layout, sprite->height)};
    return (SDL_Point){SDL_max(size.x, 1), SDL_max(size.y, 1)};
}

Sprite sprite_of(const Canvas *canvas, ArtId art, float scale) {
    const Art *drawing = &canvas->assets.art[art];
    return (Sprite){.layers = {art}, .width = drawing->width * scale, .height = drawing->height * scale};
}

SDL_Rect sprite_draw(Canvas *canvas, const Sprite *sprite, Point centre, Colour tint) {
    const Image *image = image_at_size(canvas, sprite, pixel_size(canvas, sprite));
    const SDL_Point at = canvas_point(canvas, centre);
    const SDL_Rect to = {at.x + image->box.x, at.y + image->box.y, image->box.w, image->box.h};
    if (canvas->software || canvas->prewarming.on || sprite->turn == 0 || image->texture == NULL) {
        canvas_copy(canvas, image, at, tint);
        return to;
    }
    image_tint(image, tint);
    SDL_RenderCopyEx(canvas->renderer, image->texture, NULL, &to, -sprite->turn,
                     &(SDL_Point){-image->box.x, -image->box.y}, SDL_FLIP_NONE);
    const int reach = (int)ceilf((hypotf(sprite->width, sprite->height) / 2 + sprite->rim) * canvas->layout.scale) + 1;
    return (SDL_Rect){at.x - reach, at.y - reach, 2 * reach, 2 * reach};
}

void sprite_draw_recoloured(Canvas *canvas, ArtId art, const Palette *palette, Point centre, float scale) {
    Sprite sprite = sprite_of(canvas, art, scale);
    sprite.palette = palette;
    sprite_draw(canvas, &sprite, centre, COLOUR_WHITE);
}

void sprite_draw_art(Canvas *canvas, ArtId art, Point centre, float scale) {
    sprite_draw_recoloured(canvas, art, NULL, centre, scale);
}

void sprite_draw_strip(Canvas *canvas, const Sprite *sprite, float top, double scroll, Colour stand_in) {
    const SDL_Point size = pixel_size(canvas, sprite);
    const int slice = sprite->width > WHOLE_STRIP ? SLICE_PIXELS : size.x;
    const int shift = (int)(llround((scroll + canvas->layout.whole.x) * canvas->layout.scale) % size.x);
    const int y = canvas_point(canvas, (Point){0, top}).y;
    for (int first = 0; first < size.x; first += slice) {
        const int width = SDL_min(slice, size.x - first);
        const Image *image = slice_image(canvas, sprite, size, first, width);
        for (int x = first - shift - (shift < 0 ? size.x : 0); x < canvas->layout.width; x += size.x) {
            if (image != NULL) {
                canvas_copy(canvas, image, (SDL_Point){x + width / 2, y + size.y / 2}, COLOUR_WHITE);
            } else if (stand_in != COLOUR_NONE) {
                canvas_fill_pixels(canvas, (SDL_Rect){x, y, width, size.y}, stand_in);
            }
        }
    }
}

void sprite_draw_rounded(Canvas *canvas, Area area, float radius, Colour colour) {
    const SDL_Rect box = canvas_rect(canvas, area);
    const int wanted = layout_pixels(&canvas->layout, radius);
    const int fitting = SDL_min(box.w, box.h) / 2;
    const int r = SDL_min(wanted, fitting);
    canvas_fill_pixels(canvas, (SDL_Rect){box.x + r, box.y, box.w - 2 * r, r}, colour);
    canvas_fill_pixels(canvas, (SDL_Rect){box.x, box.y + r, box.w, box.h - 2 * r}, colour);
    canvas_fill_pixels(canvas, (SDL_Rect){box.x + r, box.y + box.h - r, box.w - 2 * r, r}, colour);
    if (r <= 0) {
        return;
    }
    const Image *disc = image_at_size(canvas, &(Sprite){.layers = {ART_DISC}}, (SDL_Point){2 * r, 2 * r});
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner % 2;
        const int low = corner / 2;
        canvas_copy_part(canvas, disc, (SDL_Rect){right * r, low * r, r, r},
                         (SDL_Point){box.x + right * (box.w - r), box.y + low * (box.h - r)}, colour_as_tint(colour));
    }
}

void sprite_draw_number(Canvas *canvas, uint32_t number, Point centre, float scale, Colour tint) {
    char digits[12];
    text_format(digits, sizeof digits, "%u", (unsigned)number);
    canvas_note_text(canvas, digits);
    centre.x -= (float)(strlen(digits) - 1) * DIGIT_ADVANCE * scale / 2;
    for (const char *digit = digits; *digit != '\0'; digit++) {
        const Sprite sprite = sprite_of(canvas, (ArtId)(ART_DIGIT_0 + *digit - '0'), scale);
        sprite_draw(canvas, &sprite, centre, tint);
        centre.x += DIGIT_ADVANCE * scale;
    }
}
