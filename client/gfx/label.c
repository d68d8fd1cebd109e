#include "client/gfx/label.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

#include "client/gfx/silhouette.h"

enum {
    ELLIPSIS = 0x2026,
    REPLACEMENT = 0xFFFD,
    LINE_CAPACITY = 512,
};

/* As shares of the size. The display face is thickened, since its boldest weight is light for a game. */
static const float EXTRA_WEIGHT = 0.016F;
static const float OUTLINE_WIDTH = 0.1F;
static const float CAPITAL_HEIGHT = 0.7F;

static uint32_t next_codepoint(const char **text) {
    utf8proc_int32_t codepoint = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text, -1, &codepoint);
    *text += length > 0 ? length : 1;
    return length > 0 ? (uint32_t)codepoint : REPLACEMENT;
}

static size_t font_with(const Canvas *canvas, uint32_t codepoint) {
    for (size_t i = 0; i < CANVAS_FONTS && canvas->fonts[i] != NULL; i++) {
        if (TTF_GlyphIsProvided32(canvas->fonts[i], codepoint) != 0) {
            return i;
        }
    }
    return 0;
}

/* Its origin is on the baseline. */
static const Image *glyph(Canvas *canvas, uint32_t codepoint, float size, bool outline) {
    const int pixels = SDL_max(layout_pixels(&canvas->layout, size), 1);
    const ImageKey key = {IMAGE_GLYPH, {codepoint, (uint32_t)pixels, outline}};
    const Image *image = canvas_find(canvas, &key);
    if (image != NULL) {
        return image;
    }
    const size_t index = font_with(canvas, codepoint);
    TTF_Font *font = canvas->fonts[index];
    TTF_SetFontSize(font, pixels);
    TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
    int left = 0;
    int top = 0;
    int advance = 0;
    TTF_GlyphMetrics32(font, codepoint, &left, NULL, NULL, &top, &advance);
    const float weight = index == 1 ? 0 : EXTRA_WEIGHT * (float)pixels;
    const float radius = weight + (outline ? OUTLINE_WIDTH * (float)pixels : 0);
    const int margin = (int)ceilf(radius);
    SDL_Surface *plain = TTF_RenderGlyph32_Blended(font, codepoint, (SDL_Color){0xFF, 0xFF, 0xFF, 0xFF});
    SDL_Surface *fat = plain == NULL ? NULL : silhouette_of(plain, radius);
    SDL_FreeSurface(plain);
    const int ascent = TTF_FontAscent(font);
    const SDL_Point origin = {margin - SDL_min(left, 0), margin + SDL_max(ascent, top)};
    return canvas_store(canvas, &key, fat, origin, advance + (int)lroundf(weight));
}

/* The part of a text that fits. */
typedef struct {
    const char *end;
    int width; /* in pixels */
} Span;

static Span fit(Canvas *canvas, const char *text, float size, int max_width) {
    Span span = {text, 0};
    while (*text != '\0') {
        const int width = span.width + glyph(canvas, next_codepoint(&text), size, false)->advance;
        if (width > max_width) {
            break;
        }
        span = (Span){text, width};
    }
    return span;
}

static int pixel_limit(const Canvas *canvas, LabelStyle style) {
    return style.max_width > 0 ? layout_pixels(&canvas->layout, style.max_width) : INT32_MAX;
}

float label_width(Canvas *canvas, const char *text, float size) {
    return (float)fit(canvas, text, size, INT32_MAX).width / canvas->layout.scale;
}

static void draw_pass(Canvas *canvas, SDL_Point at, LabelStyle style, const char *text, const char *end, bool outline) {
    const Colour colour = colour_as_tint(outline ? style.outline : style.colour);
    while (text < end) {
        const Image *image = glyph(canvas, next_codepoint(&text), style.size, outline);
        canvas_copy(canvas, image, at, colour);
        at.x += image->advance;
    }
    if (*end != '\0') {
        canvas_copy(canvas, glyph(canvas, ELLIPSIS, style.size, outline), at, colour);
    }
}

