/* Watching a replay, of one run or of a whole race: the picture of a race, fed from a playback that can be paused,
 * hurried and dragged about. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/play/race/race_replay.h"
#include "client/race_view/race_announcements.h"
#include "client/race_view/race_view.h"
#include "client/race_view/scene/badges.h"
#include "client/screens/controls.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

#define LONGEST_FRAME MILLISECONDS(100) /* a stalled frame holds the replay, and skips none of it */
#define REPLAYED_RIVAL_OPACITY 0.8F

enum {
    SEEK_TICKS = 3 * TICKS_PER_SECOND,
    USUAL_SPEED = 2,
    IMAGES_PER_FRAME = 24,
    BAR_THICKNESS = 12,
    TITLE_HEIGHT = 46, /* with the gap under it */
};

enum {
    ID_PAUSE = 1,
    ID_SPEED,
    ID_RACE,
    ID_NEXT_BIRD,
    ID_REPORT,
    ID_BACK,
};

static const struct {
    double rate;
    const char *text;
} SPEEDS[] = {{0.25, "0.25x"}, {0.5, "0.5x"}, {1, "1x"}, {2, "2x"}, {4, "4x"}};

/* The controls, along the foot of the window. */
typedef struct {
    Area whole;
    Area pause;
    Area speed;
    Area bar; /* all that a finger may land on */
    Area main_button;
    Area report;
    Area back;
} Deck;

typedef struct {
    Session *session;
    Browsing *browsing;
    Announcer *announcer;

    RaceReplay race;
    RaceFrame frame;
    SeatInfo seats[MAX_SEATS];
    RaceView view;
    RaceAnnouncements announcements;
    uint32_t speed;
    bool is_whole_race;
    bool reportable; /* it is another player's run, from the server */
    bool paused;
    bool dragging;
    bool ready; /* its images are made, so it can play without a stutter */
} Watch;

/* Upright, the bar has a row to itself. */
static Deck arrange_deck(const Layout *layout, const Watch *watch) {
    const float gap = layout->gap;
    Area rest = area_grown(layout->safe, -10);
    Area row = area_centred(area_cut(&rest, SIDE_BOTTOM, CONTROL_SIZE, gap), 1260, CONTROL_SIZE);
    Deck deck = {.pause = area_cut(&row, SIDE_LEFT, layout->compact ? 84 : 106, gap)};
    deck.speed = area_cut(&row, SIDE_LEFT, layout->compact ? 72 : 88, gap);
    deck.back = area_cut(&row, SIDE_RIGHT, layout->compact ? 84 : 120, gap);
    deck.main_button = area_cut(&row, SIDE_RIGHT, layout->upright ? row.width : fminf(row.width * 0.4F, 266), gap);
    deck.bar = layout->upright ? area_cut(&rest, SIDE_BOTTOM, CONTROL_SIZE, gap) : row;
    if (watch->reportable) {
        deck.report = area_cut(&deck.bar, SIDE_RIGHT, layout->compact ? 84 : 106, gap);
    }
    deck.bar.x += 14;
    deck.bar.width -= 28;
    deck.whole = (Area){0, area_bottom(rest), layout->whole.width, layout->whole.height - area_bottom(rest)};
    return deck;
}

static RaceSight take_sight(const ScreenContext *context, Watch *watch) {
    race_replay_frame(&watch->race, &watch->frame);
    return (RaceSight){.layout = *context->layout,
                       .frame = &watch->frame,
                       .course = &race_replay_chosen(&watch->race)->course,
                       .seats = watch->seats,
                       .best = NO_RECORD,
                       .rival_opacity = REPLAYED_RIVAL_OPACITY,
                       .covered = area_bottom(context->layout->safe) - arrange_deck(context->layout, watch).whole.y +
                                  TITLE_HEIGHT,
                       .is_replay = true,
                       .reduced_motion = context->reduced_motion,
                       .mute_emotes = true};
}

static void add_named_replay(const UserData *user, Watch *watch, uint32_t seat, const NamedReplay *replay) {
    const bool own = replay->player == 0 || replay->player == userdata_player(user);
    Avatar *avatar = &watch->seats[seat].avatar;
    avatar->look = own ? user->preferences.avatar.look : look_default(replay->player);
    text_copy(avatar->name, sizeof avatar->name, replay->name);
    race_replay_add(&watch->race, seat, &replay->replay);
}

static void set_up(Watch *watch, const GameParts *parts) {
    watch->session = parts->session;
    watch->browsing = parts->browsing;
    watch->announcer = parts->announcer;
    watch->speed = USUAL_SPEED;
    race_view_open(&watch->view, watch->announcer);
}

