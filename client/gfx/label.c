#include "client/gfx/label.h"

#include <string.h>

#include "client/gfx/text_image.h"
#include "common/base/text/unicode.h"

#define ELLIPSIS "…"

enum {
    LINE_CAPACITY = 512,
    MAX_CHARACTER_BYTES = 4,
};

static const float CAPITAL_HEIGHT = 0.7F; /* as a share of the size */

/* A lone character will be drawn sooner or later, so its image serves. A longer run may never be. */
static int advance_of(Canvas *canvas, TextRun run, float size) {
    return text_image(canvas, run, size, run.end - run.start <= MAX_CHARACTER_BYTES ? TEXT_LETTERS : TEXT_ADVANCE_ONLY)
        ->advance;
}

static int width_of(Canvas *canvas, const char *text, float size) {
    int width = 0;
    for (TextRun run = {.end = text}; *run.end != '\0';) {
        run = text_run_at(text, run.end);
        width += advance_of(canvas, run, size);
    }
    return width;
}

/* Where to cut a run that is too wide: after the last whole cluster that fits. */
static const char *fit_run(Canvas *canvas, TextRun run, float size, int max_width) {
    const char *end = run.start;
    for (const char *next = unicode_cluster_end(end);
         next < run.end && advance_of(canvas, (TextRun){run.start, next}, size) <= max_width;
         next = unicode_cluster_end(end)) {
        end = next;
    }
    return end;
}

/* The end of as much of the text as fits. */
static const char *fit(Canvas *canvas, const char *text, float size, int max_width) {
    TextRun run = {.end = text};
    while (*run.end != '\0') {
        run = text_run_at(text, run.end);
        const int advance = advance_of(canvas, run, size);
        if (advance > max_width) {
            return fit_run(canvas, run, size, max_width);
        }
        max_width -= advance;
    }
    return run.end;
}

static int pixel_limit(const Canvas *canvas, LabelStyle style) {
    return style.max_width > 0 ? layout_pixels(&canvas->layout, style.max_width) : INT32_MAX;
}

float label_width(Canvas *canvas, const char *text, float size) {
    return (float)width_of(canvas, text, size) / canvas->layout.scale;
}

static SDL_Point pen_at(const Canvas *canvas, Point at, LabelStyle style, int width) {
    const SDL_Point anchor = canvas_point(canvas, (Point){at.x, at.y + style.size * CAPITAL_HEIGHT / 2});
    return (SDL_Point){anchor.x - width * (int)style.align / 2, anchor.y};
}

/* Returns its advance. Emoji take only the opacity of the style's colour. */
static int draw_run(Canvas *canvas, SDL_Point at, LabelStyle style, TextRun run, bool outline) {
    if (!outline && text_run_may_have_emoji(run)) {
        canvas_copy(canvas, text_image(canvas, run, style.size, TEXT_EMOJI), at,
                    colour_as_tint(style.colour | 0xFFFFFF00U));
    }
    const Image *image = text_image(canvas, run, style.size, outline ? TEXT_OUTLINE : TEXT_LETTERS);
    canvas_copy(canvas, image, at, colour_as_tint(outline ? style.outline : style.colour));
    return image->advance;
}

static void draw_pass(Canvas *canvas, SDL_Point at, LabelStyle style, const char *text, bool outline) {
    for (TextRun run = {.end = text}; *run.end != '\0';) {
        run = text_run_at(text, run.end);
        at.x += draw_run(canvas, at, style, run, outline);
    }
}

void label_draw(Canvas *canvas, Point at, LabelStyle style, const char *text) {
    canvas_note_text(canvas, text);
    const int limit = pixel_limit(canvas, style);
    int width = width_of(canvas, text, style.size);
    char shortened[LINE_CAPACITY];
    if (width > limit) {
        const char *end = fit(canvas, text, style.size, limit - width_of(canvas, ELLIPSIS, style.size));
        text_format(shortened, sizeof shortened, "%.*s" ELLIPSIS, (int)(end - text), text);
        text = shortened;
        width = width_of(canvas, text, style.size);
    }
    const SDL_Point pen = pen_at(canvas, at, style, width);
    if (style.outline != COLOUR_NONE) {
        draw_pass(canvas, pen, style, text, true);
    }
    draw_pass(canvas, pen, style, text, false);
}

/* Every digit takes the room of a nought. */
static int figure_room(Canvas *canvas, const char *figure, float size) {
    const char *widest = *figure >= '0' && *figure <= '9' ? "0" : figure;
    return advance_of(canvas, (TextRun){widest, widest + 1}, size);
}

static void draw_figures_pass(Canvas *canvas, SDL_Point at, LabelStyle style, const char *text, bool outline) {
    for (; *text != '\0'; text++) {
        const TextRun run = {text, text + 1};
        const int room = figure_room(canvas, text, style.size);
        draw_run(canvas, (SDL_Point){at.x + (room - advance_of(canvas, run, style.size)) / 2, at.y}, style, run,
                 outline);
        at.x += room;
    }
}

void label_draw_figures(Canvas *canvas, Point at, LabelStyle style, const char *text) {
    canvas_note_text(canvas, text);
    int width = 0;
    for (const char *figure = text; *figure != '\0'; figure++) {
        width += figure_room(canvas, figure, style.size);
    }
    const SDL_Point pen = pen_at(canvas, at, style, width);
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
    const char *end = fit(canvas, text, style.size, pixel_limit(canvas, style));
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
    return end == text ? unicode_cluster_end(text) : end;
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
    char text[LINE_CAPACITY] = ELLIPSIS "·";
    for (int letter = ' '; letter <= '~'; letter++) {
        text_append(text, sizeof text, "%c", letter);
    }
    style.max_width = 0;
    label_draw(canvas, (Point){0, 0}, style, text);
}