void label_draw(Canvas *canvas, Point at, LabelStyle style, const char *text) {
    transcript_note(canvas->prewarming.on ? NULL : canvas->transcript, "text %s", text);
    const int limit = pixel_limit(canvas, style);
    Span span = fit(canvas, text, style.size, limit);
    if (*span.end != '\0') {
        const int dots = glyph(canvas, ELLIPSIS, style.size, false)->advance;
        span = fit(canvas, text, style.size, limit - dots);
        span.width += dots;
    }
    SDL_Point pen = canvas_point(canvas, (Point){at.x, at.y + style.size * CAPITAL_HEIGHT / 2});
    pen.x -= span.width * (int)style.align / 2;
    if (style.outline != COLOUR_NONE) {
        draw_pass(canvas, pen, style, text, span.end, true);
    }
    draw_pass(canvas, pen, style, text, span.end, false);
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static void draw_figures_pass(Canvas *canvas, SDL_Point at, LabelStyle style, const char *text, bool outline) {
    const int cell = glyph(canvas, '0', style.size, false)->advance;
    for (; *text != '\0'; text++) {
        const int advance = glyph(canvas, (uint8_t)*text, style.size, false)->advance;
        const int room = is_digit(*text) ? cell : advance;
        canvas_copy(canvas, glyph(canvas, (uint8_t)*text, style.size, outline),
                    (SDL_Point){at.x + (room - advance) / 2, at.y},
                    colour_as_tint(outline ? style.outline : style.colour));
        at.x += room;
    }
}

void label_draw_figures(Canvas *canvas, Point at, LabelStyle style, const char *text) {
    transcript_note(canvas->prewarming.on ? NULL : canvas->transcript, "text %s", text);
    int width = 0;
    for (const char *letter = text; *letter != '\0'; letter++) {
        width += glyph(canvas, (uint8_t)(is_digit(*letter) ? '0' : *letter), style.size, false)->advance;
    }
    SDL_Point pen = canvas_point(canvas, (Point){at.x, at.y + style.size * CAPITAL_HEIGHT / 2});
    pen.x -= width * (int)style.align / 2;
    if (style.outline != COLOUR_NONE) {
        draw_figures_pass(canvas, pen, style, text, true);
    }
    draw_figures_pass(canvas, pen, style, text, false);
}

void label_format(Canvas *canvas, Point at, LabelStyle style, const char *format, ...) {
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    label_draw(canvas, at, style, text);
}

/* Breaks at the last space that fits, or inside a word that is longer than a line: a link, after a slash. */
static const char *line_end(Canvas *canvas, LabelStyle style, const char *text) {
    const char *end = fit(canvas, text, style.size, pixel_limit(canvas, style)).end;
    for (const char *space = end; *end != '\0' && space > text; space--) {
        if (*space == ' ') {
            return space;
        }
    }
    for (const char *after = end; *end != '\0' && after > text + (end - text) / 2; after--) {
        if (after[-1] == '/') {
            return after;
        }
    }
    if (end == text) {
        next_codepoint(&end);
    }
    return end;
}

float label_line_height(LabelStyle style) {
    return style.size * 1.35F;
}

void label_draw_wrapped(Canvas *canvas, Point at, LabelStyle style, const char *text) {
    while (*text != '\0') {
        const char *end = line_end(canvas, style, text);
        label_format(canvas, at, style, "%.*s", (int)(end - text), text);
        text = end + strspn(end, " ");
        at.y += label_line_height(style);
    }
}

int label_count_lines(Canvas *canvas, LabelStyle style, const char *text) {
    int lines = 0;
    for (; *text != '\0'; lines++) {
        text = line_end(canvas, style, text);
        text += strspn(text, " ");
    }
    return lines;
}

void label_prewarm(Canvas *canvas, LabelStyle style) {
    char text[LINE_CAPACITY] = "…·";
    for (int letter = ' '; letter <= '~'; letter++) {
        text_append(text, sizeof text, "%c", letter);
    }
    style.max_width = 0;
    label_draw(canvas, (Point){0, 0}, style, text);
}
