#include "client/race_view/hud/name_tags.h"

#include <math.h>

#include "client/gfx/bird_art.h"
#include "client/race_view/scene/badges.h"

#define TAG_EAGERNESS 6.0

enum {
    TAG_WIDTH = 128,
    TAG_HEIGHT = 26,
    TAG_GAP = 3,
    TAG_PADDING = 8,
    WHOLE_NAME = 1000, /* wider than any */
    /* In the view, from a bird's centre. */
    BEAK = 30,
    CLEAR_OF_BIRD = 46, /* and of its "you" */
    AHEAD = 90,         /* a rival counts as ahead from here, until it is back at the beak */
};

typedef struct {
    uint32_t seat; /* NO_SEAT once it has its tag */
    Point at;
} Named;

static uint32_t most_tags(const RaceScene *scene) {
    return scene->sight.layout.compact ? MAX_NAME_TAGS / 2 : MAX_NAME_TAGS;
}

static bool can_be_named(const RaceScene *scene, const BirdFrame *bird, Point at) {
    const Area whole = scene->sight.layout.whole;
    return bird->run.end == END_NONE && bird->pose.arc != ARC_FALL && at.x >= whole.x && at.x <= area_right(whole);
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

/* Tags keep their order from frame to frame, and a newcomer goes last. */
static void match_tags(NameTags *shown, const RaceScene *scene) {
    Named named[MAX_NAME_TAGS];
    const uint32_t count = choose_named(scene, named);
    uint32_t kept = 0;
    for (uint32_t tag = 0; tag < shown->count; tag++) {
        for (uint32_t i = 0; i < count; i++) {
            if (named[i].seat == shown->items[tag].seat) {
                shown->items[kept] = shown->items[tag];
                shown->items[kept++].bird = named[i].at;
                named[i].seat = NO_SEAT;
                break;
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (named[i].seat != NO_SEAT) {
            shown->items[kept++] = (NameTag){.seat = named[i].seat, .bird = named[i].at, .eased_y = named[i].at.y};
        }
    }
    shown->count = kept;
}

static float from_view(const RaceScene *scene, float length) {
    return length * scene->view.scale / scene->sight.layout.scale;
}

/* Behind the followed bird, where there is room. Otherwise it is under the whole flock, and reaches to that bird's
 * beak. */
static Area hanging_place(const RaceScene *scene, const NameTag *tag, Point followed, float lowest) {
    const float edge = scene->sight.layout.safe.x + TAG_GAP;
    const float clear = from_view(scene, CLEAR_OF_BIRD);
    const bool behind = followed.x - clear - edge >= TAG_WIDTH && tag->seat != scene->followed_seat;
    const float limit = followed.x + (behind ? -clear : from_view(scene, BEAK));
    const float width = fminf(fmaxf(limit - edge, TAG_WIDTH / 2.0F), TAG_WIDTH);
    const float y = fmaxf(tag->eased_y, behind ? tag->bird.y - clear / 3 : lowest);
    return (Area){fminf(fmaxf(tag->bird.x - width / 2, edge), limit - width), y + clear, width, TAG_HEIGHT};
}

/* On the grass, or as near to it as the standings allow. */
static Area ground_place(const RaceScene *scene, const NameTag *tag, Point followed) {
    const float ground = race_on_screen(scene, (Point){0, WORLD_GROUND_Y}).y;
    const float x = fminf(tag->bird.x - TAG_WIDTH / 2.0F, area_right(scene->sight.layout.safe) - TAG_WIDTH);
    return (Area){fmaxf(x, followed.x + from_view(scene, CLEAR_OF_BIRD)),
                  fminf(ground + 2, scene->places.standings.first.y - TAG_HEIGHT - TAG_GAP), TAG_WIDTH, TAG_HEIGHT};
}

static bool overlap(Area a, Area b) {
    return a.x < area_right(b) && b.x < area_right(a) && a.y < area_bottom(b) && b.y < area_bottom(a);
}

/* The highest hanging tag keeps its place and the rest give way downward. On the ground they give way to the right. */
static void part_tags(NameTag *tags, uint32_t count) {
    NameTag *order[MAX_NAME_TAGS];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && (tags[i].area.y < order[at - 1]->area.y ||
                          (tags[i].area.y == order[at - 1]->area.y && tags[i].area.x < order[at - 1]->area.x));
             at--) {
            order[at] = order[at - 1];
        }
        order[at] = &tags[i];
    }
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t turn = 0; turn < i * i; turn++) { /* a move may put it on one that it was clear of */
            const Area other = order[turn % i]->area;
            Area *area = &order[i]->area;
            if (overlap(*area, other) && order[i]->ahead) {
                area->x = area_right(other) + TAG_GAP;
            } else if (overlap(*area, other)) {
                area->y = area_bottom(other) + TAG_GAP;
            }
        }
    }
}

