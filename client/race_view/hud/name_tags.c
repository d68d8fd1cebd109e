/* Who is who in a race: "you" over the player's bird, emotes, and a few name tags that trail the flock in a stack. */
#include "client/race_view/race_parts.h"

#include <math.h>

#define OWN_GHOST "Your ghost"
#define ICON_SCALE 0.3F
#define EMOTE_SCALE 0.8F
#define TAG_EAGERNESS 4.0

enum {
    ROBOT_WIDTH = 24,
    TAG_WIDTH = 190,
    TAG_HEIGHT = 28,
    TAG_PITCH = 32,
    TAG_LEAD = 72,     /* from a tag to the hindmost of the birds near its own */
    TAG_TOP = 196,     /* clear of the feed and the counters */
    FLOCK_REACH = 300, /* birds and tags further apart than this have nothing to do with each other */
    SWAP_SLACK = 50,   /* how far two birds must be out of order before their tags change places */
    MAX_EMOTES_SHOWN = 8,
};

static float name_start(Badge badge) {
    return (float)(RACE_ICON_WIDTH + (badge.seat->bot ? ROBOT_WIDTH : 0));
}

float race_badge_width(Canvas *canvas, Badge badge) {
    return fminf(name_start(badge) + label_width(canvas, badge.seat->avatar.name, RACE_TEXT_SIZE), badge.max_width);
}

void race_badge_draw(Canvas *canvas, Badge badge, Point left) {
    BirdFigure figure = bird_art_figure(badge.seat->avatar.look, ICON_SCALE);
    figure.dead = badge.fallen;
    figure.tilt = badge.fallen ? 180 : 0;
    const Sprite icon = bird_art_sprite(&figure);
    sprite_draw(canvas, &icon, (Point){left.x + 16, left.y + 1}, COLOUR_WHITE);
    if (badge.seat->bot) {
        const Sprite robot = {.layers = {ART_ICON_ROBOT}, .width = ROBOT_WIDTH - 2, .height = ROBOT_WIDTH - 2};
        sprite_draw(canvas, &robot, (Point){left.x + RACE_ICON_WIDTH + 10, left.y}, COLOUR_WHITE);
    }
    const LabelStyle style = {
        .size = RACE_TEXT_SIZE, .colour = badge.colour, .max_width = badge.max_width - name_start(badge)};
    label_draw(canvas, (Point){left.x + name_start(badge), left.y}, style, badge.seat->avatar.name);
}

static float ghost_badge_width(Canvas *canvas, const GhostFrame *ghost) {
    return RACE_ICON_WIDTH + label_width(canvas, ghost->bird.own ? OWN_GHOST : ghost->name, RACE_TEXT_SIZE);
}

void race_ghost_badge_draw(Canvas *canvas, const GhostFrame *ghost, Point left, float max_width) {
    const bool own = ghost->bird.own;
    const LabelStyle style = {
        .size = RACE_TEXT_SIZE, .colour = own ? COLOUR_GOLD : COLOUR_WHITE, .max_width = max_width - RACE_ICON_WIDTH};
    sprite_draw_art(canvas, own ? ART_STAR : ART_GHOST_ICON, (Point){left.x + 17, left.y}, own ? 0.6F : 0.85F);
    label_draw(canvas, (Point){left.x + RACE_ICON_WIDTH, left.y}, style, own ? OWN_GHOST : ghost->name);
}

typedef struct {
    uint32_t seat; /* NO_SEAT once it has its tag */
    Point at;
} Named;

static bool can_be_named(const BirdFrame *bird, Point at) {
    return bird->end == END_NONE && bird->pose.arc != ARC_FALL && at.x >= 0 && at.x <= STAGE_WIDTH;
}

static uint32_t name_ghosts(const RaceView *view, Named named[MAX_NAME_TAGS]) {
    const RaceFrame *frame = view->sight.frame;
    const uint32_t room = MAX_NAME_TAGS - (view->followed == frame->own ? 0U : 1U);
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->ghost_count && count < room; i++) {
        const Point at = race_ghost_point(view, i);
        if (can_be_named(&frame->ghosts[i].bird, at)) {
            named[count++] = (Named){FIRST_GHOST_SEAT + i, at};
        }
    }
    return count;
}

/* Ghosts and the watched bird first, then the leading rival, then people before bots, by place. */
static uint32_t choose_named(const RaceView *view, Named named[MAX_NAME_TAGS]) {
    const RaceFrame *frame = view->sight.frame;
    const int rounds = view->sight.rival_opacity > 0 ? 4 : 1;
    uint32_t count = name_ghosts(view, named);
    for (int round = 0; round < rounds; round++) {
        bool leading = true;
        for (uint32_t i = 0; i < frame->bird_count && count < MAX_NAME_TAGS; i++) {
            const BirdFrame *bird = &frame->birds[i];
            const Point at = race_bird_point(view, bird);
            if (bird->own || !can_be_named(bird, at)) {
                continue;
            }
            const int unled = view->sight.seats[bird->seat].bot ? 3 : 2;
            const int unwatched = leading ? 1 : unled;
            if (round == (bird == view->followed ? 0 : unwatched)) {
                named[count++] = (Named){bird->seat, at};
            }
            leading = false;
        }
    }
    return count;
}

