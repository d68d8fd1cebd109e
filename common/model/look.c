#include "common/model/look.h"

Look look_default(uint64_t player) {
    return (Look){.colour = (uint8_t)(player % BIRD_COLOURS)};
}

const char *look_hat_name(uint32_t hat) {
    static const char *const NAMES[BIRD_HATS] = {"No hat",   "Cap",    "Top hat", "Party hat", "Viking",
                                                 "Bobble",   "Wizard", "Daisy",   "Aviator",   "Chef",
                                                 "Explorer", "Pirate", "Halo",    "Laurel"};
    return NAMES[hat % BIRD_HATS];
}

const char *look_trail_name(uint32_t trail) {
    static const char *const NAMES[BIRD_TRAILS] = {"No trail", "Sparks",  "Leaves",  "Stars",
                                                   "Hearts",   "Bubbles", "Rainbows"};
    return NAMES[trail % BIRD_TRAILS];
}
