/* font.h on the desktop: this file picks a face for each character, libraqm orders and shapes the line, and FreeType
 * rasterises its glyphs. */
#include "client/gfx/font.h"

#include <math.h>
#include <raqm.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "client/gfx/freetype/font_files.h"
#include "client/gfx/freetype/glyph_bitmap.h"
#include "common/base/memory.h"
#include "common/base/text/unicode.h"

enum {
    MAX_CODEPOINTS = 512, /* the rest of a longer line is left out */
    LOAD_FLAGS = FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR,
    SUBPIXELS = 64, /* FreeType's lengths are in 64ths of a pixel */
};

struct Font {
    FT_Library library;
    FT_Face faces[FACE_COUNT]; /* NULL where the file was not found */
    FT_Face first;             /* its box stands for a character that no face has */
};

typedef struct {
    raqm_t *layout; /* owns the glyphs */
    const raqm_glyph_t *glyphs;
    size_t count;
    int advance;
} ShapedLine;

Font *font_open(const char *assets_folder, Error *error) {
    Font *font = memory_new(1, sizeof *font);
    const bool started = FT_Init_FreeType(&font->library) == 0;
    for (FaceId id = 0; started && id < FACE_COUNT; id++) {
        Path path;
        if (font_file_find(assets_folder, id, &path) &&
            FT_New_Face(font->library, path.text, 0, &font->faces[id]) == 0 && font->first == NULL) {
            font->first = font->faces[id];
        }
    }
    if (font->first == NULL) {
        error_format(error, "no font was found: install fonts-quicksand, or put %s in %s/fonts",
                     FONT_FILES[FACE_DISPLAY], assets_folder);
        font_close(font);
        return NULL;
    }
    return font;
}

void font_close(Font *font) {
    if (font != NULL) {
        FT_Done_FreeType(font->library); /* and its faces */
        free(font);
    }
}

static bool has_glyph(FT_Face face, int32_t codepoint) {
    return face != NULL && FT_Get_Char_Index(face, (FT_ULong)codepoint) != 0;
}

/* Joiners and variation selectors need no glyph. */
static bool has_cluster(FT_Face face, const char *text, const char *end) {
    bool has = face != NULL;
    while (has && text < end) {
        const int32_t codepoint = unicode_next(&text);
        has = has_glyph(face, codepoint) || utf8proc_get_property(codepoint)->ignorable;
    }
    return has;
}

/* A cluster is shaped in one face: the first that has all of it, or else the first that has its base character. */
static FT_Face face_for(const Font *font, const char *cluster, const char *end) {
    const int32_t base = unicode_first(cluster);
    if (unicode_is_emoji(cluster, end) && has_glyph(font->faces[FACE_EMOJI], base)) {
        return font->faces[FACE_EMOJI];
    }
    FT_Face partial = NULL;
    for (FaceId id = 0; id < FACE_COUNT; id++) {
        if (has_cluster(font->faces[id], cluster, end)) {
            return font->faces[id];
        }
        if (partial == NULL && has_glyph(font->faces[id], base)) {
            partial = font->faces[id];
        }
    }
    return partial != NULL ? partial : font->first;
}

static void set_size(FT_Face face, int pixels) {
    if (!FT_IS_SCALABLE(face)) {
        FT_Select_Size(face, face->num_fixed_sizes - 1);
    } else if (face->size->metrics.y_ppem != pixels) {
        FT_Set_Pixel_Sizes(face, 0, (FT_UInt)pixels);
    }
}

/* 1, but for a face of fixed-size pictures. */
static float scale_of(FT_Face face, int pixels) {
    return (float)pixels / (float)SDL_max(face->size->metrics.y_ppem, 1);
}

static float to_pixels(const raqm_glyph_t *glyph, int length, int pixels) {
    return (float)length / SUBPIXELS * scale_of(glyph->ftface, pixels);
}

/* libraqm is given UTF-32, since its versions differ in how they count a range of UTF-8. */
static ShapedLine shape(const Font *font, const char *text, int pixels) {
    uint32_t codepoints[MAX_CODEPOINTS];
    FT_Face faces[MAX_CODEPOINTS];
    size_t length = 0;
    while (*text != '\0' && length < MAX_CODEPOINTS) {
        const char *end = unicode_cluster_end(text);
        FT_Face face = face_for(font, text, end);
        set_size(face, pixels);
        for (; text < end && length < MAX_CODEPOINTS; length++) {
            codepoints[length] = (uint32_t)unicode_next(&text);
            faces[length] = face;
        }
    }
    ShapedLine line = {.layout = raqm_create()};
    bool ready = length > 0 && raqm_set_text(line.layout, codepoints, length) &&
                 raqm_set_freetype_load_flags(line.layout, LOAD_FLAGS);
    for (size_t i = 0; ready && i < length; i++) {
        ready = raqm_set_freetype_face_range(line.layout, faces[i], i, 1);
    }
    if (ready && raqm_layout(line.layout)) {
        line.glyphs = raqm_get_glyphs(line.layout, &line.count);
    }
    for (size_t i = 0; i < line.count; i++) {
        line.advance += (int)lroundf(to_pixels(&line.glyphs[i], line.glyphs[i].x_advance, pixels));
    }
    return line;
}

static void draw_glyph(SDL_Surface *surface, const raqm_glyph_t *glyph, SDL_Point pen, int pixels) {
    if (FT_Load_Glyph(glyph->ftface, glyph->index, LOAD_FLAGS | FT_LOAD_RENDER) != 0) {
        return;
    }
    const FT_GlyphSlotRec *slot = glyph->ftface->glyph;
    const SDL_Point corner = {
        pen.x + (int)lroundf(to_pixels(glyph, glyph->x_offset + slot->bitmap_left * SUBPIXELS, pixels)),
        pen.y - (int)lroundf(to_pixels(glyph, glyph->y_offset + slot->bitmap_top * SUBPIXELS, pixels))};
    if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA) {
        glyph_bitmap_draw_emoji(surface, &slot->bitmap, corner, scale_of(glyph->ftface, pixels));
    } else if (slot->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) {
        glyph_bitmap_draw_letter(surface, &slot->bitmap, corner);
    }
}

/* The surface has room for overhangs and accents. A taller stack of marks is cut off. */
FontLine font_render(Font *font, const char *text, int pixels) {
    const ShapedLine shaped = shape(font, text, pixels);
    FontLine line = {
        .surface = SDL_CreateRGBSurfaceWithFormat(0, shaped.advance + pixels, 2 * pixels, 32, SDL_PIXELFORMAT_ARGB8888),
        .origin = {pixels / 2, pixels * 7 / 5},
        .advance = shaped.advance,
    };
    SDL_Point pen = line.origin;
    for (size_t i = 0; line.surface != NULL && i < shaped.count; i++) {
        const raqm_glyph_t *glyph = &shaped.glyphs[i];
        draw_glyph(line.surface, glyph, pen, pixels);
        pen.x += (int)lroundf(to_pixels(glyph, glyph->x_advance, pixels));
        line.heavy = line.heavy || glyph->ftface == font->faces[FACE_ALPHABETS];
    }
    raqm_destroy(shaped.layout);
    return line;
}

int font_measure(Font *font, const char *text, int pixels) {
    const ShapedLine shaped = shape(font, text, pixels);
    raqm_destroy(shaped.layout);
    return shaped.advance;
}
