#include "client/race_view/hud/name_tags.h"

#include "client/race_view/scene/badges.h"

#include <math.h>

#define TAG_EAGERNESS 4.0

enum {
    TAG_WIDTH = 190,
    WHOLE_NAME = 1000, /* wider than any */
    TAG_HEIGHT = 28,
    TAG_PITCH = 32,
    TAG_LEAD = 72,     /* from a tag to the hindmost of the birds near its own */
    TAG_TOP = 196,     /* in the view: clear of the feed and the counters */
    FLOCK_REACH = 300, /* birds and tags further apart than this have nothing to do with each other */
    SWAP_SLACK = 50,   /* how far two birds must be out of order before their tags change places */
};

typedef struct {
    uint32_t seat; /* NO_SEAT once it has its tag */
    Point at;
} Named;

static uint32_t most_tags(const RaceScene *scene) {
    return scene->sight.layout.compact ? MAX_NAME_TAGS / 2 : MAX_NAME_TAGS;
}

/* Upright, a tag behind the followed bird would have to lie on top of it. */
static bool can_be_named(const RaceScene *scene, const BirdFrame *bird, Point at) {
    const Layout *layout = &scene->sight.layout;
    const float leftmost = layout->safe.x + (float)(layout->upright ? TAG_WIDTH + TAG_LEAD : 0);
    return bird->run.end == END_NONE && bird->pose.arc != ARC_FALL && at.x >= leftmost &&
           at.x <= area_right(layout->safe);
}

static uint32_t name_ghosts(const RaceScene *scene, Named named[MAX_NAME_TAGS]) {
    const RaceFrame *frame = scene->sight.frame;
    const uint32_t room = most_tags(scene) - (scene->followed == frame->own ? 0U : 1U);
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->ghost_count && count < room; i++) {
        const Point at = race_on_screen(scene, race_ghost_point(scene, i));
        if (can_be_named(scene, &frame->ghosts[i].bird, at)) {
            named[count++] = (Named){FIRST_GHOST_SEAT + i, at};
        }
    }
    return count;
}

/* Ghosts and the watched bird first, then the leading rival, then people before bots, by place. */
static uint32_t choose_named(const RaceScene *scene, Named named[MAX_NAME_TAGS]) {
    const RaceFrame *frame = scene->sight.frame;
    const int rounds = scene->sight.rival_opacity > 0 ? 4 : 1;
    uint32_t count = name_ghosts(scene, named);
    for (int round = 0; round < rounds; round++) {
        bool leading = true;
        for (uint32_t i = 0; i < frame->bird_count && count < most_tags(scene); i++) {
            const BirdFrame *bird = &frame->birds[i];
            const Point at = race_on_screen(scene, race_bird_point(scene, bird));
            if (bird->own || !can_be_named(scene, bird, at)) {
                continue;
            }
            const int unled = scene->sight.seats[bird->seat].bot ? 3 : 2;
            const int unwatched = leading ? 1 : unled;
            if (round == (bird == scene->followed ? 0 : unwatched)) {
                named[count++] = (Named){bird->seat, at};
            }
            leading = false;
        }
    }
    return count;
}