static void enter_run(const GameParts *parts, void *state) {
    Watch *watch = state;
    const NamedReplay *watched = &parts->session->watched;
    const Plays *plays = parts->plays;
    watch->reportable = watched->run != 0 && watched->player != userdata_player(parts->user) && plays->online != NULL &&
                        plays->shown == plays->online;
    add_named_replay(parts->user, watch, 0, watched);
    set_up(watch, parts);
}

/* It begins on the player's bird, or else the winner's. */
static void enter_race(const GameParts *parts, void *state) {
    Watch *watch = state;
    const PlayState *play = parts->plays->state;
    Replay replay;
    for (const Standing *bird = play->results.standings; bird < play->results.standings + play->results.count; bird++) {
        if (bird->place > 0 && play_race_replay(parts->plays->shown, bird, &replay)) {
            watch->seats[bird->seat] = (SeatInfo){.bot = bird->bot, .avatar = bird->avatar};
            race_replay_add(&watch->race, bird->seat, &replay);
            watch->race.chosen_seat = bird->player == play->player ? bird->seat : watch->race.chosen_seat;
        }
    }
    if (parts->session->ghost.active) {
        add_named_replay(parts->user, watch, MAX_SEATS - 1, &parts->session->ghost.replay);
    }
    watch->is_whole_race = true;
    set_up(watch, parts);
}

static void leave(void *state) {
    Watch *watch = state;
    race_view_close(&watch->view, watch->announcer);
    race_replay_free(&watch->race);
}

static bool at_end(const Watch *watch) {
    return watch->race.tick >= watch->race.length;
}

/* Nothing on the way is announced, and the picture starts afresh. */
static void jump(Watch *watch, double tick) {
    race_replay_seek(&watch->race, tick);
    announce(watch->announcer,
             (Announcement){.kind = ANNOUNCE_RACE, .value = race_replay_chosen(&watch->race)->run.score});
}

static void seek(const ScreenContext *context, Watch *watch) {
    const Input *input = context->ui->input;
    const Area bar = arrange_deck(context->layout, watch).bar;
    const double length = watch->race.length;
    const bool grabbed = input_pressed(input, ACTION_POINT) && area_contains(area_grown(bar, 8), input->pointer);
    watch->dragging = watch->dragging || grabbed;
    if (watch->dragging) {
        jump(watch, (input->pointer.x - bar.x) / bar.width * length);
    } else if (input_pressed(input, ACTION_LEFT | ACTION_RIGHT)) {
        jump(watch, watch->race.tick + (input_pressed(input, ACTION_LEFT) ? -SEEK_TICKS : SEEK_TICKS));
    } else if (input_pressed(input, ACTION_HOME | ACTION_END)) {
        jump(watch, input_pressed(input, ACTION_HOME) ? 0 : length);
    }
    watch->dragging = watch->dragging && input->pointer_down;
}

static void control(const ScreenContext *context, Watch *watch) {
    Ui *ui = context->ui;
    const Deck deck = arrange_deck(context->layout, watch);
    ui->unused &= ~(Actions)(ACTION_LEFT | ACTION_RIGHT | ACTION_UP | ACTION_DOWN);
    watch->speed += input_pressed(ui->input, ACTION_UP) && watch->speed + 1 < COUNT_OF(SPEEDS) ? 1 : 0;
    watch->speed -= input_pressed(ui->input, ACTION_DOWN) && watch->speed > 0 ? 1 : 0;
    const char *going = watch->paused ? "Play" : "Pause";
    if (ui_button(ui, ID_PAUSE, WIDGET_KEY, deck.pause, at_end(watch) ? "Again" : going) ||
        input_pressed(ui->input, ACTION_PAUSE)) {
        watch->paused = !watch->paused && !at_end(watch);
        if (at_end(watch)) {
            jump(watch, 0);
        }
    }
    if (ui_button(ui, ID_SPEED, WIDGET_KEY, deck.speed, SPEEDS[watch->speed].text)) {
        watch->speed = (watch->speed + 1) % COUNT_OF(SPEEDS);
    }

    if (watch->race.count > 1 && ui_button(ui, ID_NEXT_BIRD, WIDGET_PRIMARY, deck.main_button, "Next bird")) {
        race_replay_choose_next(&watch->race);
        jump(watch, watch->race.tick);
    }
    if (!watch->is_whole_race && ui_button(ui, ID_RACE, WIDGET_PRIMARY, deck.main_button, "Race this ghost")) {
        session_race_ghost(watch->session, &watch->session->watched);
    }
    if (watch->reportable && ui_button(ui, ID_REPORT, WIDGET_KEY, deck.report, "Report")) {
        const NamedReplay *watched = &watch->session->watched;
        browsing_open_report(watch->browsing, context->navigator, watched->player, watched->name, watched->run);
    }
    control_close(context, ID_BACK, deck.back, "Back");
}

