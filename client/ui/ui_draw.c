#include "client/ui/ui_draw.h"

#include <math.h>

#include "client/gfx/sprite.h"

enum {
    SMALLEST_CAPTION = 18,
    SMALLEST_TEXT = 14,
};

typedef struct {
    Colour face;
    Colour gloss;
    Colour edge;
    Colour text;
    Colour outline;
    float text_size;
    float radius;
    float icon_size;
} Skin;

static const Skin SKINS[WIDGET_KIND_COUNT] = {
    [WIDGET_BUTTON] = {0x3E9BF0FFU, 0x55ABF6FFU, 0x2A6CC4FFU, COLOUR_WHITE, 0x22539EFFU, 25, 18, 42},
    [WIDGET_PRIMARY] = {0xFF8F2EFFU, 0xFFA446FFU, 0xD95F18FFU, COLOUR_WHITE, 0xA8430FFFU, 30, 18, 42},
    [WIDGET_HERO] = {0xFF8F2EFFU, 0xFFA446FFU, 0xD95F18FFU, COLOUR_WHITE, 0xA8430FFFU, 62, 30, 68},
    [WIDGET_CALM] = {0x8C72DBFFU, 0x9D85E6FFU, 0x644BB3FFU, COLOUR_WHITE, 0x4C3794FFU, 25, 18, 38},
    [WIDGET_KEY] = {0xFFFDF6FFU, COLOUR_WHITE, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 22, 14, 32},
    [WIDGET_ICON] = {0xFFFDF6FFU, COLOUR_WHITE, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 22, 14, 44},
    [WIDGET_CARD] = {0xFFFDF6FFU, 0xFFFDF6FFU, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 22, 16, 0},
    [WIDGET_CHOSEN] = {COLOUR_OWN_ROW, COLOUR_OWN_ROW, 0xF0B63AFFU, COLOUR_INK, COLOUR_NONE, 22, 16, 0},
    [WIDGET_ROW] = {.face = COLOUR_PAPER_SHADE, .radius = 12},
    [WIDGET_OWN_ROW] = {.face = COLOUR_OWN_ROW, .radius = 12},
    [WIDGET_CHIP] = {.face = COLOUR_SKY, .text = COLOUR_INK, .text_size = 18, .radius = 12, .icon_size = 26},
    [WIDGET_TILE] = {.face = COLOUR_SKY, .text = COLOUR_INK, .text_size = 14, .radius = 12, .icon_size = 28},
    [WIDGET_CHOICE] = {0xFFFDF6FFU, COLOUR_WHITE, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 22, 16, 0},
    [WIDGET_FIELD] = {COLOUR_WHITE, COLOUR_WHITE, COLOUR_WHITE, COLOUR_INK, COLOUR_NONE, 30, 12, 0},
};

static Skin skin_of(const Widget *widget) {
    const Skin skin = SKINS[widget->kind];
    return widget->disabled ? (Skin){0xE4DDD2FFU, 0xE4DDD2FFU,    0xC6BCB4FFU, COLOUR_MUTED,
                                     COLOUR_NONE, skin.text_size, skin.radius, skin.icon_size}
                            : skin;
}

static void draw_slab(Canvas *canvas, Area area, const Skin *skin) {
    const Area inner = area_grown(area, -3);
    const float radius = skin->radius - 3;
    sprite_draw_rounded(canvas, area, skin->radius, COLOUR_INK);
    sprite_draw_rounded(canvas, inner, radius, skin->edge);
    sprite_draw_rounded(canvas, (Area){inner.x, inner.y, inner.width, inner.height - 6}, radius, skin->face);
    sprite_draw_rounded(canvas, (Area){inner.x + 4, inner.y + 3, inner.width - 8, inner.height / 2 - 5}, radius - 3,
                        skin->gloss);
}

