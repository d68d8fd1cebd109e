#include "client/race_view/scene/hud_places.h"

enum {
    MARGIN = 10,
    CORNER_WIDTH = 100,
    CHIP_WIDTH = 188,
    CHIP_HEIGHT = 38,
    CHIP_GAP = 6,
    WIDEST_STANDINGS = 1260,
};

HudPlaces hud_places(const Layout *layout) {
    const bool low = layout->compact && !layout->upright;
    const float rows = layout->upright ? 2 : 1;
    HudPlaces places = {
        .middle = area_grown(layout->safe, -MARGIN), .score_scale = low ? 0.7F : 1, .narrow = layout->upright};
    const Area foot = area_cut(&places.middle, SIDE_BOTTOM, rows * (CHIP_HEIGHT + CHIP_GAP) - CHIP_GAP, MARGIN);
    places.standings = grid_fit(area_centred(foot, WIDEST_STANDINGS, foot.height), CHIP_WIDTH, CHIP_HEIGHT, CHIP_GAP);
    places.top = (Area){places.middle.x, places.middle.y, places.middle.width, CONTROL_SIZE};
    places.corner = area_cut(&places.top, SIDE_RIGHT, CORNER_WIDTH, CHIP_GAP);
    const float drop = low ? 46 : 86;
    places.score = (Point){area_centre(places.middle).x, places.middle.y + (layout->upright ? 136 : drop)};
    places.notes = (Point){places.score.x, places.middle.y + (layout->upright ? 176.0F : 120.0F)};
    places.watching = (Point){places.notes.x, places.notes.y + 42};
    return places;
}
