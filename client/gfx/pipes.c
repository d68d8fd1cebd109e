#include "client/gfx/pipes.h"

#include <math.h>

#include "common/sim/collision.h"
#include "common/sim/random.h"

enum {
    LEAVES = 14, /* between two pipes */
    LEAF_TURN_STEP = 30,
    LEAF_PACE = 3, /* times the wind's own */
    STREAK_LENGTH = 84,
    STONE_STAGGER = 78,
    LANTERN_COLUMN = 5,
};

/* A shaft is repeated from its cap outwards. A cap overhangs the wall by as much as its drawing is wider than the
 * shaft's. Neighbours take the two palettes in turn. */
static const struct {
    ArtId shaft;
    ArtId lower_cap;
    ArtId upper_cap;
} LOOKS[PIECE_COUNT] = {
    [PIECE_NONE] = {ART_PIPE, ART_PIPE_CAP, ART_PIPE_CAP},
    [PIECE_STAIRS] = {ART_STAIRS, ART_STAIRS_CAP, ART_STAIRS_CAP},
    [PIECE_SLALOM] = {ART_SLALOM, ART_SLALOM_CAP, ART_SLALOM_CAP},
    [PIECE_TUNNEL] = {ART_TUNNEL, ART_TUNNEL_CAP, ART_TUNNEL_CAP},
    [PIECE_GATES] = {ART_GATE, ART_GATE_CAP, ART_GATE_CAP},
    [PIECE_JAWS] = {ART_JAWS, ART_JAW_LOWER, ART_JAW_UPPER},
    [PIECE_FORK] = {ART_FORK, ART_FORK_CAP, ART_FORK_CAP},
    [PIECE_UPDRAFT] = {ART_UPDRAFT, ART_UPDRAFT_CAP, ART_UPDRAFT_CAP},
    [PIECE_DOWNDRAFT] = {ART_DOWNDRAFT, ART_DOWNDRAFT_CAP, ART_DOWNDRAFT_CAP},
    [PIECE_TAILWIND] = {ART_TAILWIND, ART_TAILWIND_CAP, ART_TAILWIND_CAP},
};

static const Palette PIPE_PALETTES[] = {{{0xFF9A94, 0xEE4450, 0xB02848}}, {{0x8CC4FF, 0x2F7DF0, 0x2448B0}}};
static const Palette LEAF_PALETTES[] = {{{0xFFC05A, 0xF5822A, 0x9C4020}}, {{0xC4F27A, 0x6BC843, 0x2A7038}}};

static float units(Length length) {
    return (float)length / WORLD_UNIT;
}

GapPose pipes_gap_at(const Course *course, const Pipe *pipe, double tick) {
    const Opening from = pipe_opening(pipe, course->rules, (Tick)floor(tick));
    const Opening to = pipe_opening(pipe, course->rules, (Tick)floor(tick) + 1);
    const float share = (float)(tick - floor(tick));
    return (GapPose){units(from.centre) + units(to.centre - from.centre) * share,
                     units(from.gap) + units(to.gap - from.gap) * share};
}

/* A gap in the view. A tunnel's columns overlap a little, so that no rounding opens a crack between two. */
static Area gap_area(const Camera *camera, Opening opening, GapPose pose) {
    const Point corner = camera_point(camera, (double)opening.left / WORLD_UNIT, pose.centre + pose.gap / 2);
    const Length width = opening.right - opening.left;
    const float overlap = width == PIPE_COLUMN_WIDTH ? 1 : 0;
    return (Area){corner.x - overlap, corner.y, units(width) * camera->unit + 2 * overlap, pose.gap * camera->unit};
}

static Area still_gap_area(const Camera *camera, Opening opening) {
    return gap_area(camera, opening, (GapPose){units(opening.centre), units(opening.gap)});
}

/* At the scale that makes the pipe's shaft `width` wide. */
static Sprite part_of(const Canvas *canvas, const Camera *camera, const Pipe *pipe, ArtId art, float width) {
    Sprite sprite = sprite_of(canvas, art, 1);
    sprite.width += width - canvas->assets.art[LOOKS[pipe->piece].shaft].width;
    sprite.palette = &PIPE_PALETTES[pipe->index % 2];
    sprite.light = world_course_light(camera);
    return sprite;
}

