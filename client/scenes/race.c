/* The race: the own bird among see-through rivals, the score and the standings. Once down, the leader is followed. */
#include "client/scenes/scene.h"

#include <math.h>

enum {
    MAX_NAMES = 10,
    STANDINGS_SHOWN = 5
};

typedef struct {
    RaceFrame frame;
    Camera camera;
    const BirdFrame *followed;
    double lag;      /* the camera's distance from that bird, which eases away after a change of bird */
    uint32_t seat;   /* that bird's */
    Micros out_for;  /* since the own run ended */
    Micros over_for; /* since the results came */
} Race;

static const BirdFrame *bird_to_follow(const Race *race) {
    const RaceFrame *frame = &race->frame;
    if (frame->own != NULL && race->out_for < MILLISECONDS(900)) {
        return frame->own;
    }
    const BirdFrame *same = NULL;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        if (frame->birds[i].end == END_NONE) {
            return &frame->birds[i];
        }
        same = frame->birds[i].seat == race->seat ? &frame->birds[i] : same;
    }
    return same;
}

static void update(Game *game, void *state) {
    Race *race = state;
    if (!game->state->has_race) {
        game->next = &CONNECT_SCENE;
        return;
    }
    if (input_pressed(game->ui.input, ACTION_FLAP)) {
        game_flap(game, game->ui.input->pressed_at);
    }
    play_race_frame(game->play, &race->frame);
    race->out_for += race->frame.own != NULL && race->frame.own->end != END_NONE ? game->frame_time : 0;
    race->over_for += game->state->has_results ? game->frame_time : 0;
    race->followed = bird_to_follow(race);
    if (race->followed != NULL) {
        if (race->followed->seat != race->seat && game->scene_age > 0) {
            race->lag = race->camera.x - race->followed->pose.x;
        }
        race->seat = race->followed->seat;
        race->lag *= exp(-5.0 * (double)game->frame_time / SECONDS(1));
        race->camera.x = race->followed->pose.x + race->lag;
    }
    race->camera = camera_at(game->state->course.rules, race->camera.x);
    if (race->over_for > MILLISECONDS(800)) {
        game->next = &RESULTS_SCENE;
    } else if (input_pressed(game->ui.input, ACTION_BACK)) {
        game_leave_room(game);
    }
}

static void draw_bird(Game *game, const Race *race, const BirdFrame *bird) {
    const Pose *pose = &bird->pose;
    const BirdFigure figure = {
        .colour = game->state->seats[bird->seat].profile.look.colour,
        .scale = bird_art_scale(game->state->course.rules, race->camera.unit),
        .tilt = pose->tilt,
        .wing_age = pose->state == BIRD_IDLE ? (float)game->scene_age / 25000 : fminf(pose->arc_age, 24),
        .dead = pose->state == BIRD_CRASHED || pose->state == BIRD_DOWN,
    };
    const float opacity = bird == race->followed || bird->own ? 1 : 0.55F;
    bird_art_draw(game->canvas, &figure, camera_point(&race->camera, pose->x, pose->y), opacity * bird->opacity);
}

/* Better places go first, and a name that would cover another, or the own bird, is left out. */
static void draw_names(Game *game, const Race *race) {
    const LabelStyle style = {17, COLOUR_WHITE, ALIGN_CENTRE, 160, COLOUR_INK};
    Area taken[MAX_NAMES];
    size_t count = 0;
    if (race->frame.own != NULL) {
        const Point at = camera_point(&race->camera, race->frame.own->pose.x, race->frame.own->pose.y);
        Sprite arrow = sprite_of(game->canvas, ART_ARROW, 0.8F);
        arrow.turn = -90;
        sprite_draw(game->canvas, &arrow, (Point){at.x, at.y - 54}, COLOUR_WHITE);
        taken[count++] = (Area){at.x - 30, at.y - 64, 60, 88};
    }
    for (uint32_t i = 0; i < race->frame.bird_count && count < MAX_NAMES; i++) {
        const BirdFrame *bird = &race->frame.birds[i];
        const char *name = game->state->seats[bird->seat].profile.name;
        const Point at = camera_point(&race->camera, bird->pose.x, bird->pose.y);
        const float width = fminf(label_width(game->canvas, name, style.size), style.max_width);
        const Area area = {at.x - width / 2 - 4, at.y - 58, width + 8, 22};
        bool clear = !bird->own && bird->opacity > 0.3F && at.x > -width;
        for (size_t j = 0; clear && j < count; j++) {
            clear = !area_overlaps(area, taken[j]);
        }
        if (clear) {
            label_draw(game->canvas, area_centre(area), style, name);
            taken[count++] = area;
        }
    }
}