/* Tags keep their order from frame to frame, and a newcomer goes at the foot. */
static void match_tags(NameTags *shown, const RaceScene *scene) {
    Named named[MAX_NAME_TAGS];
    const uint32_t count = choose_named(scene, named);
    uint32_t kept = 0;
    for (uint32_t tag = 0; tag < shown->count; tag++) {
        for (uint32_t i = 0; i < count; i++) {
            if (named[i].seat == shown->items[tag].seat) {
                NameTag *moved = &shown->items[kept++];
                const Point at = named[i].at;
                *moved = shown->items[tag];
                moved->at.x += at.x - moved->bird.x;
                moved->bird = at;
                named[i].seat = NO_SEAT;
                break;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (named[i].seat != NO_SEAT) {
            const Point at = named[i].at;
            shown->items[kept++] = (NameTag){named[i].seat, {at.x - TAG_LEAD, at.y}, at, at.y};
        }
    }
    shown->count = kept;
}

static bool in_one_stack(const NameTag *a, const NameTag *b) {
    return fabsf(a->at.x - b->at.x) < FLOCK_REACH;
}

/* Neighbours share the way out of an overlap. The last pass, downward only, leaves none. */
static void part_tags(const RaceScene *scene, NameTag *tags, uint32_t count) {
    enum {
        PASSES = 8
    };
    const float top = race_on_screen(scene, (Point){0, TAG_TOP}).y;
    const float ground = race_on_screen(scene, (Point){0, WORLD_GROUND_Y}).y;
    for (int pass = 1; pass <= PASSES; pass++) {
        for (uint32_t low = 0; low < count; low++) {
            tags[low].at.y = fminf(fmaxf(tags[low].at.y, top), ground - (float)((count - low) * TAG_PITCH));
            for (uint32_t high = 0; high < low; high++) {
                const float overlap =
                    in_one_stack(&tags[high], &tags[low]) ? fmaxf(tags[high].at.y + TAG_PITCH - tags[low].at.y, 0) : 0;
                const float raised = pass == PASSES ? 0 : overlap / 2;
                tags[high].at.y -= raised;
                tags[low].at.y += overlap - raised;
            }
        }
    }
}

void name_tags_update(NameTags *shown, const RaceScene *scene, double seconds) {
    match_tags(shown, scene);
    NameTag *tags = shown->items;
    const float ease = (float)(1 - exp(-TAG_EAGERNESS * seconds));
    for (uint32_t i = 0; i < shown->count; i++) {
        float hindmost = tags[i].bird.x;
        for (uint32_t other = 0; other < shown->count; other++) {
            hindmost =
                tags[other].bird.x > tags[i].bird.x - FLOCK_REACH ? fminf(hindmost, tags[other].bird.x) : hindmost;
        }
        tags[i].at.x += (hindmost - TAG_LEAD - tags[i].at.x) * ease;
        tags[i].at.x = fmaxf(tags[i].at.x, scene->sight.layout.safe.x + TAG_WIDTH);
        tags[i].wanted_y += (tags[i].bird.y - tags[i].wanted_y) * ease;
        tags[i].at.y = tags[i].wanted_y;
    }
    for (uint32_t i = 1; i < shown->count; i++) {
        if (tags[i - 1].wanted_y > tags[i].wanted_y + SWAP_SLACK) {
            const NameTag upper = tags[i - 1];
            tags[i - 1] = tags[i];
            tags[i] = upper;
        }
    }
    part_tags(scene, tags, shown->count);
}

static void draw_tag(const RaceScene *scene, Canvas *canvas, const NameTag *tag) {
    const bool watched = tag->seat == scene->followed_seat;
    const GhostFrame *ghost =
        tag->seat >= FIRST_GHOST_SEAT ? &scene->sight.frame->ghosts[tag->seat - FIRST_GHOST_SEAT] : NULL;
    const Badge badge = {&scene->sight.seats[ghost == NULL ? tag->seat : 0], false, watched ? COLOUR_INK : COLOUR_WHITE,
                         TAG_WIDTH - 16};
    const float width = 16 + (ghost == NULL ? race_badge_width(canvas, badge)
                                            : fminf(race_ghost_badge_width(canvas, ghost), badge.max_width));
    const Point way = {tag->bird.x - tag->at.x, tag->bird.y - tag->at.y};
    const float length = fminf(hypotf(way.x, way.y), canvas->layout.whole.width);
    const Sprite dot = {.layers = {ART_DISC}, .width = 5, .height = 5};
    for (int along = 6; (float)along < length - 44; along += 10) {
        const float share = (float)along / length;
        sprite_draw(canvas, &dot, (Point){tag->at.x + way.x * share, tag->at.y + way.y * share}, 0xFFFFFFC0U);
    }
    sprite_draw_rounded(canvas, (Area){tag->at.x - width, tag->at.y - TAG_HEIGHT / 2.0F, width, TAG_HEIGHT}, 14,
                        watched ? COLOUR_PAPER : 0x33284A98U);
    const Point left = {tag->at.x - width + 4, tag->at.y};
    if (ghost == NULL) {
        race_badge_draw(canvas, badge, left);
    } else {
        race_ghost_badge_draw(canvas, ghost, left, badge.max_width);
    }
}

void name_tags_draw(const NameTags *shown, const RaceScene *scene, Canvas *canvas) {
    for (uint32_t i = 0; i < shown->count; i++) {
        draw_tag(scene, canvas, &shown->items[i]);
    }
}

void name_tags_prewarm(const RaceScene *scene, Canvas *canvas) {
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const SeatInfo *who = &scene->sight.seats[seat];
        if (who->status != SEAT_EMPTY) {
            race_badge_draw(canvas, (Badge){who, false, COLOUR_WHITE, WHOLE_NAME}, (Point){0, 0});
            race_badge_draw(canvas, (Badge){who, true, COLOUR_WHITE, WHOLE_NAME}, (Point){0, 0});
        }
    }
    for (uint32_t i = 0; i < scene->sight.frame->ghost_count; i++) {
        race_ghost_badge_draw(canvas, &scene->sight.frame->ghosts[i], (Point){0, 0}, WHOLE_NAME);
    }
    draw_tag(scene, canvas, &(NameTag){.bird = {TAG_LEAD, 0}});
}
