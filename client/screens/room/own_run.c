#include "client/screens/room/own_run.h"

#include "client/gfx/sprite.h"
#include "client/screens/room/progress_strip.h"
#include "client/session/party_words.h"
#include "client/ui/scoring.h"
#include "common/sim/mode.h"

bool own_run_is_new_best(const OwnRun *run) {
    const Standing *own = &run->review->own;
    const Record record = record_of(own->score, own->hundredths);
    const PlayState *play = run->plays->state;
    const bool beaten = play->has_receipt && play->receipt.ranked && play->receipt.best > record;
    return own->place > 0 && run->tracker->counts && record > 0 && record > run->tracker->best_before && !beaten;
}

static void draw_figure(Canvas *canvas, Area figures, uint32_t column, const char *title, const char *value, bool lit) {
    Area area = area_column(figures, column, 3, canvas->layout.gap);
    sprite_draw_rounded(canvas, area, 16, lit ? COLOUR_OWN_ROW : COLOUR_PAPER_SHADE);
    area = area_grown(area, -3);
    ui_draw_paragraph(canvas, area_cut(&area, SIDE_TOP, area.height * 0.38F, 0),
                      (LabelStyle){.size = 18, .colour = lit ? COLOUR_BAD : COLOUR_MUTED, .align = ALIGN_CENTRE},
                      title);
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 34, .colour = COLOUR_INK, .align = ALIGN_CENTRE}, value);
}

static void draw_fate(const ScreenContext *context, const OwnRun *run, Area area) {
    const Fate fate = scoring_fate(run->plays->state, run->review->is_duel, context->age, run->race_notice);
    const LabelStyle style = {.size = 21, .colour = fate.trouble ? COLOUR_BAD : COLOUR_INK, .align = ALIGN_CENTRE};
    const Point at = area_centre(area_cut(&area, SIDE_TOP, area.height * 0.45F, 0));
    const Point icon = {at.x - label_width(context->canvas, fate.headline, style.size) / 2 - 20, at.y};
    label_draw(context->canvas, at, style, fate.headline);
    if (fate.trouble || run->plays->state->has_receipt) {
        sprite_draw_art(context->canvas, fate.trouble ? ART_ICON_WARNING : ART_TICK, icon, fate.trouble ? 0.55F : 0.7F);
    }
    ui_draw_paragraph(context->canvas, area, (LabelStyle){16, COLOUR_MUTED, .align = ALIGN_CENTRE}, fate.detail);
}

/* On one line, which leaves room for the progress strip. */
static void draw_ranked_fate(Canvas *canvas, const PlayState *play, Area area) {
    const Fate fate = scoring_fate(play, false, 0, "");
    const LabelStyle style = {.size = 16, .colour = COLOUR_MUTED};
    char words[96];
    text_format(words, sizeof words, "%s. %s", fate.headline, fate.detail);
    area = area_centred(area, label_width(canvas, words, style.size) + 30, area.height);
    sprite_draw_art(canvas, ART_TICK, area_centre(area_cut(&area, SIDE_LEFT, 24, 4)), 0.5F);
    ui_draw_paragraph(canvas, area, style, words);
}

/* For a challenge, whose receipt speaks of its own board. */
static void draw_best_try(Canvas *canvas, const PlayState *play, Area figures) {
    const bool listed = play->has_receipt && play->receipt.rank > 0 && play->receipt.best > 0;
    draw_figure(canvas, figures, 1, "Best try", listed ? record_format(play->receipt.best).text : "–",
                listed && play->receipt.personal_best);
    draw_figure(canvas, figures, 2, "Its board", listed ? scoring_ordinal(play->receipt.rank).text : "–", false);
}

void own_run_draw(const ScreenContext *context, const OwnRun *run, Area figures, Area fate) {
    const Standing *own = &run->review->own;
    const PlayState *play = run->plays->state;
    if (own->place == 0) {
        char text[96];
        text_format(text, sizeof text, "You did not fly in this one. %s.", party_watching_words(play));
        ui_draw_paragraph(context->canvas, figures, (LabelStyle){22, COLOUR_MUTED, .align = ALIGN_CENTRE}, text);
        return;
    }
    const bool ranked = play->has_receipt && play->receipt.ranked;
    const bool fresh = own_run_is_new_best(run);
    const Record record = record_of(own->score, own->hundredths);
    const Record best = max_i32(max_i32(record, run->tracker->best_before), ranked ? play->receipt.best : 0);
    const char *best_title = play->course.mode->daily ? "Best today" : "Best";
    draw_figure(context->canvas, figures, 0, own->hundredths > 0 ? "Time" : "Score", record_format(record).text, false);
    if (play->room.challenge != 0) {
        draw_best_try(context->canvas, play, figures);
        draw_fate(context, run, fate);
        return;
    }
    draw_figure(context->canvas, figures, 1, fresh ? "New best!" : best_title,
                record_format(run->tracker->counts || !run->review->is_duel ? best : run->tracker->best_before).text,
                fresh);
    draw_figure(context->canvas, figures, 2, plays_is_solo(run->plays) ? "Solo board" : "Leaderboard",
                ranked && play->receipt.best > 0 ? scoring_ordinal(play->receipt.rank).text : "–", false);
    if (ranked) {
        progress_strip_draw(context, play, run->user, area_cut(&fate, SIDE_TOP, fate.height * 0.58F, 0), record);
        draw_ranked_fate(context->canvas, play, fate);
    } else {
        draw_fate(context, run, fate);
    }
}