/* Tags keep their order from frame to frame, and a newcomer goes at the foot. */
static void match_tags(RaceView *view) {
    Named named[MAX_NAME_TAGS];
    const uint32_t count = choose_named(view, named);
    uint32_t kept = 0;
    for (uint32_t tag = 0; tag < view->tag_count; tag++) {
        for (uint32_t i = 0; i < count; i++) {
            if (named[i].seat == view->tags[tag].seat) {
                NameTag *moved = &view->tags[kept++];
                const Point at = named[i].at;
                *moved = view->tags[tag];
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
            view->tags[kept++] = (NameTag){named[i].seat, {at.x - TAG_LEAD, at.y}, at, at.y};
        }
    }
    view->tag_count = kept;
}

static bool in_one_stack(const NameTag *a, const NameTag *b) {
    return fabsf(a->at.x - b->at.x) < FLOCK_REACH;
}

/* Neighbours share the way out of an overlap. The last pass, downward only, leaves none. */
static void part_tags(NameTag *tags, uint32_t count) {
    enum {
        PASSES = 8
    };
    for (int pass = 1; pass <= PASSES; pass++) {
        for (uint32_t low = 0; low < count; low++) {
            tags[low].at.y = fminf(fmaxf(tags[low].at.y, TAG_TOP), (float)(WORLD_GROUND_Y - (count - low) * TAG_PITCH));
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

void race_names_update(RaceView *view, double seconds) {
    match_tags(view);
    NameTag *tags = view->tags;
    const float ease = (float)(1 - exp(-TAG_EAGERNESS * seconds));
    for (uint32_t i = 0; i < view->tag_count; i++) {
        float hindmost = tags[i].bird.x;
        for (uint32_t other = 0; other < view->tag_count; other++) {
            hindmost =
                tags[other].bird.x > tags[i].bird.x - FLOCK_REACH ? fminf(hindmost, tags[other].bird.x) : hindmost;
        }
        tags[i].at.x += (fmaxf(hindmost - TAG_LEAD, TAG_WIDTH) - tags[i].at.x) * ease;
        tags[i].wanted_y += (tags[i].bird.y - tags[i].wanted_y) * ease;
        tags[i].at.y = tags[i].wanted_y;
    }
    for (uint32_t i = 1; i < view->tag_count; i++) {
        if (tags[i - 1].wanted_y > tags[i].wanted_y + SWAP_SLACK) {
            const NameTag upper = tags[i - 1];
            tags[i - 1] = tags[i];
            tags[i] = upper;
        }
    }
    part_tags(tags, view->tag_count);
}

static void draw_tag(const RaceView *view, Canvas *canvas, const NameTag *tag) {
    const bool watched = tag->seat == view->followed_seat;
    const GhostFrame *ghost =
        tag->seat >= FIRST_GHOST_SEAT ? &view->sight.frame->ghosts[tag->seat - FIRST_GHOST_SEAT] : NULL;
    const Badge badge = {&view->sight.seats[ghost == NULL ? tag->seat : 0], false, watched ? COLOUR_INK : COLOUR_WHITE,
                         TAG_WIDTH - 16};
    const float width = 16 + (ghost == NULL ? race_badge_width(canvas, badge)
                                            : fminf(ghost_badge_width(canvas, ghost), badge.max_width));
    const Point way = {tag->bird.x - tag->at.x, tag->bird.y - tag->at.y};
    const float length = fminf(hypotf(way.x, way.y), STAGE_WIDTH);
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

static void draw_emote(Canvas *canvas, ArtId emote, Point at) {
    Sprite sprite = sprite_of(canvas, emote, EMOTE_SCALE);
    sprite.rim = 3;
    sprite_draw(canvas, &sprite, at, COLOUR_WHITE);
}

void race_names_draw_tags(const RaceView *view, Canvas *canvas) {
    for (uint32_t i = 0; i < view->tag_count; i++) {
        draw_tag(view, canvas, &view->tags[i]);
    }
}

void race_names_draw_bubbles(const RaceView *view, Canvas *canvas) {
    const RaceFrame *frame = view->sight.frame;
    uint32_t emotes = 0;
    for (uint32_t i = 0; i < frame->bird_count && emotes < MAX_EMOTES_SHOWN; i++) {
        const FeedLine *emote = &view->emotes[frame->birds[i].seat];
        if (emote->until > view->now) {
            const Point at = race_bird_point(view, &frame->birds[i]);
            draw_emote(canvas, emote->emote, (Point){at.x - 52, at.y - 62});
            emotes++;
        }
    }
    if (frame->own != NULL && frame->bird_count + frame->ghost_count > 1) {
        const Point at = race_bird_point(view, frame->own);
        sprite_draw_art(canvas, ART_YOU, (Point){at.x, at.y - 70}, 0.85F);
    }
}

void race_names_prewarm(const RaceView *view, Canvas *canvas) {
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const SeatInfo *who = &view->sight.seats[seat];
        if (who->status != SEAT_EMPTY) {
            race_badge_draw(canvas, (Badge){who, false, COLOUR_WHITE, STAGE_WIDTH}, (Point){0, 0});
            race_badge_draw(canvas, (Badge){who, true, COLOUR_WHITE, STAGE_WIDTH}, (Point){0, 0});
        }
    }
    for (uint32_t i = 0; i < view->sight.frame->ghost_count; i++) {
        race_ghost_badge_draw(canvas, &view->sight.frame->ghosts[i], (Point){0, 0}, STAGE_WIDTH);
    }
    draw_tag(view, canvas, &(NameTag){.bird = {TAG_LEAD, 0}});
    for (int emote = 0; emote < EMOTE_COUNT; emote++) {
        draw_emote(canvas, (ArtId)(ART_EMOTE_HELLO + emote), (Point){0, 0});
    }
    sprite_draw_art(canvas, ART_YOU, (Point){0, 0}, 0.85F);
}
