#include "client/screens/room/playlist_editor.h"

#include <string.h>

#include "client/screens/controls.h"
#include "common/model/party.h"

/* In each row. */
enum {
    ID_MODE,
    ID_RULES,
    ID_REMOVE,
    ROW_IDS,
};

enum {
    ROW_WIDTH = 370,
    NUMBER_WIDTH = 22,
};

void playlist_extend(RoomSettings *settings) {
    RaceKind kind = {settings->mode, settings->rules};
    if (settings->playlist_length > 0) {
        kind = settings->playlist[settings->playlist_length - 1];
        do {
            kind.mode = (ModeId)((kind.mode + 1) % MODE_COUNT);
        } while (!party_mode_suits(kind.mode));
    }
    settings->playlist[settings->playlist_length++] = kind;
}

static Area row_area(const Layout *layout, Area area, uint32_t index) {
    return grid_cell(grid_fit(area, ROW_WIDTH, CONTROL_SIZE, layout->gap), index);
}

void playlist_editor_update(const ScreenContext *context, WidgetId id, Area area, Area add, RoomSettings *settings) {
    const uint32_t length = settings->playlist_length;
    for (uint32_t i = 0; i < length; i++) {
        const WidgetId row_id = id + i * ROW_IDS;
        Area row = row_area(context->layout, area, i);
        area_cut(&row, SIDE_LEFT, NUMBER_WIDTH, 0);
        const Area remove = area_cut(&row, SIDE_RIGHT, CONTROL_SIZE, 4);
        RoomSettings entry = {.mode = settings->playlist[i].mode, .rules = settings->playlist[i].rules};
        control_settings(context, row_id + ID_MODE, row, &entry);
        settings->playlist[i] = (RaceKind){entry.mode, entry.rules};
        if (length > 1 &&
            ui_icon_button(context->ui, row_id + ID_REMOVE, WIDGET_CHIP, remove, ART_ICON_CROSS, "Remove")) {
            memmove(settings->playlist + i, settings->playlist + i + 1,
                    (--settings->playlist_length - i) * sizeof(RaceKind));
        }
    }
    if (length < MAX_PLAYLIST &&
        ui_button(context->ui, id + MAX_PLAYLIST * ROW_IDS, WIDGET_BUTTON, add, "Add a race")) {
        playlist_extend(settings);
    }
}

void playlist_editor_draw(const ScreenContext *context, Area area, const RoomSettings *settings) {
    for (uint32_t i = 0; i < settings->playlist_length; i++) {
        const Area row = row_area(context->layout, area, i);
        label_format(context->canvas, (Point){row.x + 2, area_centre(row).y},
                     (LabelStyle){.size = 21, .colour = COLOUR_INK}, "%u", (unsigned)i + 1);
    }
}