static void draw_standings(Game *game, const RaceFrame *frame) {
    const uint32_t rows = SDL_min(frame->bird_count, STANDINGS_SHOWN);
    sprite_draw_rounded(game->canvas, (Area){16, 20, 256, 46 + (float)rows * 30}, 16, COLOUR_GLASS);
    label_format(game->canvas, (Point){30, 41}, (LabelStyle){.size = 16, .colour = COLOUR_PAPER_SHADE},
                 "%u of %u flying", (unsigned)frame->alive, (unsigned)frame->bird_count);
    for (uint32_t i = 0; i < rows; i++) {
        const bool own_below = i == rows - 1 && frame->own != NULL && frame->own > &frame->birds[i];
        const BirdFrame *bird = own_below ? frame->own : &frame->birds[i];
        const SeatInfo *seat = &game->state->seats[bird->seat];
        const float y = 72 + (float)i * 30;
        const bool out = bird->end != END_NONE;
        LabelStyle style = {18, colour_faded(bird->own ? COLOUR_GOLD : COLOUR_WHITE, out ? 0.65F : 1), ALIGN_RIGHT, 0,
                            0};
        label_format(game->canvas, (Point){48, y}, style, "%u", (unsigned)bird->place);
        label_format(game->canvas, (Point){258, y}, style, "%d", (int)bird->score);
        const BirdFigure figure = {
            .colour = seat->profile.look.colour, .scale = 0.28F, .tilt = out ? -90 : 0, .dead = out};
        bird_art_draw(game->canvas, &figure, (Point){70, y}, 1);
        style.align = ALIGN_LEFT;
        style.max_width = 138;
        label_format(game->canvas, (Point){92, y}, style, "%s%s", seat->profile.name, seat->bot ? " (bot)" : "");
    }
}

static void draw_display(Game *game, const Race *race) {
    const LabelStyle style = {28, COLOUR_WHITE, ALIGN_CENTRE, 900, COLOUR_INK};
    const double tick = race->frame.tick;
    if (tick < 0) {
        const uint32_t count = (uint32_t)ceil(-tick / TICKS_PER_SECOND);
        sprite_draw_number(game->canvas, SDL_min(count, 3), (Point){STAGE_MIDDLE, 250}, 2, COLOUR_GOLD);
        label_draw(game->canvas, (Point){STAGE_MIDDLE, 420}, style, "Space, click or tap to flap");
    } else if (race->followed != NULL) {
        sprite_draw_number(game->canvas, (uint32_t)max_i32(race->followed->score, 0), (Point){STAGE_MIDDLE, 84}, 1,
                           COLOUR_WHITE);
        if (!race->followed->own) {
            label_format(game->canvas, (Point){STAGE_MIDDLE, 690}, style, "Watching %s  ·  Esc leaves",
                         game->state->seats[race->seat].profile.name);
        }
    }
    draw_standings(game, &race->frame);
}

static void draw(Game *game, void *state) {
    const Race *race = state;
    world_draw_scenery(game->canvas, &race->camera);
    world_draw_course(game->canvas, &race->camera, &game->state->course);
    for (uint32_t i = race->frame.bird_count; i-- > 0;) {
        if (!race->frame.birds[i].own) {
            draw_bird(game, race, &race->frame.birds[i]);
        }
    }
    if (race->frame.own != NULL) {
        draw_bird(game, race, race->frame.own);
    }
    world_draw_ground(game->canvas, &race->camera);
    draw_names(game, race);
    draw_display(game, race);
    game->scroll = race->camera.x;
}

const Scene RACE_SCENE = {.state_size = sizeof(Race), .online = true, .update = update, .draw = draw};
