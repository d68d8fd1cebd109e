/* A race's places, the server's receipt, and the way to the next race. */
#include "client/scenes/scene.h"

#include <math.h>

#include "client/scenes/emotes.h"
#include "common/base/memory.h"
#include "common/sim/mode.h"

enum {
    ID_AGAIN = 1,
    ID_LEAVE,
    ID_PRACTISE,
    ID_PAGE,
    ID_EMOTES,
};

enum {
    PAGE_ROWS = 8,
    LIST_LEFT = 590,
    LIST_WIDTH = 566,
    PODIUM_MIDDLE = 341,
    PODIUM_FLOOR = 384,
    FOOT = 570,
    CONFETTI = 48,
};

typedef struct {
    bool armed;
    uint32_t page;
    bool entered;
    bool shared; /* another bird has the same place */
    Standing own;
} Review;

static void enter(Game *game, void *state) {
    Review *review = state;
    const Results *results = &game->state->results;
    for (uint32_t i = 0; i < results->count; i++) {
        if (results->standings[i].player == game->state->player) {
            *review = (Review){
                .page = i / PAGE_ROWS, .entered = results->standings[i].place > 0, .own = results->standings[i]};
        }
    }
    for (uint32_t i = 0; i < results->count; i++) {
        const Standing *other = &results->standings[i];
        review->shared = review->shared || (other->place == review->own.place && other->player != review->own.player);
    }
}

static void update(Game *game, void *state) {
    Review *review = state;
    Ui *ui = &game->ui;
    const bool lingered = game->scene_age > SECONDS(3);
    if (game->def.races > 0 && game->races_finished >= game->def.races) {
        game->quit = lingered;
        return;
    }
    game_guard_from_flaps(game, &review->armed);
    const bool friends = !game->state->room.is_public && !game_is_solo(game);
    const bool practising = game->state->course.mode->solo;
    const bool again = ui_icon_button(ui, ID_AGAIN, WIDGET_PRIMARY, (Area){856, FOOT, 300, 68}, ART_ICON_AGAIN,
                                      friends ? "Rematch" : "Race again");
    const bool leave = game_back(game, ID_LEAVE, (Area){124, FOOT, 200, 68}, "Leave");
    const bool practise = !practising && ui_icon_button(ui, ID_PRACTISE, WIDGET_BUTTON, (Area){340, FOOT, 218, 68},
                                                        ART_ICON_PRACTICE, "Practise");
    game_choose_page(game, ID_PAGE, (Area){LIST_LEFT, 498, 176, 54}, game->state->results.count, PAGE_ROWS,
                     &review->page);
    if (!game_is_solo(game)) {
        emotes_offer(game, ID_EMOTES, (Area){780, 498, 376, 54});
    }
    if (again || (game->def.autopilot && lingered)) {
        game_race_again(game);
    } else if (leave) {
        game_leave_room(game);
    } else if (practise) {
        game_practise(game);
    }
}

static Record standing_record(const Standing *standing) {
    return record_of(standing->score, standing->hundredths);
}