static void draw_field(Canvas *canvas, const Widget *widget, const char *composing, bool caret_shown) {
    const LabelStyle style = {.size = SKINS[WIDGET_FIELD].text_size, .colour = COLOUR_INK};
    const Area inner = area_grown(widget->area, -8);
    const Field *field = widget->field;
    char head[FIELD_CAPACITY + INPUT_TEXT_CAPACITY];
    text_format(head, sizeof head, "%.*s%s", (int)field->caret, field->text, composing);
    const float width = label_width(canvas, head, style.size);
    const Point caret = {inner.x + fminf(10 + width, inner.width - 20), area_centre(inner).y};
    const SDL_Rect clip = canvas_rect(canvas, inner);
    SDL_RenderSetClipRect(canvas->renderer, &clip);
    Transcript *transcript = canvas->transcript;
    canvas->transcript = field->secret ? NULL : transcript;
    label_draw(canvas, (Point){caret.x - width, caret.y}, style, head);
    label_draw(canvas, caret, style, field->text + field->caret);
    canvas->transcript = transcript;
    const float underlined = label_width(canvas, composing, style.size);
    canvas_fill(canvas, (Area){caret.x - underlined, caret.y + 17, underlined, 2}, COLOUR_INK);
    if (caret_shown) {
        canvas_fill(canvas, (Area){caret.x, caret.y - 17, 3, 34}, SKINS[WIDGET_PRIMARY].face);
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

/* The style's size, or a smaller one if that lets the text fit its width. */
static float fitting_size(Canvas *canvas, LabelStyle style, const char *text) {
    while (style.size > SMALLEST_CAPTION && label_width(canvas, text, style.size) > style.max_width) {
        style.size = fmaxf(floorf(style.size * 0.86F), SMALLEST_CAPTION);
    }
    return style.size;
}

/* On a narrow button the words shrink, and then the icon gives way to them. */
static void draw_caption(Canvas *canvas, const Widget *widget, const Skin *skin) {
    const Area area = widget->area;
    const Point centre = {area_centre(area).x, area_centre(area).y - 3};
    const bool arrows = widget->kind == WIDGET_CHOICE;
    const bool lined_up = widget->kind == WIDGET_CALM && area.width > 260; /* these stand in a column */
    const float room = area.width - (arrows ? 68.0F : 20.0F) - (lined_up ? 16.0F : 0);
    const float icon_size = fminf(skin->icon_size, area.height - 20);
    const bool has_icon =
        widget->icon != ART_NONE &&
        (widget->kind == WIDGET_ICON || label_width(canvas, widget->text, SMALLEST_CAPTION) + icon_size * 1.2F <= room);
    const float lead = has_icon ? icon_size * 1.2F : 0;
    LabelStyle style = {skin->text_size, skin->text, ALIGN_LEFT, room - lead, skin->outline};
    float icon_x = centre.x;
    if (widget->kind != WIDGET_ICON) {
        style.size = fitting_size(canvas, style, widget->text);
        const float width = lead + fminf(label_width(canvas, widget->text, style.size), style.max_width);
        const float left = lined_up && has_icon ? area.x + 22 : centre.x - width / 2;
        label_draw(canvas, (Point){left + lead, centre.y}, style, widget->text);
        icon_x = left + icon_size / 2;
    }
    if (has_icon) {
        const Sprite icon = {.layers = {widget->icon}, .width = icon_size, .height = icon_size};
        sprite_draw(canvas, &icon, (Point){icon_x, centre.y}, colour_faded(COLOUR_WHITE, widget->disabled ? 0.4F : 1));
    }
    if (arrows && !widget->disabled) {
        Sprite arrow = sprite_of(canvas, ART_ARROW, 0.8F);
        sprite_draw(canvas, &arrow, (Point){area.x + area.width - 22, centre.y}, COLOUR_WHITE);
        arrow.turn = 180;
        sprite_draw(canvas, &arrow, (Point){area.x + 22, centre.y}, COLOUR_WHITE);
    }
}

static void draw_flat(Canvas *canvas, const Widget *widget, const Skin *skin, bool focused) {
    const Area area = widget->area;
    if (focused) {
        sprite_draw_rounded(canvas, area_grown(area, 4), skin->radius + 4, COLOUR_INK);
        sprite_draw_rounded(canvas, area_grown(area, 1), skin->radius + 1, COLOUR_GOLD);
    }
    sprite_draw_rounded(canvas, area_grown(area, focused ? -2.0F : 0), skin->radius, skin->face);
    if (widget->kind == WIDGET_TILE) {
        const Sprite icon = {.layers = {widget->icon}, .width = skin->icon_size, .height = skin->icon_size};
        const Point centre = area_centre(area);
        sprite_draw(canvas, &icon, (Point){centre.x, centre.y - 8}, COLOUR_WHITE);
        label_draw(canvas, (Point){centre.x, centre.y + 15},
                   (LabelStyle){.size = skin->text_size, .colour = skin->text, .align = ALIGN_CENTRE}, widget->text);
    }
    if (widget->kind != WIDGET_CHIP) {
        return;
    }
    const bool worded = area.width > 2 * area.height;
    const Point centre = area_centre(area);
    if (widget->icon != ART_NONE) {
        const Sprite icon = {.layers = {widget->icon}, .width = skin->icon_size, .height = skin->icon_size};
        sprite_draw(canvas, &icon, (Point){worded ? area.x + 24 : centre.x, centre.y},
                    colour_faded(COLOUR_WHITE, widget->disabled ? 0.4F : 1));
    }
    if (worded || widget->icon == ART_NONE) {
        label_draw(canvas, (Point){centre.x + (widget->icon == ART_NONE ? 0 : 15.0F), centre.y},
                   (LabelStyle){.size = skin->text_size, .colour = skin->text, .align = ALIGN_CENTRE}, widget->text);
    }
}

void ui_draw(Canvas *canvas, const Ui *ui, Micros now) {
    for (size_t i = 0; i < ui->count; i++) {
        const Widget *widget = &ui->widgets[i];
        const Skin skin = skin_of(widget);
        const Area area = widget->area;
        if (widget->kind == WIDGET_BARE) {
            const Sprite icon = {.layers = {widget->icon}, .width = area.height, .height = area.height};
            sprite_draw(canvas, &icon, (Point){area_right(area) - icon.width / 2, area_centre(area).y}, COLOUR_WHITE);
            continue;
        }
        if (SKINS[widget->kind].edge == COLOUR_NONE) {
            draw_flat(canvas, widget, &skin, widget->id == ui->focus);
            continue;
        }
        if (widget->id == ui->focus) {
            sprite_draw_rounded(canvas, area_grown(area, 8), skin.radius + 8, COLOUR_INK);
            sprite_draw_rounded(canvas, area_grown(area, 5), skin.radius + 5,
                                widget->disabled ? COLOUR_PAPER : COLOUR_GOLD);
        } else {
            sprite_draw_rounded(canvas,
                                (Area){area.x, area.y + area.height - 2 * skin.radius, area.width, 2 * skin.radius + 4},
                                skin.radius, COLOUR_SHADOW);
        }
        draw_slab(canvas, area, &skin);
        if (widget->kind == WIDGET_FIELD) {
            draw_field(canvas, widget, ui->input->composing, now % SECONDS(1) < MILLISECONDS(600));
        } else if (widget->kind == WIDGET_CHOSEN) {
            sprite_draw_art(canvas, ART_TICK, (Point){area.x + area.width - 9, area.y + 7}, 0.9F);
        } else if (widget->kind != WIDGET_CARD) {
            draw_caption(canvas, widget, &skin);
        }
    }
}

void ui_draw_shifted(Canvas *canvas, float down) {
    const Layout *layout = &canvas->layout;
    const int pixels = layout_pixels(layout, down);
    SDL_RenderSetViewport(canvas->renderer, &(SDL_Rect){0, pixels, layout->width, layout->height - pixels});
}

void ui_draw_panel(Canvas *canvas, Area area, const char *title) {
    static const Skin RIBBON = {0xF0565CFFU, 0xF7736FFFU, 0xC13349FFU, COLOUR_WHITE, 0x8F2340FFU, 34, 20, 0};
    const Area inner = area_grown(area, -4);
    sprite_draw_rounded(canvas, (Area){area.x, area.y + area.height - 56, area.width, 64}, 28, COLOUR_SHADOW);
    sprite_draw_rounded(canvas, area, 28, COLOUR_INK);
    sprite_draw_rounded(canvas, inner, 24, 0xE6D2A5FFU);
    sprite_draw_rounded(canvas, (Area){inner.x, inner.y, inner.width, inner.height - 8}, 24, COLOUR_PAPER);
    if (title != NULL) {
        const bool compact = canvas->layout.compact;
        const float height = compact ? 50 : 68;
        const float padding = compact ? 44 : 80;
        LabelStyle style = {compact ? 25 : RIBBON.text_size, RIBBON.text, ALIGN_CENTRE, area.width - padding - 40,
                            RIBBON.outline};
        style.size = fitting_size(canvas, style, title);
        const float width = fminf(label_width(canvas, title, style.size), style.max_width) + padding;
        const float middle = area_centre(area).x;
        draw_slab(canvas, (Area){middle - width / 2, area.y + 1 - height / 2, width, height}, &RIBBON);
        label_draw(canvas, (Point){middle, area.y - 2}, style, title);
    }
}

float ui_draw_tag(Canvas *canvas, Point left, Colour colour, const char *text) {
    const LabelStyle style = {.size = 14, .colour = COLOUR_WHITE};
    const float width = label_width(canvas, text, style.size) + 16;
    sprite_draw_rounded(canvas, (Area){left.x, left.y - 11, width, 22}, 11, colour);
    label_draw(canvas, (Point){left.x + 8, left.y}, style, text);
    return width;
}

static float paragraph_height(Canvas *canvas, LabelStyle style, const char *text) {
    return (float)label_count_lines(canvas, style, text) * label_line_height(style);
}

void ui_draw_paragraph(Canvas *canvas, Area area, LabelStyle style, const char *text) {
    style.max_width = area.width;
    while (style.size > SMALLEST_TEXT && paragraph_height(canvas, style, text) > area.height) {
        style.size = fmaxf(floorf(style.size * 0.9F), SMALLEST_TEXT);
    }
    const float above = (paragraph_height(canvas, style, text) - label_line_height(style)) / 2;
    label_draw_wrapped(canvas, (Point){area.x + area.width * (float)style.align / 2, area_centre(area).y - above},
                       style, text);
}

void ui_draw_notice(Canvas *canvas, Area room, Side side, Colour colour, const char *text) {
    const LabelStyle style = {
        .size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE, .max_width = fminf(room.width - 48, 1140)};
    const float width = fminf(label_width(canvas, text, style.size), style.max_width) + 48;
    const float height = paragraph_height(canvas, style, text) + 14;
    const Area area = area_centred(area_cut(&room, side, height, 0), width, height);
    sprite_draw_rounded(canvas, area_grown(area, 3), 19, COLOUR_INK);
    sprite_draw_rounded(canvas, area, 16, colour);
    label_draw_wrapped(canvas, (Point){area_centre(area).x, area.y + 7 + label_line_height(style) / 2}, style, text);
}
