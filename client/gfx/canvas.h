/* What everything is drawn on: a renderer, its layout, and a cache of images made for its real pixel size.
 * An image is made once and then only copied, unscaled, which is the one thing that SDL's software renderer does fast.
 */
#pragma once

#include <SDL.h>

#include "client/gfx/assets.h"
#include "client/gfx/colour.h"
#include "client/gfx/font.h"
#include "client/gfx/layout.h"
#include "client/gfx/transcript.h"

typedef enum {
    IMAGE_SPRITE = 1,
    IMAGE_GLYPH,
} ImageKind;

/* All that an image depends on, in whatever form its maker likes. */
typedef struct {
    uint32_t kind;
    uint32_t words[12];
} ImageKey;

typedef struct {
    SDL_Texture *texture; /* NULL if there is nothing to see */
    SDL_Rect box;         /* in pixels, from the image's origin */
    int advance;          /* for a glyph */
    bool opaque;
} Image;

typedef struct CachedImage CachedImage;

typedef struct {
    SDL_Renderer *renderer;
    bool software;
    Layout layout; /* world.h changes it while the world is drawn */
    Assets assets;
    Font *font;
    CachedImage *cache;
    size_t cached;
    uint64_t rasterised;      /* images made so far */
    Transcript *transcript;   /* usually NULL */
    uint32_t generation;      /* changes whenever the images are dropped */
    SDL_Texture *translucent; /* see translucent_layer.h */
    /* In pixels of new images. Past its limit in a frame, an image is put off and not drawn. Both start unlimited. */
    int64_t made_this_frame;
    int64_t scenery_limit; /* for the slices of wide strips */
    int64_t limit;         /* for any image; prewarming gets half, so that what is on show comes first */
    struct {
        bool on;
        int64_t budget; /* that is left */
        bool cut_short;
    } prewarming;
} Canvas;

/* The renderer stays the caller's, and must outlive the canvas. */
Canvas *canvas_create(SDL_Renderer *renderer, Error *error);
void canvas_destroy(Canvas *canvas);

/* Follows any change in the window's size, which is given in points. Until then, a point is a pixel. */
void canvas_fit(Canvas *canvas, Point points, Insets insets);

/* Drops every image, as when the graphics device was lost. */
void canvas_forget(Canvas *canvas);

/* Between these two, drawing makes the images that it needs, `budget` of them at most, and shows nothing but for the
 * window's first pixel. So images are made ahead of need by the very code that will draw them, a slice in each frame,
 * before that frame is drawn. A large image counts as several. The end says whether all were made. */
void canvas_begin_prewarm(Canvas *canvas, uint32_t budget);
bool canvas_end_prewarm(Canvas *canvas);

/* An image lasts until the next is stored. NULL if it has not been made. */
const Image *canvas_find(Canvas *canvas, const ImageKey *key);

/* Keeps the visible part of an ARGB8888 surface, and frees the surface. A NULL one is kept as an empty image. */
const Image *canvas_store(Canvas *canvas, const ImageKey *key, SDL_Surface *surface, SDL_Point origin, int advance);

/* Puts the image's origin on a pixel, multiplied by `tint`. */
void canvas_copy(Canvas *canvas, const Image *image, SDL_Point at, Colour tint);

void canvas_copy_part(Canvas *canvas, const Image *image, SDL_Rect part, SDL_Point to, Colour tint);

SDL_Point canvas_point(const Canvas *canvas, Point point);
SDL_Rect canvas_rect(const Canvas *canvas, Area area);
void canvas_fill_pixels(Canvas *canvas, SDL_Rect rect, Colour colour);
void canvas_fill(Canvas *canvas, Area area, Colour colour);

/* Tells the transcript of text that is being shown. */
void canvas_note_text(const Canvas *canvas, const char *text);

/* For drawing a texture in ways of one's own. */
void image_tint(const Image *image, Colour tint);
