#include "tests/unit/client/race_view/staged_race.h"

#include <math.h>
#include <stdlib.h>

#include "client/play/race/pose.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"
#include "tests/unit/client/race_view/allocations.h"

static const char *const NAMES[MAX_GHOSTS] = {"Mira🐦", "Zoë", "Жаворонок", "小鳥", "Bartholomew the Bold", "عصفور"};

static bool open_window(StagedRace *race, Error *error) {
    allocations_watch_sdl();
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    SDL_SetHintWithPriority("SDL_VIDEODRIVER", "dummy", SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        race->window = SDL_CreateWindow("", 0, 0, 1280, 720, 0);
        race->renderer = SDL_CreateRenderer(race->window, -1, SDL_RENDERER_SOFTWARE);
    }
    if (race->renderer == NULL) {
        return FAIL(error, "cannot open a window: %s", SDL_GetError());
    }
    race->canvas = canvas_create(race->renderer, error);
    return race->canvas != NULL;
}

StagedRace *staged_race_create(StagedRaceDef def, Error *error) {
    StagedRace *race = memory_new(1, sizeof *race);
    race->def = def;
    if (!open_window(race, error)) {
        free(race);
        return NULL;
    }
    course_init(&race->course, setup_new(def.mode, def.rules, def.seed));
    for (uint32_t seat = 0; seat < def.birds; seat++) {
        SeatInfo *who = &race->seats[seat];
        *who = (SeatInfo){.status = SEAT_PRESENT,
                          .bot = seat % 3 == 1,
                          .avatar.look = {(uint8_t)seat, (uint8_t)(seat / 12 + seat), (uint8_t)(seat + 1)}};
        text_format(who->avatar.name, sizeof who->avatar.name, "%s %u", NAMES[seat % COUNT_OF(NAMES)], seat);
    }
    for (uint32_t seat = 0; seat < def.birds + def.ghosts; seat++) {
        const Run run = run_start(&race->course);
        race->birds[seat] =
            (StagedBird){run, run.bird, autopilot_new(seat == 0 ? MAX_SKILL : def.rival_skill, seat), 0};
    }
    race->frame.tick = -race->course.mode->countdown;
    race->sight = (RaceSight){.frame = &race->frame,
                              .course = &race->course,
                              .seats = race->seats,
                              .date = "2031-04-05 UTC",
                              .best = 2,
                              .rival_opacity = 0.5F};
    race_view_open(&race->view, &race->announcer);
    staged_race_fly(race, 0);
    staged_race_update(race, 0);
    return race;
}

void staged_race_destroy(StagedRace *race) {
    race_view_close(&race->view, &race->announcer);
    canvas_destroy(race->canvas);
    SDL_DestroyRenderer(race->renderer);
    SDL_DestroyWindow(race->window);
    SDL_Quit();
    free(race);
}

void staged_race_resize(StagedRace *race, int width, int height) {
    SDL_SetWindowSize(race->window, width, height);
    SDL_PumpEvents();
    canvas_fit(race->canvas, (Point){(float)width, (float)height}, (Insets){0});
    race->sight.layout = race->canvas->layout;
    race_view_update(&race->view, race->sight, 0);
}

static BirdFrame fly_bird(StagedRace *race, uint32_t seat) {
    StagedBird *bird = &race->birds[seat];
    const double tick = fmax(race->frame.tick - (seat == 0 || seat >= race->def.birds ? 0 : 6 + seat * 7 % 19), 0);
    bird->events = 0;
    while (bird->run.tick < tick && bird->run.end == END_NONE) {
        const Press press = autopilot_press(&bird->pilot, &bird->run, &race->course);
        bird->before = bird->run.bird;
        bird->events |= run_step(&bird->run, &race->course,
                                 seat > 0 || bird->run.tick <= race->def.own_last_flap ? press : PRESS_NONE);
    }
    const bool ended = bird->run.end != END_NONE;
    Pose pose =
        pose_between(ended ? &bird->run.bird : &bird->before, &bird->run.bird, ended ? 1 : tick - bird->run.tick + 1);
    const bool fading = seat % 10 == 9 && !ended;
    return (BirdFrame){.seat = seat,
                       .own = seat == 0,
                       .tick = tick,
                       .pose = pose,
                       .opacity = fading ? (float)fabs(cos(tick * seat / 900)) : 1,
                       .run = bird->run};
}

