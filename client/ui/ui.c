#include "client/ui/ui.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"

static const struct {
    Action action;
    Point way;
} DIRECTIONS[] = {{ACTION_UP, {0, -1}}, {ACTION_DOWN, {0, 1}}, {ACTION_LEFT, {-1, 0}}, {ACTION_RIGHT, {1, 0}}};

void ui_begin(Ui *ui, const Input *input) {
    ui->input = input;
    ui->unused = input->pressed;
    ui->count = 0;
    ui->disabled = false;
    ui->used = false;
    ui->moved = false;
}

static bool use(Ui *ui, Actions any_of) {
    const bool pressed = (ui->unused & any_of) != 0;
    ui->unused = pressed ? 0 : ui->unused;
    return pressed;
}

/* Returns whether the widget was clicked or touched. */
static bool declare(Ui *ui, Widget widget, const char *text) {
    if (ui->count == UI_MAX_WIDGETS) {
        return false;
    }
    text_copy(widget.text, sizeof widget.text, text);
    widget.disabled = ui->disabled;
    const bool under = !ui->disabled && area_contains(widget.area, ui->input->pointer);
    const bool clicked = under && use(ui, ACTION_POINT);
    /* A nudge of the mouse must not take Enter away from someone who is typing. */
    if (clicked || (under && ui->input->pointer_moved && ui_find_field(ui) == NULL)) {
        ui->moved = ui->moved || ui->focus != widget.id;
        ui->focus = widget.id;
    }
    ui->widgets[ui->count++] = widget;
    return clicked;
}

bool ui_icon_button(Ui *ui, WidgetId id, WidgetKind kind, Area area, ArtId icon, const char *text) {
    const bool used = declare(ui, (Widget){.id = id, .kind = kind, .area = area, .icon = icon}, text) ||
                      (ui->focus == id && !ui->disabled && use(ui, ACTION_CONFIRM));
    ui->used = ui->used || used;
    return used;
}

bool ui_button(Ui *ui, WidgetId id, WidgetKind kind, Area area, const char *text) {
    return ui_icon_button(ui, id, kind, area, ART_NONE, text);
}

bool ui_choice(Ui *ui, WidgetId id, Area area, const char *text, uint32_t *value, uint32_t count) {
    const bool clicked = declare(ui, (Widget){.id = id, .kind = WIDGET_CHOICE, .area = area}, text);
    const bool focused = ui->focus == id && !ui->disabled;
    const bool back = clicked ? ui->input->pointer.x < area.x + area.width / 3 : focused && use(ui, ACTION_LEFT);
    if (!back && !clicked && !(focused && use(ui, ACTION_RIGHT | ACTION_CONFIRM))) {
        return false;
    }
    *value = (*value + (back ? count - 1 : 1)) % count;
    ui->used = true;
    return true;
}

bool ui_field(Ui *ui, WidgetId id, Area area, Field *field) {
    declare(ui, (Widget){.id = id, .kind = WIDGET_FIELD, .area = area, .field = field}, "");
    if (ui->input->typed[0] != '\0') {
        field_insert(field, ui->input->typed);
        ui->focus = id;
    }
    const Actions pressed = ui->unused;
    const Actions moves = ui->focus == id ? ACTION_LEFT | ACTION_RIGHT | ACTION_HOME | ACTION_END : 0;
    if (use(ui, moves | ACTION_ERASE | ACTION_DELETE | ACTION_PASTE)) {
        field_edit(field, pressed);
    }
    /* The space bar confirms elsewhere, but here it only types. */
    return ui->focus == id && use(ui, ACTION_CONFIRM) && (pressed & ACTION_FLAP) == 0;
}

const Widget *ui_find_field(const Ui *ui) {
    for (size_t i = 0; i < ui->count; i++) {
        if (ui->widgets[i].kind == WIDGET_FIELD) {
            return &ui->widgets[i];
        }
    }
    return NULL;
}

/* The nearest widget that way, favouring those in line; or the same one if there is none. */
static size_t neighbour(const Ui *ui, size_t from, Point way) {
    const Area start = ui->widgets[from].area;
    size_t best = from;
    float least = INFINITY;
    for (size_t i = 0; i < ui->count; i++) {
        const Area area = ui->widgets[i].area;
        const Point apart = {area_centre(area).x - area_centre(start).x, area_centre(area).y - area_centre(start).y};
        const Point touching = {(area.width + start.width) / 2, (area.height + start.height) / 2};
        const float ahead = apart.x * way.x + apart.y * way.y - fabsf(touching.x * way.x + touching.y * way.y);
        const float aside = fabsf(apart.x * way.y + apart.y * way.x);
        const float clear = fmaxf(0, aside - fabsf(touching.x * way.y + touching.y * way.x));
        const float cost = ahead + 4 * clear + aside / 100;
        if (ahead >= 0 && cost < least) {
            least = cost;
            best = i;
        }
    }
    return best;
}

/* A choice keeps left and right for itself, so up and down walk along a row that holds one before they leave it. */
static size_t step(const Ui *ui, size_t from, Point way) {
    const size_t beside = way.y > 0 ? from + 1 : from - 1;
    const Widget *widget = &ui->widgets[from];
    const bool along = way.y != 0 && widget->kind == WIDGET_CHOICE && beside < ui->count &&
                       ui->widgets[beside].area.y == widget->area.y;
    return along ? beside : neighbour(ui, from, way);
}

void ui_end(Ui *ui) {
    if (ui->count == 0) {
        return;
    }
    size_t at = 0;
    for (size_t i = 0; i < ui->count; i++) {
        at = ui->widgets[i].id == ui->focus ? i : at;
    }
    const size_t before = at;
    for (size_t i = 0; i < COUNT_OF(DIRECTIONS); i++) {
        at = use(ui, DIRECTIONS[i].action) ? step(ui, at, DIRECTIONS[i].way) : at;
    }
    at += use(ui, ACTION_NEXT) ? 1 : 0;
    at += use(ui, ACTION_PREVIOUS) ? ui->count - 1 : 0;
    ui->moved = ui->moved || at % ui->count != before;
    ui->focus = ui->widgets[at % ui->count].id;
}
