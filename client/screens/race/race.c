/* The race screen: it takes the player's presses, and feeds the picture from the race that is being played. */
#include "client/screens/screen.h"

#include "client/play/auto_player.h"
#include "client/race_view/hud/overlay.h"
#include "client/race_view/namesakes.h"
#include "client/race_view/race_announcements.h"
#include "client/race_view/race_view.h"
#include "client/screens/race/race_menu.h"
#include "client/session/company.h"
#include "client/session/party_words.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

/* Buttons come only once the player has been out, and has kept their hand still, for these times. Someone who
 * hammers on regardless gets them at last, and the first of them is harmless. */
#define OUT_BEFORE_BUTTONS MILLISECONDS(600)
#define STILL_BEFORE_BUTTONS MILLISECONDS(450)
#define LONGEST_WITHOUT_BUTTONS SECONDS(3)
#define OUT_BEFORE_RETRY MILLISECONDS(250)
#define LONGEST_WAIT_FOR_SERVER SECONDS(1) /* in a retry: to agree how the run ended, then to start the next */
#define RESULTS_DELAY MILLISECONDS(1100)
#define LONE_RESULTS_DELAY SECONDS(4)  /* time to retry without them */
#define RESUME_DELAY MILLISECONDS(700) /* to find the flap key again */
#define TIME_TO_CONFIRM SECONDS(2)
#define TIME_PER_IMAGE MILLISECONDS(1) /* of the frame's time, so that preparing takes about half of it */

enum {
    MAX_IMAGES_PER_FRAME = 24,
    STEERING_PROMPT_TICKS = TICKS_PER_SECOND,
};

typedef struct {
    Session *session;
    Plays *plays;
    UserData *user;
    Announcer *announcer;
    Backdrop *backdrop;
    bool *net_stats_shown;
    bool autopilot;

    RaceFrame frame;
    Micros frame_taken_at;
    RaceView view;
    RaceAnnouncements announcements;
    Namesakes namesakes;
    Record best; /* as it stood at the start */
    char date[32];
    RaceMenu menu;
    bool paused;
    bool has_flapped;
    uint32_t prepared_generation;
    Micros resume_in;
    Micros confirm_until; /* another press of the corner button gives the race up */
    Micros out_for;       /* since the own run ended */
    Micros still_for;     /* since the last press */
    Micros over_for;      /* since the results came */
} Race;

static RaceSight take_sight(const ScreenContext *context, Race *race) {
    const PlayState *play = race->plays->state;
    if (race->frame_taken_at != context->now) {
        race->frame_taken_at = context->now;
        play_race_frame(race->plays->shown, &race->frame);
        text_format(race->date, sizeof race->date, "%.10s UTC",
                    clock_format_utc((int64_t)play->room.day * SECONDS_PER_DAY).text);
    }
    const Preferences *preferences = &race->user->preferences;
    const bool dated = play->room.day != 0 && !race->session->ghost.active; /* a ghost may be from any day */
    return (RaceSight){.layout = *context->layout,
                       .frame = &race->frame,
                       .course = &play->course,
                       .seats = namesakes_tag(&race->namesakes, play->seats),
                       .best = race->best,
                       .date = dated ? race->date : NULL,
                       .rival_opacity = (float)preferences->rival_opacity / 100,
                       .reduced_motion = preferences->reduced_motion,
                       .mute_emotes = preferences->mute_emotes};
}

static void enter(const GameParts *parts, void *state) {
    Race *race = state;
    race->session = parts->session;
    race->plays = parts->plays;
    race->user = parts->user;
    race->announcer = parts->announcer;
    race->backdrop = parts->backdrop;
    race->net_stats_shown = parts->net_stats_shown;
    race->autopilot = parts->options->autopilot;
    race->best = parts->plays->state->has_race ? parts->session->runs.best_before : NO_RECORD;
    race_view_open(&race->view, parts->announcer);
}

static void leave(void *state) {
    Race *race = state;
    race_view_close(&race->view, race->announcer);
}

static void hear(const ScreenContext *context, void *state, const PlayEvent *event) {
    Race *race = state;
    race->has_flapped |= event->kind == PLAY_EVENT_RUN && (event->run_events & RUN_FLAPPED) != 0;
    if (race->plays->state->has_race) {
        const RaceSight sight = take_sight(context, race);
        race_announce(&race->announcements, race->announcer, race->plays->state, &sight, event);
    }
}

static void pause_race(Ui *ui, Race *race) {
    race->paused = true;
    race->menu = MENU_PAUSE;
    ui->focus = 0;
    plays_set_paused(race->plays, true);
}

static void resume_race(Race *race) {
    race->paused = false;
    plays_set_paused(race->plays, false);
}

