#include "client/race_view/scene/race_scene.h"

#include <math.h>

#include "client/gfx/pipes.h"
#include "common/sim/mode.h"

#define LINGER_SECONDS 0.7 /* on the player's fallen bird, before the camera moves on */
#define FINISH_LINGER_SECONDS 2.0
#define BITE_SECONDS 0.09
#define CAMERA_EAGERNESS 5.0
#define GOLDEN_ANGLE 2.39996F
#define COAST 150.0F /* how far a bird drifts on from its finish, at least */

enum {
    GATHERING_TICKS = 50, /* before go */
    FALL_EASE_TICKS = 20,
    ROOMY_FLOCK = 14, /* a larger one packs closer */
};

HudPlaces race_places(const RaceSight *sight, const ModeDrawing *mode) {
    return mode->places != NULL ? mode->places(sight) : hud_places(&sight->layout);
}

void race_scene_hear(RaceScene *scene, const Announcement *announcement) {
    if (announcement->kind == ANNOUNCE_RACE) {
        scene->followed_fell = false;
        scene->lag = 0;
        scene->eats_until = 0;
    } else if (announcement->kind == ANNOUNCE_PICKUP && announcement->own) {
        scene->eats_until = scene->now + BITE_SECONDS;
    }
}

/* The player's own; once that is down, the chosen one or the leader; and once all are down, the same as before. */
static const BirdFrame *bird_to_follow(const RaceScene *scene) {
    const RaceFrame *frame = scene->sight.frame;
    if (frame->own != NULL &&
        scene->out_for < (frame->own->run.end == END_FINISHED ? FINISH_LINGER_SECONDS : LINGER_SECONDS)) {
        return frame->own;
    }
    const BirdFrame *leader = NULL;
    const BirdFrame *same = frame->bird_count > 0 ? frame->birds : NULL;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        if (bird->run.end == END_NONE && bird->seat == scene->chosen_seat) {
            return bird;
        }
        leader = leader == NULL && bird->run.end == END_NONE ? bird : leader;
        same = bird->seat == scene->followed_seat ? bird : same;
    }
    /* Among equals, or while the last bird is falling, a change would only be a jolt. */
    return leader == NULL || (same->run.end == END_NONE && same->place == leader->place) ? same : leader;
}

void race_scene_watch(RaceScene *scene, int step) {
    const RaceFrame *frame = scene->sight.frame;
    int nearest = MAX_SEATS;
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        const BirdFrame *bird = &frame->birds[i];
        const int distance = (((int)bird->seat - (int)scene->followed_seat) * step + MAX_SEATS) % MAX_SEATS;
        if (bird->run.end == END_NONE && distance > 0 && distance < nearest) {
            nearest = distance;
            scene->chosen_seat = bird->seat;
        }
    }
}

static void move_camera(RaceScene *scene, double seconds) {
    double x = scene->camera.x;
    scene->followed = bird_to_follow(scene);
    if (scene->followed != NULL) {
        const bool fell = scene->followed->pose.arc == ARC_FALL;
        const bool changed = scene->followed->seat != scene->followed_seat && scene->followed_seat != NO_SEAT;
        if (changed || (scene->followed_fell && !fell)) {
            scene->lag = scene->sight.reduced_motion ? 0 : x - scene->followed->pose.x;
        }
        scene->followed_seat = scene->followed->seat;
        scene->followed_fell = fell;
        scene->lag *= exp(-CAMERA_EAGERNESS * seconds);
        x = scene->followed->pose.x + scene->lag;
    }
    scene->camera = camera_at(scene->sight.course->rules, x);
    scene->camera.tick = scene->followed != NULL ? scene->followed->tick : scene->sight.frame->tick;
    camera_choose_scenery(&scene->camera, scene->sight.course);
}

void race_scene_update(RaceScene *scene, RaceSight sight, const ModeDrawing *mode, double seconds) {
    const BirdFrame *own = sight.frame->own;
    scene->sight = sight;
    scene->view = world_view(&sight.layout);
    scene->places = race_places(&sight, mode);
    scene->mode = mode;
    scene->now += seconds;
    scene->out_for = own != NULL && own->run.end != END_NONE ? scene->out_for + seconds : 0;
    move_camera(scene, seconds);
    if (mode->arrange != NULL) {
        mode->arrange(scene);
    }
}

const Run *race_followed_run(const RaceScene *scene) {
    return scene->followed != NULL ? &scene->followed->run : NULL;
}

int32_t race_followed_time(const RaceScene *scene) {
    const Run *run = race_followed_run(scene);
    if (run == NULL || run->hundredths > 0) {
        return run == NULL ? 0 : run->hundredths;
    }
    const double tick = run->end != END_NONE ? run->tick : scene->followed->tick;
    return (int32_t)(fmax(tick, 0) * 100 / TICKS_PER_SECOND);
}