static double merit_of(const StagedRace *race, const BirdFrame *bird) {
    if (race->def.mode == MODE_SPRINT || race->course.mode->pellets_left != NULL) {
        return (double)run_standing(&race->birds[bird->seat].run, &race->course);
    }
    return bird->pose.arc == ARC_FALL ? bird->pose.x : INFINITY;
}

void staged_race_fly(StagedRace *race, Micros elapsed) {
    RaceFrame *frame = &race->frame;
    const double count = ceil(-frame->tick / TICKS_PER_SECOND);
    frame->tick += (double)elapsed * TICKS_PER_SECOND / SECONDS(1);
    if (count > 0 && (elapsed == 0 || ceil(-frame->tick / TICKS_PER_SECOND) < count)) {
        announce(&race->announcer, (Announcement){.kind = ANNOUNCE_COUNT, .value = (int32_t)count - (elapsed > 0)});
    }
    frame->bird_count = race->def.birds;
    frame->alive = 0;
    for (uint32_t seat = 0; seat < frame->bird_count; seat++) {
        const BirdFrame bird = fly_bird(race, seat);
        uint32_t at = seat;
        for (; at > 0 && merit_of(race, &bird) > merit_of(race, &frame->birds[at - 1]); at--) {
            frame->birds[at] = frame->birds[at - 1];
        }
        frame->birds[at] = bird;
        frame->alive += bird.run.end == END_NONE ? 1 : 0;
    }
    for (uint32_t i = 0; i < frame->bird_count; i++) {
        BirdFrame *bird = &frame->birds[i];
        bird->place = i > 0 && merit_of(race, bird) == merit_of(race, bird - 1) ? bird[-1].place : i + 1;
        frame->own = bird->own ? bird : frame->own;
        if (bird->run.end == END_FINISHED && frame->closes_at == 0 && race->course.mode->closes_after > 0) {
            frame->closes_at = (Tick)frame->tick + race->course.mode->closes_after;
        }
    }
    frame->ghost_count = race->def.ghosts;
    for (uint32_t i = 0; i < frame->ghost_count; i++) {
        frame->ghosts[i] = (GhostFrame){fly_bird(race, race->def.birds + i), NAMES[i], (Record)(1 + i * 7 % 11)};
        frame->ghosts[i].bird.seat = 0;
        frame->ghosts[i].bird.own = i == 0;
    }
}

void staged_race_update(StagedRace *race, Micros elapsed) {
    for (uint32_t seat = 0; seat < race->def.birds; seat++) {
        const RunEvents events = race->birds[seat].events & (seat == 0 ? ~0U : RIVAL_EVENTS);
        if (events != 0) {
            race_announce_run(&race->news, &race->announcer, &race->sight, seat, events);
        }
    }
    race_announce_time(&race->news, &race->announcer, &race->sight);
    race->sight.layout = race->canvas->layout;
    race_view_update(&race->view, race->sight, elapsed);
}

bool staged_race_draw(StagedRace *race, uint32_t budget) {

    const bool ready = race_view_prepare(&race->view, race->canvas, budget);
    race_view_draw(&race->view, race->canvas);
    SDL_RenderPresent(race->renderer);
    return ready;
}

uint32_t staged_race_pixel(const StagedRace *race, Point at) {
    const SDL_Surface *surface = SDL_GetWindowSurface(race->window);
    return ((const uint32_t *)surface->pixels)[(ptrdiff_t)at.y * (surface->pitch / 4) + (ptrdiff_t)at.x] & 0xFFFFFFU;
}