static void act(const ScreenContext *context, Race *race, RaceChoice choice) {
    const PlayState *play = race->plays->state;
    if (choice == CHOICE_WATCH) {
        race_scene_watch(&race->view.scene, 1);
    } else if (choice == CHOICE_RESUME) {
        race->menu = MENU_NONE;
        race->resume_in = RESUME_DELAY;
    } else if (choice != CHOICE_NONE) {
        if (race->paused) {
            resume_race(race);
        }
        if (choice == CHOICE_LEAVE && context->now < race->confirm_until) {
            session_leave_room_now(race->session);
        } else if (choice == CHOICE_LEAVE) {
            session_leave_room(race->session);
        } else if (choice == CHOICE_AGAIN && company_is_awaited(play)) {
            session_fly_now(race->session);
        } else if (choice == CHOICE_PRACTISE || play->course.mode->solo) {
            session_practise(race->session);
        } else {
            const bool alone = play->course.mode->alone;
            session_race_again(race->session);
            /* With no rivals to find, the lobby would only flash by. */
            if (alone && navigator_top(context->navigator) == SCREEN_CONNECT) {
                race->session->hold_until = context->now + LONGEST_WAIT_FOR_SERVER;
            }
        }
    }
}

/* What the player has just pressed, as the mode takes it. */
static Press press_of(const Input *input, const Mode *mode) {
    static const Actions TURNS[PRESS_COUNT] = {[PRESS_UP] = ACTION_UP | ACTION_STEER_UP,
                                               [PRESS_DOWN] = ACTION_DOWN | ACTION_STEER_DOWN,
                                               [PRESS_LEFT] = ACTION_LEFT | ACTION_STEER_LEFT,
                                               [PRESS_RIGHT] = ACTION_RIGHT | ACTION_STEER_RIGHT};
    if (!mode->steers) {
        return input_pressed(input, ACTION_FLAP) ? PRESS_FLAP : PRESS_NONE;
    }
    for (Press press = PRESS_UP; press < PRESS_COUNT; press++) {
        if (input_pressed(input, TURNS[press])) {
            return press;
        }
    }
    return PRESS_NONE;
}

/* While there is no menu. */
static RaceChoice fly(const ScreenContext *context, Race *race) {
    const Input *input = context->ui->input;
    const bool solo = plays_is_solo(race->plays);
    const bool confirming = context->now < race->confirm_until;
    const bool on_button = race->out_for == 0 && race_menu_offer_corner(context, race->plays, confirming);
    if (solo && race->out_for == 0 && (on_button || input_pressed(input, ACTION_PAUSE | ACTION_BACK))) {
        pause_race(context->ui, race);
        return CHOICE_NONE;
    }
    /* A question on a screen of its own would cost a bird in flight its life. */
    const bool back = input_pressed(input, ACTION_BACK);
    const bool asks = on_button || (back && race->out_for == 0 && session_is_with_friends(race->session));
    race->confirm_until = asks ? context->now + TIME_TO_CONFIRM : race->confirm_until;
    const Press press = press_of(input, race->plays->state->course.mode);
    race->resume_in -= context->frame_time;
    if (race->paused && (press != PRESS_NONE || race->resume_in <= 0)) {
        resume_race(race);
    }
    if (press != PRESS_NONE) {
        plays_press(race->plays, press, input->pressed_at);
    }
    return (asks ? confirming : back) ? CHOICE_LEAVE : CHOICE_NONE;
}

static RaceChoice choose(const ScreenContext *context, Race *race) {
    const Input *input = context->ui->input;
    if (race->menu == MENU_FALLEN && input_pressed(input, ACTION_NEXT | ACTION_PREVIOUS)) {
        race_scene_watch(&race->view.scene, input_pressed(input, ACTION_PREVIOUS) ? -1 : 1);
        context->ui->unused = 0;
    }
    const RaceChoice chosen = race_menu_offer(context, race->plays, race->menu);
    if (chosen != CHOICE_NONE) {
        return chosen;
    }
    if (race->menu == MENU_PAUSE) {
        return input_pressed(input, ACTION_PAUSE | ACTION_BACK) ? CHOICE_RESUME : CHOICE_NONE;
    }
    if (race->menu == MENU_RETRY && input_pressed(input, ACTION_FLAP) &&
        !input_pressed(input, ACTION_UP | ACTION_DOWN)) {
        return CHOICE_AGAIN;
    }
    return input_pressed(input, ACTION_BACK) ? CHOICE_LEAVE : CHOICE_NONE;
}

static bool is_flown_alone(const Race *race) {
    const PlayState *play = race->plays->state;
    const Mode *mode = play->course.mode;
    return mode->solo || play->room.challenge != 0 ||
           (mode->alone && race->frame.bird_count == 1 && play->room.is_public);
}

static RaceMenu menu_due(const Race *race) {
    if (race->paused) {
        return race->menu;
    }
    if (is_flown_alone(race)) {
        const bool counted =
            plays_is_solo(race->plays) || race->plays->state->has_results || race->out_for > LONGEST_WAIT_FOR_SERVER;
        return race->out_for > OUT_BEFORE_RETRY && counted ? MENU_RETRY : MENU_NONE;
    }
    const bool settled =
        race->menu == MENU_FALLEN || race->still_for > STILL_BEFORE_BUTTONS || race->out_for > LONGEST_WITHOUT_BUTTONS;
    return race->out_for > OUT_BEFORE_BUTTONS && settled && race->frame.alive > 0 ? MENU_FALLEN : MENU_NONE;
}