/* `away` is 1 for the wall that stands on the ground and -1 for the one that hangs. */
static void draw_wall(Canvas *canvas, const Camera *camera, const Pipe *pipe, Area gap, float away) {
    const Point mouth = {area_centre(gap).x, away > 0 ? area_bottom(gap) : gap.y};
    const Sprite shaft = part_of(canvas, camera, pipe, LOOKS[pipe->piece].shaft, gap.width);
    const Sprite cap = part_of(canvas, camera, pipe,
                               away > 0 ? LOOKS[pipe->piece].lower_cap : LOOKS[pipe->piece].upper_cap, gap.width);
    const float length = away > 0 ? WORLD_GROUND_Y + WORLD_MAX_SHAKE - mouth.y : mouth.y - canvas->layout.whole.y;
    for (int along = (int)cap.height / 2; (float)along < length; along += (int)shaft.height - 2) {
        sprite_draw(canvas, &shaft, (Point){mouth.x, mouth.y + away * ((float)along + shaft.height / 2)}, COLOUR_WHITE);
    }
    if (cap.width > shaft.width) {
        canvas_fill(canvas, (Area){gap.x + 1, mouth.y + away * (cap.height + 3) - 6, gap.width - 2, 12}, 0x123A2A50U);
    }
    sprite_draw(canvas, &cap, (Point){mouth.x, mouth.y + away * cap.height / 2}, COLOUR_WHITE);
}

static void draw_fork_wall(Canvas *canvas, const Camera *camera, const Pipe *pipe, Area upper_gap) {
    Sprite wall = part_of(canvas, camera, pipe, LOOKS[pipe->piece].lower_cap, upper_gap.width);
    wall.height = units(PIPE_FORK_WALL) * camera->unit;
    sprite_draw(canvas, &wall, (Point){area_centre(upper_gap).x, area_bottom(upper_gap) + wall.height / 2},
                COLOUR_WHITE);
}

static void draw_pipe(Canvas *canvas, const Camera *camera, const Course *course, const Pipe *pipe) {
    for (int32_t column = 0; column < pipe->columns; column++) {
        const Area gap = still_gap_area(camera, pipe_column(pipe, course->rules, column));
        draw_wall(canvas, camera, pipe, gap, -1);
        draw_wall(canvas, camera, pipe, gap, 1);
    }
    if (pipe->columns > 0) {
        return;
    }
    const Area gap = gap_area(camera, pipe_opening(pipe, course->rules, 0), pipes_gap_at(course, pipe, camera->tick));
    const Area other = pipe->fork == 0 ? gap : still_gap_area(camera, pipe_other_opening(pipe, course->rules));
    const Area upper = pipe->fork > 0 ? other : gap;
    draw_wall(canvas, camera, pipe, upper, -1);
    draw_wall(canvas, camera, pipe, pipe->fork > 0 ? gap : other, 1);
    if (pipe->fork != 0) {
        draw_fork_wall(canvas, camera, pipe, upper);
    }
}

/* The pipes that may show, with the walls and the wind that lead up to them. */
static int32_t first_in_view(const Canvas *canvas, const Camera *camera, const Course *course) {
    return course_pipes_passed(course, (Length)(camera_left(camera, canvas) * WORLD_UNIT) - course->rules->pipe_width);
}

static int32_t last_in_view(const Canvas *canvas, const Camera *camera, const Course *course) {
    const double right = camera_left(camera, canvas) + canvas->layout.whole.width / camera->unit;
    return course_pipes_passed(course, (Length)(right * WORLD_UNIT));
}

void pipes_draw(Canvas *canvas, const Camera *camera, const Course *course, int32_t pipe_count) {
    const int32_t last = min_i32(last_in_view(canvas, camera, course), pipe_count > 0 ? pipe_count - 1 : INT32_MAX);
    for (int32_t index = first_in_view(canvas, camera, course); index <= last; index++) {
        const Pipe pipe = course_pipe(course, index);
        draw_pipe(canvas, camera, course, &pipe);
    }
    if (course->rules->top_crashes) {
        world_draw_thorns(canvas, camera);
    }
}

static void draw_leaf(Canvas *canvas, Point at, int palette, int turns) {
    Sprite leaf = sprite_of(canvas, ART_LEAF, 0.85F);
    leaf.palette = &LEAF_PALETTES[palette];
    leaf.turn = (float)(turns % (360 / LEAF_TURN_STEP) * LEAF_TURN_STEP);
    sprite_draw(canvas, &leaf, at, COLOUR_WHITE);
}

