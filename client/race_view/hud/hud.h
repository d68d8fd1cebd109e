/* What every mode shows around the race: the score, the feed of who fell, and the standings, which lie along the
 * ground where they hide nothing. */
#pragma once

#include "client/race_view/hud/close_calls.h"
#include "client/race_view/hud/score_display.h"
#include "client/race_view/scene/race_scene.h"

enum {
    FEED_LINES = 4,
};

/* Someone fell, finished, or made an emote. */
typedef struct {
    uint32_t seat;
    bool own;
    ArtId emote; /* or ART_NONE */
    double until;
    bool finished;
} FeedLine;

typedef struct {
    ScoreDisplay score;
    CloseCalls close_calls;
    FeedLine feed[FEED_LINES];  /* newest first */
    FeedLine emotes[MAX_SEATS]; /* the last from each seat */
} Hud;

void hud_hear(Hud *hud, const RaceScene *scene, const Announcement *announcement);

/* Emotes over their birds, and "you" over the player's. These are drawn in the world's view. */
void hud_draw_bubbles(const Hud *hud, const RaceScene *scene, Canvas *canvas);
void hud_prewarm_bubbles(Canvas *canvas);

void hud_draw(const Hud *hud, const RaceScene *scene, Canvas *canvas);
void hud_prewarm(Canvas *canvas);