static void keep_time(const ScreenContext *context, Race *race) {
    const BirdFrame *own = race->frame.own;
    race->out_for = own == NULL || own->run.end != END_NONE ? race->out_for + context->frame_time : 0;
    const Press press = press_of(context->ui->input, race->plays->state->course.mode);
    race->still_for = press != PRESS_NONE ? 0 : race->still_for + context->frame_time;
    race->over_for += race->plays->state->has_results ? context->frame_time : 0;
    if (race->out_for > 0 && race->has_flapped && own != NULL && own->run.score > 0 &&
        !race->user->preferences.has_flown) {
        race->user->preferences.has_flown = true;
        userdata_save_preferences(race->user);
    }
}

static void update(const ScreenContext *context, void *state) {
    Race *race = state;
    if (!race->plays->state->has_race) {
        session_open_screen(race->session, SCREEN_CONNECT);
        return;
    }
    if (input_pressed(context->ui->input, ACTION_NET_STATS)) {
        *race->net_stats_shown = !*race->net_stats_shown;
    }
    const RaceChoice choice = race->menu == MENU_NONE ? fly(context, race) : choose(context, race);
    race->frame_taken_at = 0; /* a flap shows in this very frame */
    const RaceSight sight = take_sight(context, race);
    race_announce_time(&race->announcements, race->announcer, &sight);
    race_view_update(&race->view, sight, race->paused ? 0 : context->frame_time);
    race->backdrop->scroll = race->view.scene.camera.x;
    keep_time(context, race);
    race->menu = menu_due(race);
    const bool may_retry = is_flown_alone(race) && !race->autopilot;
    if (race->over_for > (may_retry ? LONE_RESULTS_DELAY : RESULTS_DELAY) && !race->plays->state->course.mode->solo) {
        session_open_screen(race->session, SCREEN_RESULTS);
    }
    const bool tired = race->autopilot && context->age > AUTOPILOT_PATIENCE;
    act(context, race, tired && company_is_awaited(race->plays->state) ? CHOICE_AGAIN : choice);
}

static void prepare(const ScreenContext *context, Race *race) {
    Canvas *canvas = context->canvas;
    const uint32_t budget = (uint32_t)SDL_min(context->frame_time / TIME_PER_IMAGE + 1, MAX_IMAGES_PER_FRAME);
    if (race_view_prepare(&race->view, canvas, budget) && race->prepared_generation != canvas->generation) {
        canvas_begin_prewarm(canvas, budget);
        race_overlay_prewarm(canvas, context->ui->input);
        race_menu_prewarm(context, race->plays);
        race->prepared_generation = canvas_end_prewarm(canvas) ? canvas->generation : 0;
    }
}

static void draw_prompt(const ScreenContext *context, const Race *race) {
    const Mode *mode = race->plays->state->course.mode;
    const BirdFrame *own = race->frame.own;
    if (own == NULL || own->run.end != END_NONE || race->paused) {
        return;
    }
    const bool first = !race->user->preferences.has_flown;
    const bool prompted = !mode->steers && (mode->waits ? own->pose.state == BIRD_IDLE
                                                        : first && !race->has_flapped && own->run.score == 0);
    char lesson[256];
    text_format(lesson, sizeof lesson, "%s%s", race->frame.tick < 0 ? party_stakes(race->plays->state).text : "",
                prompted ? "Keep flapping, and fly through the gaps." : mode->lesson);
    if (mode->steers) {
        if (own->run.tick < STEERING_PROMPT_TICKS || own->pose.state == BIRD_IDLE) {
            race_overlay_steering(context->canvas, race->view.scene.places.middle, context->ui->input, lesson);
        }
    } else if (prompted) {
        race_overlay_prompt(context->canvas, context->ui->input, lesson,
                            context->reduced_motion ? 0 : race->view.scene.now);
    } else if (race->frame.tick < 0) {
        race_overlay_lesson(context->canvas, lesson);
    }
}

static void draw(const ScreenContext *context, void *state) {
    Race *race = state;
    const PlayState *play = race->plays->state;
    if (race->view.scene.sight.frame == NULL || play == NULL || !play->has_race) {
        backdrop_draw(context, race->backdrop);
        return;
    }
    prepare(context, race);
    race_view_draw(&race->view, context->canvas);
    draw_prompt(context, race);
    race_menu_draw(context, race->plays, race->menu, &race->frame);
    if (race->paused && race->menu == MENU_NONE) {
        race_overlay_line(context->canvas, "Get ready");
    }
    if (*race->net_stats_shown) {
        race_overlay_net_stats(context->canvas, &play->stats);
    }
}

const Screen RACE_SCREEN = {.name = "race",
                            .state_size = sizeof(Race),
                            .enter = enter,
                            .event = hear,
                            .update = update,
                            .draw = draw,
                            .leave = leave};
