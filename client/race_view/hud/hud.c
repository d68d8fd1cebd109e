#include "client/race_view/hud/hud.h"

#include <math.h>
#include <string.h>

#include "client/race_view/hud/standings_bar.h"
#include "client/race_view/scene/badges.h"
#include "client/race_view/scene/piece_sign.h"

#define FEED_SECONDS 4.0
#define EMOTE_SECONDS 2.5
#define EMOTE_SCALE 0.8F

enum {
    CHIP_HEIGHT = 38,
    CHIP_RADIUS = 12,
    FEED_PITCH = 32,
    FEED_HEIGHT = 28,
    COMPACT_FEED_LINES = 2,
    MAX_EMOTES_SHOWN = 8,
};

void hud_hear(Hud *hud, const RaceScene *scene, const Announcement *announcement) {
    score_display_hear(&hud->score, announcement);
    const bool restarts = scene->mode != NULL && scene->mode->restarts;
    const bool fell = announcement->kind == (restarts ? ANNOUNCE_OUT : ANNOUNCE_CRASH);
    const bool finished = announcement->kind == ANNOUNCE_FINISH;
    const bool emote = announcement->kind == ANNOUNCE_EMOTE && !scene->sight.mute_emotes && announcement->value >= 0 &&
                       announcement->value < EMOTE_COUNT;
    if (!(emote || fell || finished) || announcement->seat >= MAX_SEATS) {
        return;
    }
    FeedLine line = {announcement->seat, announcement->own, ART_NONE, scene->now + FEED_SECONDS, finished};
    if (emote) {
        line.emote = (ArtId)(ART_EMOTE_HELLO + announcement->value);
        hud->emotes[line.seat] = line;
        hud->emotes[line.seat].until = scene->now + EMOTE_SECONDS;
    }
    memmove(hud->feed + 1, hud->feed, (FEED_LINES - 1) * sizeof line);
    hud->feed[0] = line;
}

static void draw_feed_line(Canvas *canvas, const SeatInfo *seat, const FeedLine *line, Point left) {
    const Badge badge = {seat, line->emote == ART_NONE && !line->finished, line->own ? COLOUR_GOLD : COLOUR_WHITE, 200,
                         false};
    const float end = left.x + 4 + race_badge_width(canvas, badge);
    sprite_draw_rounded(canvas, (Area){left.x, left.y - FEED_HEIGHT / 2.0F, end - left.x + 46, FEED_HEIGHT}, 14,
                        RACE_GLASS);
    race_badge_draw(canvas, badge, (Point){left.x + 4, left.y});
    if (badge.fallen) {
        label_draw(canvas, (Point){end + 7, left.y}, (LabelStyle){.size = RACE_TEXT_SIZE, .colour = RACE_BAD}, "fell");
    } else if (line->finished) {
        race_display_flag(canvas, (Point){end + 22, left.y}, 0.5F);
    } else {
        sprite_draw_art(canvas, line->emote, (Point){end + 22, left.y}, 0.42F);
    }
}

/* Where room is narrow, it lies under the ground, until buttons take that place. A set piece's sign
 * pushes it up. */
static void draw_feed(const Hud *hud, const RaceScene *scene, Canvas *canvas) {
    const Layout *layout = &canvas->layout;
    const Area middle = scene->places.middle;
    if (scene->places.narrow && (scene->sight.frame->own == NULL || scene->out_for > 0 || scene->sight.is_replay)) {
        return;
    }
    const bool pushed = scene->places.narrow && piece_sign_due(&scene->sight).piece != PIECE_NONE;
    const size_t most = layout->compact || scene->places.narrow ? COMPACT_FEED_LINES : FEED_LINES;
    const size_t lines = pushed ? 1 : most;
    const float corner = layout->compact ? area_bottom(scene->places.top) + 10 : middle.y;
    const float under_display =
        18 + (scene->mode->display_bottom != NULL ? scene->mode->display_bottom(scene) + 2 : corner);
    const float top = scene->places.narrow ? area_bottom(middle) - (pushed ? 70.0F : 44) : under_display;
    for (size_t i = 0; i < lines && hud->feed[i].until > scene->now; i++) {
        const FeedLine *line = &hud->feed[i];
        const float leaving = scene->sight.reduced_motion ? 0 : fmaxf(1 - (float)(line->until - scene->now) * 4, 0);
        draw_feed_line(canvas, &scene->sight.seats[line->seat], line,
                       (Point){middle.x - (middle.x + 270) * leaving * leaving, top + (float)i * FEED_PITCH});
    }
}

