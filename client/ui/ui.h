/* Widgets. A screen declares them afresh in every update, and each call says at once whether it was used. One of them
 * has the focus, which follows the pointer and moves by direction, so keyboard, mouse, touch or pad alone will do. */
#pragma once

#include "client/gfx/assets.h"
#include "client/ui/field.h"

enum {
    UI_MAX_WIDGETS = 96,
    WIDGET_TEXT_CAPACITY = 96,
};

/* Any number but 0 that no other widget of the screen has. */
typedef uint32_t WidgetId;

typedef enum {
    WIDGET_BUTTON,
    WIDGET_PRIMARY, /* the button that the screen is for */
    WIDGET_KEY,     /* a small, quiet button */
    WIDGET_HERO,    /* the largest button of all */
    WIDGET_CALM,    /* a button that leads away */
    WIDGET_ICON,    /* shows its icon alone */
    WIDGET_BARE,    /* an icon with no button round it, and no mark of the focus */
    WIDGET_CARD,    /* the screen draws what is on it */
    WIDGET_CHOSEN,  /* a card, ticked */
    WIDGET_ROW,     /* a flat card, for lists */
    WIDGET_OWN_ROW, /* the player's own */
    WIDGET_CHIP,    /* a flat button beside a row; a narrow one shows its icon alone */
    WIDGET_TILE,    /* a square one, with a word under its icon */
    WIDGET_CHOICE,
    WIDGET_FIELD,
    WIDGET_KIND_COUNT,
} WidgetKind;

typedef struct {
    WidgetId id;
    WidgetKind kind;
    Area area;
    char text[WIDGET_TEXT_CAPACITY];
    ArtId icon;
    bool disabled;
    Field *field;
} Widget;

typedef struct {
    const Input *input;
    Actions unused; /* of this frame's press */
    WidgetId focus; /* if no widget has this id, the first one declared gets the focus */
    bool disabled;  /* widgets declared while it is set are greyed, and cannot be used */
    bool used;      /* in this frame, a widget was used */
    bool moved;     /* in this frame, the player moved the focus */
    size_t count;
    Widget widgets[UI_MAX_WIDGETS];
} Ui;

/* Around a screen's update. */
void ui_begin(Ui *ui, const Input *input);
void ui_end(Ui *ui);

bool ui_button(Ui *ui, WidgetId id, WidgetKind kind, Area area, const char *text);
bool ui_icon_button(Ui *ui, WidgetId id, WidgetKind kind, Area area, ArtId icon, const char *text);

/* Steps `value` round the numbers below `count`, and says whether it did. `text` names the present one. */
bool ui_choice(Ui *ui, WidgetId id, Area area, const char *text, uint32_t *value, uint32_t count);

/* Takes whatever is typed, so a screen has one at most, declared first. True when it is submitted. */
bool ui_field(Ui *ui, WidgetId id, Area area, Field *field);

/* The field on the screen, or NULL. */
const Widget *ui_find_field(const Ui *ui);
