/* Tiers, medals and records against friends, as several screens show them. */
#pragma once

#include "client/screens/screen_context.h"
#include "common/model/awards.h"
#include "common/model/board.h"
#include "common/model/tiers.h"

/* MEDAL_NONE is a faint one. */
void picture_medal(Canvas *canvas, Medal medal, Point centre, float scale);

void picture_tier_badge(Canvas *canvas, const Tier *tier, Point centre, float scale);

/* A bar that is filled as far as the tier has come. */
void picture_tier_bar(Canvas *canvas, const Tier *tier, Area area);

/* A bird in the middle of the area, with its hat and its trail. */
void picture_look(const ScreenContext *context, Look look, Area area, bool hovering);

typedef struct {
    char text[48];
} AwardText;

/* As "Silver at 34.00 s": the next above `held`. Empty after gold. */
AwardText next_medal_text(ModeId mode, RulesId rules, Medal held);

/* As "You lead 5–3". Empty if neither has beaten the other. */
AwardText head_to_head_text(HeadToHead record);