static void draw_watching(Canvas *canvas, Point centre, const SeatInfo *seat) {
    const Badge badge = {seat, false, COLOUR_INK, 300, false};
    const float lead = label_width(canvas, "Watching", RACE_TEXT_SIZE) + 24;
    const float width = lead + race_badge_width(canvas, badge) + 18;
    const Area area = {centre.x - width / 2, centre.y - CHIP_HEIGHT / 2.0F, width, CHIP_HEIGHT};
    sprite_draw_rounded(canvas, area_grown(area, 3), CHIP_RADIUS + 3, COLOUR_INK);
    sprite_draw_rounded(canvas, area, CHIP_RADIUS, COLOUR_PAPER);
    label_draw(canvas, (Point){area.x + 16, area_centre(area).y},
               (LabelStyle){.size = RACE_TEXT_SIZE, .colour = COLOUR_MUTED}, "Watching");
    race_badge_draw(canvas, badge, (Point){area.x + lead, area_centre(area).y});
}

static void draw_followed(const Hud *hud, const RaceScene *scene, Canvas *canvas, const BirdFrame *followed) {
    const HudPlaces *places = &scene->places;
    const bool digits = !scene->mode->keeps_score;
    if (followed->own) {
        if (digits) {
            score_display_draw(canvas, &hud->score, places);
        }
        score_display_draw_best(canvas, &hud->score, places);
        return;
    }
    if (digits) {
        sprite_draw_number(canvas, (uint32_t)max_i32(followed->run.score, 0), places->score, places->score_scale,
                           colour_as_tint(COLOUR_WHITE));
    }
    draw_watching(canvas, places->watching, &scene->sight.seats[followed->seat]);
}

void hud_draw(const Hud *hud, const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    const BirdFrame *followed = scene->followed;
    if (frame->bird_count > 1) {
        draw_feed(hud, scene, canvas);
    }
    if (frame->bird_count + (scene->mode->level ? frame->ghost_count : 0) > 1) {
        standings_bar_draw(scene, &hud->close_calls, canvas);
    }
    if (frame->tick >= 0 && followed != NULL) {
        draw_followed(hud, scene, canvas, followed);
    }
    if (frame->closes_at > frame->tick && frame->closes_at > 0 && frame->alive > 0) {
        char text[32];
        text_format(text, sizeof text, "Closes in %d s",
                    (int)ceil((frame->closes_at - frame->tick) / TICKS_PER_SECOND));
        race_display_note(canvas, scene->places.notes, text);
    }
    score_display_draw_count(canvas, &hud->score, &scene->places);
}

static void draw_emote(Canvas *canvas, ArtId emote, Point at) {
    Sprite sprite = sprite_of(canvas, emote, EMOTE_SCALE);
    sprite.rim = 3;
    sprite_draw(canvas, &sprite, at, COLOUR_WHITE);
}

void hud_draw_bubbles(const Hud *hud, const RaceScene *scene, Canvas *canvas) {
    const RaceFrame *frame = scene->sight.frame;
    uint32_t emotes = 0;
    for (uint32_t i = 0; i < frame->bird_count && emotes < MAX_EMOTES_SHOWN; i++) {
        const FeedLine *emote = &hud->emotes[frame->birds[i].seat];
        if (emote->until > scene->now) {
            const Point at = race_bird_point(scene, &frame->birds[i]);
            draw_emote(canvas, emote->emote, (Point){at.x - 52, at.y - 62});
            emotes++;
        }
    }
    if (frame->own != NULL && frame->own == scene->followed && frame->bird_count + frame->ghost_count > 1 &&
        !scene->sight.is_replay && (scene->mode->arrange == NULL || frame->own->pose.state == BIRD_IDLE)) {
        const Point at = race_bird_point(scene, frame->own);
        sprite_draw_art(canvas, ART_YOU, (Point){at.x, at.y - 70}, 0.85F);
    }
}

void hud_prewarm_bubbles(Canvas *canvas) {
    sprite_draw_art(canvas, ART_YOU, (Point){0, 0}, 0.85F);
    for (int emote = 0; emote < EMOTE_COUNT; emote++) {
        draw_emote(canvas, (ArtId)(ART_EMOTE_HELLO + emote), (Point){0, 0});
    }
}

void hud_prewarm(Canvas *canvas) {
    const SeatInfo seat = {.bot = true};
    label_prewarm(canvas, RACE_TEXT);
    standings_bar_prewarm(canvas);
    draw_watching(canvas, (Point){0, 0}, &seat);
    draw_feed_line(canvas, &seat, &(FeedLine){.finished = true}, (Point){0, 0});
    for (int emote = 0; emote < EMOTE_COUNT; emote++) {
        draw_feed_line(canvas, &seat, &(FeedLine){.emote = (ArtId)(ART_EMOTE_HELLO + emote)}, (Point){0, 0});
    }
}