static void draw_row(Game *game, const Standing *standing, float y) {
    const LabelStyle style = {.size = 22, .colour = COLOUR_INK, .align = ALIGN_RIGHT};
    const bool own = standing->player == game->state->player;
    sprite_draw_rounded(game->canvas, (Area){LIST_LEFT, y - 21, LIST_WIDTH, 43}, 14,
                        own ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    const float end =
        game_draw_player(game, (Point){LIST_LEFT + 58, y}, &standing->profile, standing->bot, own ? 250 : 300);
    if (own) {
        ui_draw_tag(game->canvas, (Point){end, y}, COLOUR_INK, "YOU");
    }
    if (standing->place > 0) {
        label_format(game->canvas, (Point){LIST_LEFT + 48, y}, style, "%u", (unsigned)standing->place);
    }
    label_draw(game->canvas, (Point){LIST_LEFT + LIST_WIDTH - 18, y}, style,
               standing->place > 0 ? record_format(standing_record(standing)).text : "no start");
    if (game->state->seats[standing->seat].player == standing->player) {
        emotes_draw_bubble(game, standing->seat, (Point){LIST_LEFT + 82, y});
    }
}

static void draw_podium(Game *game) {
    static const float SIDES[] = {0, -136, 136};
    static const struct {
        float height;
        Colour face;
        Colour top;
    } STEPS[] = {{120, 0xFFC933FFU, 0xFFE58AFFU}, {88, 0xB9C4DCFFU, 0xE2E8F5FFU}, {64, 0xDD9659FFU, 0xF2BE8CFFU}};
    const Results *results = &game->state->results;
    sprite_draw_rounded(game->canvas, (Area){124, 104, 434, PODIUM_FLOOR - 96}, 20, COLOUR_SKY);
    for (uint32_t i = 0; i < SDL_min(results->count, COUNT_OF(SIDES)) && results->standings[i].place > 0; i++) {
        const Standing *standing = &results->standings[i];
        const uint32_t step = SDL_min(standing->place - 1, i);
        const float x = PODIUM_MIDDLE + SIDES[i];
        const Area block = {x - 62, PODIUM_FLOOR - STEPS[step].height, 124, STEPS[step].height + 5};
        sprite_draw_rounded(game->canvas, area_grown(block, 3), 13, COLOUR_INK);
        sprite_draw_rounded(game->canvas, block, 10, STEPS[step].face);
        sprite_draw_rounded(game->canvas, (Area){block.x + 5, block.y + 4, block.width - 10, 10}, 5, STEPS[step].top);
        label_format(game->canvas, (Point){x, area_centre(block).y + 5},
                     (LabelStyle){34, COLOUR_WHITE, ALIGN_CENTRE, 0, COLOUR_INK}, "%u", (unsigned)standing->place);
        game_draw_hovering(game, standing->profile.look, (Point){x, block.y - 42}, 0.95F);
        if (standing->place == 1) {
            sprite_draw_art(game->canvas, ART_CROWN, (Point){x, block.y - 126}, 1.3F);
        }
    }
}

/* The player's best over every server and solo play, which this one's receipt cannot know. */
static bool is_new_best(const Game *game, const Review *review) {
    const Record record = standing_record(&review->own);
    const PlayState *play = game->state;
    const bool beaten = play->has_receipt && play->receipt.ranked && play->receipt.best > record;
    return review->entered && !game->def.autopilot && record > 0 && record > game_personal_best(game) && !beaten;
}

static void draw_figure(Canvas *canvas, uint32_t column, const char *title, const char *value, bool lit) {
    const Area area = {124 + (float)column * 148, 406, 138, 106};
    const float x = area_centre(area).x;
    sprite_draw_rounded(canvas, area, 16, lit ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    label_draw(canvas, (Point){x, area.y + 24},
               (LabelStyle){.size = 18, .colour = lit ? COLOUR_BAD : COLOUR_MUTED, .align = ALIGN_CENTRE}, title);
    const float size = label_width(canvas, value, 44) < area.width - 12 ? 44 : 25;
    label_draw(canvas, (Point){x, area.y + 68}, (LabelStyle){.size = size, .colour = COLOUR_INK, .align = ALIGN_CENTRE},
               value);
}

static void draw_own_run(Game *game, const Review *review) {
    const PlayState *play = game->state;
    const Point foot = {PODIUM_MIDDLE, 536};
    const LabelStyle note = {.size = 18, .colour = COLOUR_MUTED, .align = ALIGN_CENTRE};
    if (!review->entered) {
        label_draw(game->canvas, (Point){PODIUM_MIDDLE, 470}, note, "You watched this one.");
        return;
    }
    const bool ranked = play->has_receipt && play->receipt.ranked;
    const bool fresh = is_new_best(game, review);
    const Record record = standing_record(&review->own);
    const Record best = max_i32(max_i32(record, game_personal_best(game)), ranked ? play->receipt.best : 0);
    char rank[16];
    text_format(rank, sizeof rank, "#%u", (unsigned)play->receipt.rank);
    draw_figure(game->canvas, 0, review->own.hundredths > 0 ? "Time" : "Score", record_format(record).text, false);
    draw_figure(game->canvas, 1, fresh ? "New best!" : "Best", record_format(best).text, fresh);
    draw_figure(game->canvas, 2, game_is_solo(game) ? "Solo rank" : "Rank", ranked ? rank : "–", false);
    const char *saved = ranked ? "Saved to the leaderboard" : "Saved, but not ranked";
    label_draw(game->canvas, foot, note, play->has_receipt ? saved : "Not saved yet");
}

static void format_title(char *out, size_t capacity, const Review *review, uint32_t count) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    const uint32_t place = review->own.place;
    const bool regular = place % 10 < COUNT_OF(ENDINGS) && place / 10 % 10 != 1;
    if (!review->entered || count == 1) {
        text_copy(out, capacity, "Results");
    } else if (place == 1) {
        text_copy(out, capacity, review->shared ? "A tie for first!" : "You won!");
    } else {
        text_format(out, capacity, "%u%s of %u", (unsigned)place, ENDINGS[regular ? place % 10 : 0], (unsigned)count);
    }
}

static void draw(Game *game, void *state) {
    const Review *review = state;
    const PlayState *play = game->state;
    char title[32];
    format_title(title, sizeof title, review, play->results.count);
    game_draw_backdrop(game);
    ui_draw_panel(game->canvas, (Area){90, 52, 1100, 616}, title);
    draw_podium(game);
    draw_own_run(game, review);
    for (uint32_t row = 0; row < PAGE_ROWS; row++) {
        const uint32_t i = review->page * PAGE_ROWS + row;
        const float y = 125 + (float)row * 48;
        if (i < play->results.count) {
            draw_row(game, &play->results.standings[i], y);
        } else {
            sprite_draw_rounded(game->canvas, (Area){LIST_LEFT, y - 21, LIST_WIDTH, 43}, 14,
                                colour_faded(COLOUR_PAPER_SHADE, 0.4F));
        }
    }
    if (!game_is_solo(game) && play->starts_at > game->now) {
        label_format(game->canvas, (Point){707, FOOT + 32},
                     (LabelStyle){.size = 22, .colour = COLOUR_GOOD, .align = ALIGN_CENTRE}, "Next race in %d",
                     (int)((play->starts_at - game->now) / SECONDS(1)) + 1);
    }
}

/* One shower of confetti, for a win over somebody or a new best. */
static void decorate(Game *game, void *state) {
    static const Colour COLOURS[] = {COLOUR_GOLD, 0xF0565CFFU, 0x3E9BF0FFU, 0x5FD068FFU, 0xFF8FC4FFU};
    const Review *review = state;
    const float time = game_sway_time(game);
    const bool won = review->own.place == 1 && !review->shared && game->state->results.count > 1;
    for (uint32_t i = 0; i < CONFETTI && time > 0 && time < 5 && (won || is_new_best(game, review)); i++) {
        const float phase = time * 5 + (float)i;
        const float x = (float)(i * 487 % STAGE_WIDTH) + 24 * sinf(phase / 2);
        const float y = time * (float)(230 + i * 53 % 150) - (float)(i * 97 % 380) - 20;
        canvas_fill(game->canvas, (Area){x, y, 12, 3 + 11 * fabsf(sinf(phase))}, COLOURS[i % COUNT_OF(COLOURS)]);
    }
}

const Scene RESULTS_SCENE = {.name = "results",
                             .state_size = sizeof(Review),
                             .online = true,
                             .enter = enter,
                             .update = update,
                             .draw = draw,
                             .decorate = decorate};
