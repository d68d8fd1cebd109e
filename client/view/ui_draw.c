#include "client/view/ui_draw.h"

#include <math.h>

#include "client/view/sprite.h"

typedef struct {
    Colour face;
    Colour gloss;
    Colour edge;
    Colour text;
    Colour outline;
    float text_size;
    float radius;
} Skin;

static const Skin SKINS[WIDGET_KIND_COUNT] = {
    [WIDGET_BUTTON] = {0x3E9BF0FFU, 0x5CB0F7FFU, 0x2A6CC4FFU, COLOUR_WHITE, 0x22539EFFU, 26, 16},
    [WIDGET_PRIMARY] = {0xFF8F2EFFU, 0xFFA94DFFU, 0xD95F18FFU, COLOUR_WHITE, 0xA8430FFFU, 32, 16},
    [WIDGET_KEY] = {0xFFFDF6FFU, COLOUR_WHITE, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 22, 10},
    [WIDGET_CHOICE] = {0xFFFDF6FFU, COLOUR_WHITE, 0xDCCBA6FFU, COLOUR_INK, COLOUR_NONE, 24, 16},
    [WIDGET_FIELD] = {COLOUR_WHITE, COLOUR_WHITE, COLOUR_WHITE, COLOUR_INK, COLOUR_NONE, 30, 12},
};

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
    label_draw(canvas, (Point){caret.x - width, caret.y}, style, head);
    label_draw(canvas, caret, style, field->text + field->caret);
    const float underlined = label_width(canvas, composing, style.size);
    canvas_fill(canvas, (Area){caret.x - underlined, caret.y + 17, underlined, 2}, COLOUR_INK);
    if (caret_shown) {
        canvas_fill(canvas, (Area){caret.x, caret.y - 17, 3, 34}, SKINS[WIDGET_PRIMARY].face);
    }
    SDL_RenderSetClipRect(canvas->renderer, NULL);
}

static void draw_caption(Canvas *canvas, const Widget *widget) {
    const Skin *skin = &SKINS[widget->kind];
    const Area area = widget->area;
    const Point centre = {area_centre(area).x, area_centre(area).y - 3};
    const bool arrows = widget->kind == WIDGET_CHOICE;
    const LabelStyle style = {skin->text_size, skin->text, ALIGN_CENTRE, area.width - (arrows ? 84.0F : 16.0F),
                              skin->outline};
    label_draw(canvas, centre, style, widget->text);
    if (arrows) {
        Sprite arrow = sprite_of(canvas, ART_ARROW, 0.8F);
        sprite_draw(canvas, &arrow, (Point){area.x + area.width - 26, centre.y}, COLOUR_WHITE);
        arrow.turn = 180;
        sprite_draw(canvas, &arrow, (Point){area.x + 26, centre.y}, COLOUR_WHITE);
    }
}

void ui_draw(Canvas *canvas, const Ui *ui, Micros now) {
    for (size_t i = 0; i < ui->count; i++) {
        const Widget *widget = &ui->widgets[i];
        const Skin *skin = &SKINS[widget->kind];
        const bool focused = widget->id == ui->focus;
        if (focused) {
            sprite_draw_rounded(canvas, area_grown(widget->area, 7), skin->radius + 7, COLOUR_INK);
            sprite_draw_rounded(canvas, area_grown(widget->area, 5), skin->radius + 5, COLOUR_GOLD);
        }
        draw_slab(canvas, widget->area, skin);
        if (widget->kind == WIDGET_FIELD) {
            draw_field(canvas, widget, ui->input->composing, now % SECONDS(1) < MILLISECONDS(600));
        } else {
            draw_caption(canvas, widget);
        }
    }
}

void ui_draw_panel(Canvas *canvas, Area area, const char *title) {
    static const Skin RIBBON = {0xF0565CFFU, 0xF7736FFFU, 0xC13349FFU, COLOUR_WHITE, 0x8F2340FFU, 34, 20};
    const Area inner = area_grown(area, -4);
    sprite_draw_rounded(canvas, (Area){area.x, area.y + area.height - 56, area.width, 64}, 28, 0x33284A48U);
    sprite_draw_rounded(canvas, area, 28, COLOUR_INK);
    sprite_draw_rounded(canvas, inner, 24, 0xE6D2A5FFU);
    sprite_draw_rounded(canvas, (Area){inner.x, inner.y, inner.width, inner.height - 8}, 24, COLOUR_PAPER);
    if (title != NULL) {
        const LabelStyle style = {RIBBON.text_size, RIBBON.text, ALIGN_CENTRE, area.width - 130, RIBBON.outline};
        const float width = fminf(label_width(canvas, title, style.size), style.max_width) + 80;
        const float middle = area_centre(area).x;
        draw_slab(canvas, (Area){middle - width / 2, area.y - 32, width, 68}, &RIBBON);
        label_draw(canvas, (Point){middle, area.y - 1}, style, title);
    }
}

float ui_draw_tag(Canvas *canvas, Point left, Colour colour, const char *text) {
    const LabelStyle style = {.size = 14, .colour = COLOUR_WHITE};
    const float width = label_width(canvas, text, style.size) + 16;
    sprite_draw_rounded(canvas, (Area){left.x, left.y - 11, width, 22}, 11, colour);
    label_draw(canvas, (Point){left.x + 8, left.y}, style, text);
    return width;
}

void ui_draw_notice(Canvas *canvas, Colour colour, const char *text) {
    const LabelStyle style = {.size = 21, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE, .max_width = 1140};
    const float width = fminf(label_width(canvas, text, style.size), style.max_width) + 48;
    const float height = (float)label_count_lines(canvas, style, text) * label_line_height(style) + 14;
    const Area area = {STAGE_MIDDLE - width / 2, STAGE_HEIGHT - 10 - height, width, height};
    sprite_draw_rounded(canvas, area_grown(area, 3), 19, COLOUR_INK);
    sprite_draw_rounded(canvas, area, 16, colour);
    label_draw_wrapped(canvas, (Point){STAGE_MIDDLE, area.y + 7 + label_line_height(style) / 2}, style, text);
}