/* Every bird starts from one spot. Until just before go the rivals hover around it instead, so that they can be seen.
 */
static Point place_in_flock(const RaceScene *scene, const BirdFrame *bird) {
    const RaceFrame *frame = scene->sight.frame;
    if (frame->tick >= 0 || bird == scene->followed) {
        return (Point){0, 0};
    }
    const float share = fminf((float)-frame->tick / GATHERING_TICKS, 1);
    const float rank = (float)(bird - frame->birds - (bird > scene->followed ? 1 : 0));
    const float packing = fminf((float)ROOMY_FLOCK / (float)frame->bird_count, 1);
    const float radius = 60 * sqrtf(3 + rank * packing) * share * share * (3 - 2 * share);
    const float angle = 3.4F + rank * GOLDEN_ANGLE;
    return (Point){radius * cosf(angle), radius * sinf(angle) * 0.9F};
}

float race_seconds_since_finish(const BirdFrame *bird) {
    return bird->run.end == END_FINISHED && bird->run.hundredths > 0
               ? fmaxf((float)bird->tick / TICKS_PER_SECOND - (float)bird->run.hundredths / 100, 0)
               : 0;
}

/* Pipes are shown at the followed bird's tick, and another bird at its own, when a moving gap was somewhere else. So
 * near such a pipe the bird is drawn at the place in the gap that it had then. A fallen one eases back. */
static float height_shown(const RaceScene *scene, const BirdFrame *bird) {
    const Course *course = scene->sight.course;
    const Rules *rules = course->rules;
    const Pose *pose = &bird->pose;
    if (!rules->set_pieces || course->mode->pipe == NULL || bird->tick == scene->camera.tick) {
        return pose->y;
    }
    const Length x = (Length)(pose->x * WORLD_UNIT);
    const Pipe pipe = course_pipe(course, course_pipes_passed(course, x - rules->pipe_spacing / 2));
    const GapPose then = pipes_gap_at(course, &pipe, bird->tick);
    const GapPose now = pipes_gap_at(course, &pipe, scene->camera.tick);
    const float body = (float)rules->bird_width / WORLD_UNIT;
    const float place = fminf(fmaxf((pose->y - then.centre) / (then.gap - body), -0.5F), 0.5F);
    const float shift = now.centre - then.centre + place * (now.gap - then.gap);
    const float nearness = (float)(rules->pipe_spacing - 2 * abs_i32(x - pipe.x)) /
                           (float)(rules->pipe_spacing - rules->pipe_width - rules->bird_width);
    const float eased = pose->arc == ARC_FALL ? fmaxf(1 - pose->arc_age / FALL_EASE_TICKS, 0) : 1;
    return pose->y + shift * fminf(fmaxf(nearness, 0), 1) * eased;
}

Point race_bird_point(const RaceScene *scene, const BirdFrame *bird) {
    const Point at = camera_point(&scene->camera, bird->pose.x, height_shown(scene, bird));
    if (scene->mode->arrange != NULL) {
        return at;
    }
    const Point offset = place_in_flock(scene, bird);
    const float coast = COAST * (1 + 0.4F * (float)(bird->own ? 0 : 1 + bird->seat % 9)) *
                        (1 - expf(-2.5F * race_seconds_since_finish(bird)));
    return (Point){at.x + offset.x + coast, at.y + offset.y};
}

Point race_ghost_point(const RaceScene *scene, uint32_t index) {
    const BirdFrame *bird = &scene->sight.frame->ghosts[index].bird;
    return camera_point(&scene->camera, bird->pose.x, height_shown(scene, bird));
}

float race_sway_time(const RaceScene *scene) {
    return scene->sight.reduced_motion ? 0 : (float)scene->now;
}

Actor race_ornament(const RaceScene *scene, const char *name, float scale) {
    return (Actor){.act = {.actor = name}, .seconds = race_sway_time(scene), .scale = scale, .upright = true};
}

Point race_world_point(const RaceScene *scene, Length x, Length y) {
    return camera_point(&scene->camera, (double)x / WORLD_UNIT, (float)y / WORLD_UNIT);
}

bool race_in_sight(const RaceScene *scene, Point at) {
    return at.x > scene->view.whole.x - 100 && at.x < area_right(scene->view.whole) + 100;
}

Point race_on_screen(const RaceScene *scene, Point at) {
    const Area view = scene->view.whole;
    return layout_point(&scene->sight.layout, (Point){(at.x - view.x) / view.width, (at.y - view.y) / view.height});
}