static void update(const ScreenContext *context, void *state) {
    Watch *watch = state;
    seek(context, watch);
    control(context, watch);
    const bool still = watch->paused || watch->dragging || !watch->ready;
    const Micros elapsed =
        still ? 0 : (Micros)((double)SDL_min(context->frame_time, LONGEST_FRAME) * SPEEDS[watch->speed].rate);
    race_replay_seek(&watch->race, watch->race.tick + (double)elapsed * TICKS_PER_SECOND / SECONDS(1));
    const RaceSight sight = take_sight(context, watch);
    for (uint32_t seat = 0; seat < MAX_SEATS; seat++) {
        const RunEvents events = watch->race.events[seat] & (seat == watch->race.chosen_seat ? ~0U : RIVAL_EVENTS);
        if (events != 0) {
            race_announce_run(&watch->announcements, watch->announcer, &sight, seat, events);
        }
    }
    if (!still) {
        race_announce_time(&watch->announcements, watch->announcer, &sight);
    }
    race_view_update(&watch->view, sight, elapsed);
}

static void draw_bar(Canvas *canvas, const Watch *watch, Area bar) {
    const LabelStyle style = {.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE};
    const float done = bar.width * (float)(watch->race.tick / max_i32(watch->race.length, 1));
    const Area track = {bar.x, bar.y + 10, bar.width, BAR_THICKNESS};
    const Area knob = {bar.x + done - 9, track.y - 3, 18, 18};
    sprite_draw_rounded(canvas, area_grown(track, 1), BAR_THICKNESS / 2.0F, COLOUR_MUTED);
    sprite_draw_rounded(canvas, (Area){track.x, track.y, fmaxf(done, BAR_THICKNESS), BAR_THICKNESS},
                        BAR_THICKNESS / 2.0F, COLOUR_GOLD);
    sprite_draw_rounded(canvas, area_grown(knob, 3), 12, COLOUR_INK);
    sprite_draw_rounded(canvas, knob, 9, COLOUR_WHITE);
    const int seconds = (int)watch->race.tick / TICKS_PER_SECOND;
    const int length = watch->race.length / TICKS_PER_SECOND;
    label_format(canvas, (Point){bar.x, bar.y + 43}, style, "%d:%02d / %d:%02d", seconds / 60, seconds % 60,
                 length / 60, length % 60);
    if (!canvas->layout.compact) {
        label_draw(canvas, (Point){area_right(bar), bar.y + 43},
                   (LabelStyle){.size = RACE_TEXT_SIZE, .colour = 0xC9BFD6FFU, .align = ALIGN_RIGHT},
                   "Left, right: seek  ·  Up, down: speed");
    }
}

static void draw_title(Canvas *canvas, const Watch *watch, float foot) {
    const Playback *playback = race_replay_chosen(&watch->race);

    char text[96];
    text_format(text, sizeof text, "·  %s, %s  ·  %s", playback->course.mode->title, playback->course.rules->title,
                record_format(record_of(playback->replay.score, playback->replay.hundredths)).text);
    const Area safe = canvas->layout.safe;
    const float width = label_width(canvas, text, RACE_TEXT_SIZE);
    const Badge badge = {&watch->seats[watch->race.chosen_seat], false, COLOUR_WHITE,
                         fminf(safe.width - width - 52, 300), false};
    const float lead = race_badge_width(canvas, badge) + 16;
    const Area area = {safe.x + 10, foot - TITLE_HEIGHT, lead + width + 16, 36};
    sprite_draw_rounded(canvas, area, 12, RACE_GLASS);
    race_badge_draw(canvas, badge, (Point){area.x + 6, area_centre(area).y});
    label_draw(canvas, (Point){area.x + lead, area_centre(area).y},
               (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_WHITE}, text);
}

static void draw(const ScreenContext *context, void *state) {
    Watch *watch = state;
    watch->ready = race_view_prepare(&watch->view, context->canvas, IMAGES_PER_FRAME);
    race_view_draw(&watch->view, context->canvas);
    const Deck deck = arrange_deck(context->layout, watch);
    canvas_fill(context->canvas, deck.whole, COLOUR_INK);
    draw_bar(context->canvas, watch, deck.bar);
    draw_title(context->canvas, watch, deck.whole.y);
}

const Screen WATCH_SCREEN = {
    .name = "watch", .state_size = sizeof(Watch), .enter = enter_run, .update = update, .draw = draw, .leave = leave};

const Screen WATCH_RACE_SCREEN = {
    .name = "watch", .state_size = sizeof(Watch), .enter = enter_race, .update = update, .draw = draw, .leave = leave};
