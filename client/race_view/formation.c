#include "client/race_view/formation.h"

#include <math.h>
#include <string.h>

/* In ticks a second. */
#define DROPPING_BACK 30.0
#define CLOSING_UP 90.0
#define HURRYING 400.0

enum {
    /* In the view. */
    PITCH = 78,
    TAIL_ROOM = 34, /* behind the last bird's centre */
};

static BirdFrame *find_bird(RaceFrame *frame, uint32_t seat) {
    if (seat >= FIRST_GHOST_SEAT) {
        return seat - FIRST_GHOST_SEAT < frame->ghost_count ? &frame->ghosts[seat - FIRST_GHOST_SEAT].bird : NULL;
    }
    for (BirdFrame *bird = frame->birds; bird < frame->birds + frame->bird_count; bird++) {
        if (bird->seat == seat) {
            return bird;
        }
    }
    return NULL;
}

static PastPose blend(PastPose from, PastPose to, double share) {
    PastPose between = from;
    between.pose.x += (to.pose.x - from.pose.x) * (float)share;
    between.pose.y += (to.pose.y - from.pose.y) * (float)share;
    between.pose.tilt += (to.pose.tilt - from.pose.tilt) * (float)share;
    between.pose.arc_age += (float)share;
    return between;
}

/* A clock that has jumped, as a replay's does, starts the history afresh. */
static void record(Follower *follower, const BirdFrame *bird) {
    const PastPose now = {bird->pose, bird->opacity};
    const double span = bird->tick - follower->last_tick;
    if (span < 0 || span > TICKS_PER_SECOND / 2.0 || follower->last_tick <= 0) {
        follower->first_tick = floor(bird->tick) + 1;
    } else {
        for (Tick tick = (Tick)follower->last_tick + 1; tick <= bird->tick; tick++) {
            follower->history[tick % FORMATION_HISTORY] =
                blend(follower->last, now, (tick - follower->last_tick) / span);
        }
    }
    follower->last_tick = bird->tick;
    follower->last = now;
}

static void move_back(const Follower *follower, BirdFrame *bird) {
    bird->tick -= follower->lag;
    const Tick whole = (Tick)bird->tick;
    const bool is_latest = whole + 1 > follower->last_tick;
    const PastPose next = is_latest ? follower->last : follower->history[(whole + 1) % FORMATION_HISTORY];
    const PastPose past = blend(follower->history[whole % FORMATION_HISTORY], next,
                                (bird->tick - whole) / (is_latest ? follower->last_tick - whole : 1));
    bird->pose = past.pose;
    bird->opacity = past.opacity;
}

/* Towards the lag that puts it in its place, counting the ticks by which it is `late` already. */
static void ease_lag(Follower *follower, const RaceScene *scene, const BirdFrame *bird, float behind, double late,
                     double seconds) {
    const double speed = (double)scene->sight.course->rules->forward_speed / WORLD_UNIT * scene->camera.unit;
    const double wanted = behind > 0 ? behind / speed - late : 0;
    const double closing = run_takes_input(&bird->run) ? CLOSING_UP : HURRYING;
    const double known = fmin(bird->tick - follower->first_tick, FORMATION_HISTORY - 2);
    follower->lag += fmax(fmin(wanted - follower->lag, DROPPING_BACK * seconds), -closing * seconds);
    follower->lag = fmax(fmin(follower->lag, known), 0);
}

static bool has_tag(const NameTags *tags, uint32_t seat) {
    for (uint32_t i = 0; i < tags->count; i++) {
        if (tags->items[i].seat == seat) {
            return true;
        }
    }
    return false;
}

/* Whoever has a tag joins at the back, and whoever has lost it leaves once it has caught up. */
static void choose_followers(Formation *formation, const NameTags *tags) {
    Follower *followers = formation->followers;
    for (uint32_t i = formation->count; i-- > 0;) {
        if (find_bird(&formation->frame, followers[i].seat) == NULL ||
            (followers[i].lag == 0 && !has_tag(tags, followers[i].seat))) {
            memmove(&followers[i], &followers[i + 1], (--formation->count - i) * sizeof *followers);
        }
    }
    for (uint32_t tag = 0; tag < tags->count && formation->count < MAX_NAME_TAGS; tag++) {
        const uint32_t seat = tags->items[tag].seat;
        uint32_t at = 0;
        while (at < formation->count && followers[at].seat != seat) {
            at++;
        }
        if (at == formation->count && find_bird(&formation->frame, seat) != NULL) {
            followers[formation->count++] = (Follower){.seat = seat};
        }
    }
}

const RaceFrame *formation_update(Formation *formation, const RaceFrame *frame, const RaceScene *scene,
                                  const NameTags *tags, double seconds) {
    formation->frame = *frame;
    formation->frame.own = frame->own == NULL ? NULL : &formation->frame.birds[frame->own - frame->birds];
    choose_followers(formation, tags);
    const float room = WORLD_FOLLOW_X - scene->view.whole.x - TAIL_ROOM;
    const float pitch = fminf(room / (float)SDL_max(tags->count, 1), PITCH);
    const BirdFrame *lead = find_bird(&formation->frame, scene->followed_seat);
    const double lead_tick = lead == NULL ? frame->tick : lead->tick;
    float rank = 0;
    for (Follower *follower = formation->followers; follower < formation->followers + formation->count; follower++) {
        BirdFrame *bird = find_bird(&formation->frame, follower->seat);
        const bool in_line =
            follower->seat != scene->followed_seat && has_tag(tags, follower->seat) && run_takes_input(&bird->run);
        rank += in_line ? 1 : 0;
        record(follower, bird);
        ease_lag(follower, scene, bird, in_line ? rank * pitch : 0, lead_tick - bird->tick, seconds);
        if (follower->lag > 0) {
            move_back(follower, bird);
        }
    }
    return &formation->frame;
}
