#include "common/sim/collision.h"

enum {
    ONE = 16384, /* the scale of sines and cosines */
};

/* By whole degrees, from 0 to 90. */
static const int16_t SINES[91] = {
    0,     286,   572,   857,   1143,  1428,  1713,  1997,  2280,  2563,  2845,  3126,  3406,  3686,  3964,  4240,
    4516,  4790,  5063,  5334,  5604,  5872,  6138,  6402,  6664,  6924,  7182,  7438,  7692,  7943,  8192,  8438,
    8682,  8923,  9162,  9397,  9630,  9860,  10087, 10311, 10531, 10749, 10963, 11174, 11381, 11585, 11786, 11982,
    12176, 12365, 12551, 12733, 12911, 13085, 13255, 13421, 13583, 13741, 13894, 14044, 14189, 14330, 14466, 14598,
    14726, 14849, 14968, 15082, 15191, 15296, 15396, 15491, 15582, 15668, 15749, 15826, 15897, 15964, 16026, 16083,
    16135, 16182, 16225, 16262, 16294, 16322, 16344, 16362, 16374, 16382, 16384};

/* An ellipse about the origin. */
typedef struct {
    int64_t a; /* half its length, along the bird */
    int64_t b; /* half its height */
    int64_t sine;
    int64_t cosine;
} Ellipse;

static bool contains(const Ellipse *e, int64_t x, int64_t y) {
    const int64_t along = (x * e->cosine + y * e->sine) / ONE * e->b;
    const int64_t across = (y * e->cosine - x * e->sine) / ONE * e->a;
    return along * along + across * across < e->a * e->a * e->b * e->b;
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    const int64_t raised = value < low ? low : value;
    return raised > high ? high : raised;
}

Length collision_reach(const Rules *rules) {
    return rules->bird_width / 2;
}

bool collision_with_box(const Bird *bird, const Rules *rules, Box box) {
    const Length reach = collision_reach(rules);
    const int64_t left = (int64_t)box.left - bird->x;
    const int64_t right = (int64_t)box.right - bird->x;
    const int64_t bottom = (int64_t)box.bottom - bird->y;
    const int64_t top = (int64_t)box.top - bird->y;
    if (left >= reach || right <= -reach || bottom >= reach || top <= -reach) {
        return false;
    }
    const Degrees tilt = abs_i32(bird->tilt);
    const Ellipse e = {.a = reach,
                       .b = rules->bird_height / 2,
                       .sine = bird->tilt < 0 ? -SINES[tilt] : SINES[tilt],
                       .cosine = SINES[90 - tilt]};

    /* Along a level line the ellipse is deepest at x = y * lean / height, and along an upright one at
     * y = x * lean / width. The box's deepest point is on one of the two sides that face the centre, as near to
     * that spot as the side allows. */
    const int64_t aa = e.a * e.a / ONE;
    const int64_t bb = e.b * e.b / ONE;
    const int64_t lean = (aa - bb) * e.sine * e.cosine;
    const int64_t width = aa * e.cosine * e.cosine + bb * e.sine * e.sine;
    const int64_t height = aa * e.sine * e.sine + bb * e.cosine * e.cosine;
    const int64_t near_x = clamp(0, left, right);
    const int64_t near_y = clamp(0, bottom, top);
    return contains(&e, clamp(near_y * lean / height, left, right), near_y) ||
           contains(&e, near_x, clamp(near_x * lean / width, bottom, top));
}
