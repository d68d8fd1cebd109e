#include "client/race_view/race_announcements.h"

#include "client/race_view/scene/piece_sign.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

static const BirdFrame *bird_in(const RaceFrame *frame, uint32_t seat) {
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        if (frame->birds[i].seat == seat) {
            return &frame->birds[i];
        }
    }
    return NULL;
}

static void tell_of(const Announcer *announcer, const BirdFrame *bird, AnnouncementKind kind, int32_t value) {
    /* A crash may be heard of a few ticks into the fall. */
    const float y = kind == ANNOUNCE_CRASH && bird->pose.arc == ARC_FALL ? bird->pose.arc_y : bird->pose.y;
    announce(announcer, (Announcement){kind, value, bird->own, bird->seat, bird->pose.x, y});
}

/* A first score beats nothing, and a best is news only once. */
static void tell_if_best(RaceAnnouncements *told, const Announcer *announcer, const RaceSight *sight, Record record) {
    if (!told->best_told && sight->frame->own != NULL && sight->best > 0 && record > sight->best) {
        told->best_told = true;
        tell_of(announcer, sight->frame->own, ANNOUNCE_BEST, record);
    }
}

static void tell_pickups(const Announcer *announcer, const BirdFrame *bird, RunEvents events) {
    static const struct {
        RunEvent event;
        Pickup pickup;
    } PICKUPS[] = {{RUN_RING, PICKUP_RING},
                   {RUN_RING_MISSED, PICKUP_MISSED_RING},
                   {RUN_PELLET, PICKUP_PELLET},
                   {RUN_POWER, PICKUP_POWER},
                   {RUN_SPOOK, PICKUP_SPOOK}};
    for (size_t i = 0; i < COUNT_OF(PICKUPS); i++) {
        if ((events & PICKUPS[i].event) != 0) {
            const bool perfect = PICKUPS[i].event == RUN_RING && bird->run.sprint.nearness >= RACE_PERFECT_NEARNESS;
            tell_of(announcer, bird, ANNOUNCE_PICKUP, (int32_t)(perfect ? PICKUP_PERFECT_RING : PICKUPS[i].pickup));
        }
    }
}

/* Tells when `holds` becomes true. */
static void tell_once(bool *told, bool holds, const Announcer *announcer, const BirdFrame *bird,
                      AnnouncementKind kind) {
    if (holds && !*told) {
        tell_of(announcer, bird, kind, 0);
    }
    *told = holds;
}

void race_announce_time(RaceAnnouncements *told, const Announcer *announcer, const RaceSight *sight) {
    const BirdFrame *own = sight->frame->own;
    const Mode *mode = sight->course->mode;
    const Pipe next = piece_sign_due(sight);
    if (next.piece != PIECE_NONE && next.index != told->piece_told) {
        tell_of(announcer, own, ANNOUNCE_PIECE, (int32_t)next.piece);
        told->piece_told = next.index;
    }
    if (own == NULL || own->run.end != END_NONE || mode->pellets_left == NULL) {
        return;
    }
    const Tick frozen_for = mode->frozen_for(&own->run);
    const bool hunted = mode->spooks_hunt != NULL && mode->spooks_hunt(sight->course->rules, own->run.tick);
    tell_once(&told->thaw_told, frozen_for > 0 && frozen_for <= RACE_THAW_TICKS, announcer, own, ANNOUNCE_THAW);
    tell_once(&told->hunt_told, hunted && (frozen_for == 0 || told->hunt_told), announcer, own, ANNOUNCE_HUNT);
    tell_once(&told->last_pellets_told, mode->pellets_left(&own->run) <= RACE_LAST_PELLETS, announcer, own,
              ANNOUNCE_LAST_PELLETS);
}

void race_announce_run(RaceAnnouncements *told, const Announcer *announcer, const RaceSight *sight, uint32_t seat,
                       RunEvents events) {
    const BirdFrame *bird = bird_in(sight->frame, seat);
    if (bird == NULL) {
        return;
    }
    if ((events & RUN_FLAPPED) != 0) {
        tell_of(announcer, bird, ANNOUNCE_FLAP, 0);
    }
    /* A ring speaks for its pipe. */
    if ((events & (RUN_SCORED | RUN_RING | RUN_RING_MISSED)) == RUN_SCORED && sight->course->mode->pipe_points > 0) {
        tell_of(announcer, bird, ANNOUNCE_SCORE, bird->run.score);
    }
    if (bird->own) {
        tell_pickups(announcer, bird, events);
        tell_if_best(told, announcer, sight, record_of(bird->run.score, bird->run.hundredths));
    }
    if ((events & RUN_CRASHED) != 0) {
        tell_of(announcer, bird, ANNOUNCE_CRASH, sight->seats[seat].avatar.look.colour);
    }
    if ((events & RUN_LANDED) != 0) {
        tell_of(announcer, bird, ANNOUNCE_LANDING, 0);
    }
    if ((events & RUN_RESTARTED) != 0) {
        tell_of(announcer, bird, ANNOUNCE_RESTART, 0);
    }
    if ((events & RUN_ENDED) != 0 && (bird->run.end == END_FINISHED || bird->run.end == END_CRASHED)) {
        tell_of(announcer, bird, bird->run.end == END_FINISHED ? ANNOUNCE_FINISH : ANNOUNCE_OUT, 0);
    }
}

static void tell_results(RaceAnnouncements *told, const Announcer *announcer, const PlayState *play,
                         const RaceSight *sight) {
    uint32_t place = 0;
    for (uint32_t i = 0; i < play->results.count; i++) {
        const Standing *standing = &play->results.standings[i];
        if (standing->player == play->player) {
            place = play->results.count > 1 ? standing->place : 0; /* alone, first place is no victory */
            tell_if_best(told, announcer, sight, record_of(standing->score, standing->hundredths));
        }
    }
    announce(announcer, (Announcement){.kind = ANNOUNCE_RESULTS, .value = (int32_t)place, .own = true});
}

void race_announce(RaceAnnouncements *told, const Announcer *announcer, const PlayState *play, const RaceSight *sight,
                   const PlayEvent *event) {
    const BirdFrame *own = sight->frame->own;
    switch (event->kind) {
    case PLAY_EVENT_RACE:
        announce(announcer, (Announcement){.kind = ANNOUNCE_RACE, .value = own == NULL ? 0 : own->run.score});
        break;
    case PLAY_EVENT_COUNT:
        if (sight->course->mode->countdown > 0) {
            announce(announcer, (Announcement){.kind = ANNOUNCE_COUNT, .value = (int32_t)event->count});
        }
        break;
    case PLAY_EVENT_RUN:
        race_announce_run(told, announcer, sight, own == NULL ? NO_SEAT : own->seat, event->run_events);
        break;
    case PLAY_EVENT_RIVAL:
        race_announce_run(told, announcer, sight, event->seat, event->run_events);
        break;
    case PLAY_EVENT_RESULTS:
        tell_results(told, announcer, play, sight);
        break;
    default:
        break;
    }
}