void name_tags_update(NameTags *shown, const RaceScene *scene, double seconds) {
    if (scene->followed == NULL) {
        shown->count = 0;
        return;
    }
    match_tags(shown, scene);
    const Point followed = race_on_screen(scene, race_bird_point(scene, scene->followed));
    const float ease = (float)(1 - exp(-TAG_EAGERNESS * seconds));
    float lowest = followed.y;
    for (NameTag *tag = shown->items; tag < shown->items + shown->count; tag++) {
        tag->eased_y += (tag->bird.y - tag->eased_y) * ease;
        tag->ahead = tag->bird.x > followed.x + from_view(scene, tag->ahead ? BEAK : AHEAD);
        lowest = tag->ahead ? lowest : fmaxf(lowest, tag->bird.y);
    }
    for (NameTag *tag = shown->items; tag < shown->items + shown->count; tag++) {
        tag->area = tag->ahead ? ground_place(scene, tag, followed) : hanging_place(scene, tag, followed, lowest);
    }
    part_tags(shown->items, shown->count);
}

static Colour plumage_of(const RaceScene *scene, uint32_t seat) {
    return seat >= FIRST_GHOST_SEAT
               ? COLOUR_WHITE
               : bird_art_palette(scene->sight.seats[seat].avatar.look.colour)->shades[1] << 8U | 0xFFU;
}

/* Dots that lead from a hanging tag to its bird. */
static void draw_leader(const RaceScene *scene, Canvas *canvas, const NameTag *tag) {
    const Area area = tag->area;
    const Point from = {fminf(fmaxf(tag->bird.x, area.x + TAG_HEIGHT), area_right(area) - TAG_HEIGHT), area.y};
    const Point way = {tag->bird.x - from.x, tag->bird.y - from.y};
    const float length = fminf(hypotf(way.x, way.y), canvas->layout.whole.height);
    const Sprite dot = {.layers = {ART_DISC}, .width = 6, .height = 6};
    for (int along = 4; (float)along < length - from_view(scene, BEAK); along += 9) {
        const float share = (float)along / length;
        sprite_draw(canvas, &dot, (Point){from.x + way.x * share, from.y + way.y * share},
                    plumage_of(scene, tag->seat));
    }
}

/* A ghost has a name and no seat, so it borrows an empty one. */
static SeatInfo named_by(const RaceScene *scene, uint32_t seat) {
    if (seat < FIRST_GHOST_SEAT) {
        return scene->sight.seats[seat];
    }
    SeatInfo ghost = {0};
    text_copy(ghost.avatar.name, sizeof ghost.avatar.name,
              race_ghost_name(&scene->sight.frame->ghosts[seat - FIRST_GHOST_SEAT]));
    return ghost;
}

static void draw_tag(const RaceScene *scene, Canvas *canvas, const NameTag *tag, bool alarmed) {
    const SeatInfo who = named_by(scene, tag->seat);
    const bool light = alarmed || tag->seat == scene->followed_seat;
    const Colour calm = light ? COLOUR_PAPER : COLOUR_INK;
    const Badge badge = {&who, false, light ? COLOUR_INK : COLOUR_WHITE, tag->area.width - 2 * TAG_PADDING, true};
    Area pill = tag->area;
    pill.width = race_badge_width(canvas, badge) + 2 * TAG_PADDING;
    pill.x = fminf(fmaxf(tag->bird.x - pill.width / 2, pill.x), area_right(tag->area) - pill.width);
    sprite_draw_rounded(canvas, pill, 12, plumage_of(scene, tag->seat));
    sprite_draw_rounded(canvas, area_grown(pill, -3), 9, alarmed ? RACE_ALARM : calm);
    race_badge_draw(canvas, badge, (Point){pill.x + TAG_PADDING, area_centre(pill).y});
}

void name_tags_draw(const NameTags *shown, const RaceScene *scene, const CloseCalls *calls, Canvas *canvas) {
    for (const NameTag *tag = shown->items; tag < shown->items + shown->count; tag++) {
        if (!tag->ahead) {
            draw_leader(scene, canvas, tag);
        }
    }
    for (const NameTag *tag = shown->items; tag < shown->items + shown->count; tag++) {
        draw_tag(scene, canvas, tag, close_calls_showing(calls, scene, tag->seat));
    }
}

void name_tags_prewarm(const RaceScene *scene, Canvas *canvas) {
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const SeatInfo *who = &scene->sight.seats[seat];
        if (who->status != SEAT_EMPTY) {
            race_badge_draw(canvas, (Badge){who, false, COLOUR_WHITE, WHOLE_NAME, false}, (Point){0, 0});
            race_badge_draw(canvas, (Badge){who, true, COLOUR_WHITE, WHOLE_NAME, false}, (Point){0, 0});
        }
    }
    for (uint32_t i = 0; i < scene->sight.frame->ghost_count; i++) {
        race_ghost_badge_draw(canvas, &scene->sight.frame->ghosts[i], (Point){0, 0}, WHOLE_NAME);
    }
    const NameTag tag = {.area = {0, 0, TAG_WIDTH, TAG_HEIGHT}, .bird = {0, -TAG_WIDTH}};
    draw_leader(scene, canvas, &tag);
    draw_tag(scene, canvas, &tag, false);
}