/* Thinning away from a leaf, against the wind. */
static void draw_streak(Canvas *canvas, const Pipe *pipe, Point at) {
    for (int part = 0; part < 3; part++) {
        const float length = STREAK_LENGTH / 3.0F;
        const float behind = 14 + length * ((float)part + 0.5F);
        const float width = (float)(4 - part);
        const Point middle = pipe->wind_x != 0 ? (Point){at.x - behind, at.y}
                                               : (Point){at.x, at.y + (pipe->wind_y > 0 ? behind : -behind)};
        const Point size = pipe->wind_x != 0 ? (Point){length, width} : (Point){width, length};
        canvas_fill(canvas, (Area){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y},
                    colour_faded(COLOUR_WHITE, 0.8F - 0.2F * (float)part));
    }
}

static double wrapped(double value, double period) {
    return value - floor(value / period) * period;
}

/* Just where the wind blows. Every pipe has the same leaves, so one that leaves its stretch goes on in the next. */
static void draw_wind(Canvas *canvas, const Camera *camera, const Rules *rules, const Pipe *pipe, double tick) {
    const Length start = pipe->x + rules->pipe_width / 2 + collision_reach(rules) - rules->pipe_spacing;
    const double height = WORLD_GROUND_Y - canvas->layout.whole.y;
    Random dice = {0};
    for (int i = 0; i < LEAVES; i++) {
        const double blown = tick * LEAF_PACE * random_between(&dice, 80, 130) / 100;
        const double x = wrapped((double)i * rules->pipe_spacing / LEAVES + blown * pipe->wind_x, rules->pipe_spacing);
        const double y =
            random_between(&dice, 0, 999) * height / 1000 + blown * pipe->wind_y / WORLD_UNIT * camera->unit;
        Point at = camera_point(camera, (start + x) / WORLD_UNIT, camera->ground);
        at.y -= (float)wrapped(y, height + 2 * STREAK_LENGTH) - STREAK_LENGTH;
        draw_streak(canvas, pipe, at);
        draw_leaf(canvas, at, i % 2, i + (int)(fabs(blown) / 20));
    }
}

/* Of a tunnel: dark stones, and a lantern at each pipe but the first. */
static void draw_far_wall(Canvas *canvas, const Camera *camera, const Rules *rules, const Pipe *pipe) {
    for (int32_t column = 0; column < pipe->columns; column++) {
        const Area gap = still_gap_area(camera, pipe_column(pipe, rules, column));
        const Sprite stones = part_of(canvas, camera, pipe, ART_TUNNEL_BACK, gap.width);
        for (int y = -2 - column % 2 * STONE_STAGGER; (float)y < gap.height + 2; y += (int)stones.height - 2) {
            sprite_draw(canvas, &stones, (Point){area_centre(gap).x, gap.y + (float)y + stones.height / 2},
                        COLOUR_WHITE);
        }
    }
    if (pipe->columns > LANTERN_COLUMN) {
        const Area gap = still_gap_area(camera, pipe_column(pipe, rules, LANTERN_COLUMN));
        sprite_draw_art(canvas, ART_LANTERN, (Point){area_centre(gap).x, gap.y + 52}, 1);
    }
}

void pipes_draw_air(Canvas *canvas, const Camera *camera, const Course *course, bool calm) {
    const int32_t last = last_in_view(canvas, camera, course);
    for (int32_t index = first_in_view(canvas, camera, course); index <= last; index++) {
        const Pipe pipe = course_pipe(course, index);
        draw_far_wall(canvas, camera, course->rules, &pipe);
        if (pipe.wind_x != 0 || pipe.wind_y != 0) {
            draw_wind(canvas, camera, course->rules, &pipe, calm ? 0 : camera->tick);
        }
    }
}

void pipes_prewarm(Canvas *canvas, const Camera *camera, const Course *course) {
    if (!course->rules->set_pieces) {
        return;
    }
    sprite_draw_art(canvas, ART_LANTERN, (Point){0, 0}, 1);
    for (int32_t i = 0; i < 2 * PIECE_COUNT; i++) {
        const PieceId piece = (PieceId)(i / 2);
        const Pipe pipe = {.index = i, .piece = piece, .columns = piece == PIECE_TUNNEL, .fork = piece == PIECE_FORK};
        draw_far_wall(canvas, camera, course->rules, &pipe);
        draw_pipe(canvas, camera, course, &pipe);
    }
    for (int i = 0; i < 2 * 360 / LEAF_TURN_STEP; i++) {
        draw_leaf(canvas, (Point){0, 0}, i % 2, i / 2);
    }
}
