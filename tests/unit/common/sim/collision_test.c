#include <math.h>

#include "common/sim/collision.h"
#include "tests/unit/common/sim/fixtures.h"

typedef struct {
    double x;
    double y;
} Point;

/* Where a point lies once the world is turned and squeezed to make the bird a unit circle at the origin. */
static Point in_birds_frame(const Bird *bird, const Rules *rules, Length x, Length y) {
    const double angle = bird->tilt * M_PI / 180;
    const double dx = (double)x - bird->x;
    const double dy = (double)y - bird->y;
    return (Point){(dx * cos(angle) + dy * sin(angle)) / (rules->bird_width / 2.0),
                   (dy * cos(angle) - dx * sin(angle)) / (rules->bird_height / 2.0)};
}

static double distance_to_side(Point from, Point to) {
    const Point side = {to.x - from.x, to.y - from.y};
    const double along = -(from.x * side.x + from.y * side.y) / (side.x * side.x + side.y * side.y);
    const double part = fmin(fmax(along, 0), 1);
    return hypot(from.x + part * side.x, from.y + part * side.y);
}

/* The reference, by another method: in that frame the box is a parallelogram, which hits if it is nearer than 1. */
static double distance_to_box(const Bird *bird, const Rules *rules, Box box) {
    if (bird->x >= box.left && bird->x <= box.right && bird->y >= box.bottom && bird->y <= box.top) {
        return 0;
    }
    const Point corners[] = {
        in_birds_frame(bird, rules, box.left, box.bottom), in_birds_frame(bird, rules, box.right, box.bottom),
        in_birds_frame(bird, rules, box.right, box.top), in_birds_frame(bird, rules, box.left, box.top)};
    double nearest = INFINITY;
    for (size_t i = 0; i < 4; i++) {
        nearest = fmin(nearest, distance_to_side(corners[i], corners[(i + 1) % 4]));
    }
    return nearest;
}

/* Slivers, blocks, and boxes with sides at no end, all about the bird. */
static Box box_near(const Bird *bird, Random *random) {
    const Length sizes[] = {1, WORLD_UNIT / 10, WORLD_UNIT, BOX_FAR / 2};
    const Length x = bird->x + random_between(random, -WORLD_UNIT / 2, WORLD_UNIT / 2);
    const Length y = bird->y + random_between(random, -WORLD_UNIT / 2, WORLD_UNIT / 2);
    const Length far_x = x + sizes[random_between(random, 0, 3)] * (x < bird->x ? -1 : 1);
    const Length height = sizes[random_between(random, 0, 3)];
    const Length far_y = y + (random_between(random, 0, 1) == 0 ? -height : height);
    const bool spans = random_between(random, 0, 3) == 0;
    return (Box){spans ? -BOX_FAR : min_i32(x, far_x), spans ? BOX_FAR : max_i32(x, far_x), min_i32(y, far_y),
                 max_i32(y, far_y)};
}

TEST(the_hit_shape_agrees_with_a_floating_point_ellipse_at_every_tilt) {
    Random random = {1};
    for (RulesId id = 0; id < RULES_COUNT; id++) {
        const Rules *rules = rules_latest(id);
        for (Degrees tilt = -90; tilt <= 90; tilt++) {
            Bird bird = bird_at(rules, random_between(&random, 0, 1800 * WORLD_UNIT), WORLD_UNIT);
            bird.tilt = tilt;
            int32_t hits = 0;
            for (int32_t i = 0; i < 2000; i++) {
                const Box box = box_near(&bird, &random);
                const double distance = distance_to_box(&bird, rules, box);
                const bool hit = collision_with_box(&bird, rules, box);
                if (hit != (distance < 1)) {
                    assert_between(distance, 0.9995, 1.0005);
                }
                hits += hit;
            }
            assert_between(hits, 500, 1500);
        }
    }
}

TEST(the_corners_of_the_birds_box_are_not_part_of_it) {
    const Rules *rules = rules_latest(RULES_CLASSIC);
    const Bird bird = bird_at(rules, 0, 0);
    const Box corner = {rules->bird_width * 2 / 5, BOX_FAR, rules->bird_height * 2 / 5, BOX_FAR};
    assert_false(collision_with_box(&bird, rules, corner));
}

TEST(a_raised_nose_reaches_what_a_lowered_one_misses) {
    const Rules *rules = rules_latest(RULES_CLASSIC);
    const Box ahead_and_above = {WORLD_UNIT * 30 / 100, BOX_FAR, WORLD_UNIT * 17 / 100, BOX_FAR};
    Bird bird = bird_at(rules, 0, 0);
    bird.tilt = 30;
    assert_true(collision_with_box(&bird, rules, ahead_and_above));
    bird.tilt = -30;
    assert_false(collision_with_box(&bird, rules, ahead_and_above));
}

RUN_TESTS(CASE(the_hit_shape_agrees_with_a_floating_point_ellipse_at_every_tilt),
          CASE(the_corners_of_the_birds_box_are_not_part_of_it), CASE(a_raised_nose_reaches_what_a_lowered_one_misses))
