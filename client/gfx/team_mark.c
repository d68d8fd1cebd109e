#include "client/gfx/team_mark.h"

#include "client/gfx/label.h"
#include "client/gfx/sprite.h"
#include "common/model/party.h"

void team_mark_draw(Canvas *canvas, uint32_t team, Point centre) {
    static const Colour COLOURS[MAX_TEAMS] = {0xC93646FFU, 0x2A6CC4FFU, 0x27893FFFU, 0x8A3FC2FFU};
    if (team == 0) {
        return;
    }
    const Area area = area_grown((Area){centre.x, centre.y, 0, 0}, TEAM_MARK_SIZE / 2.0F);
    sprite_draw_rounded(canvas, area, 7, COLOUR_WHITE);
    sprite_draw_rounded(canvas, area_grown(area, -1), 6, COLOURS[team - 1]);
    label_format(canvas, centre, (LabelStyle){.size = 16, .colour = COLOUR_WHITE, .align = ALIGN_CENTRE}, "%.1s",
                 party_team_name(team));
}
