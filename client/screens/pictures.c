#include "client/screens/pictures.h"

#include <math.h>

#include "client/gfx/team_mark.h"
#include "client/session/party_words.h"
#include "common/sim/mode.h"

#define NAME_BEFORE_TAG 130.0F

float picture_sway_time(const ScreenContext *context) {
    return context->reduced_motion ? 0 : (float)context->age / SECONDS(1);
}

void picture_art_within(Canvas *canvas, ArtId art, Area area, float max_scale) {
    const Sprite natural = sprite_of(canvas, art, 1);
    const float fitting = fminf(area.width / natural.width, area.height / natural.height);
    sprite_draw_art(canvas, art, area_centre(area), fminf(fitting, max_scale));
}

void picture_hovering(const ScreenContext *context, Look look, Point centre, float scale) {
    const float time = picture_sway_time(context);
    BirdFigure figure = bird_art_figure(look, scale);
    figure.wing_age += time * 30;
    bird_art_draw(context->canvas, &figure, (Point){centre.x, centre.y + 4 * scale * sinf(time * 3)}, 1);
}

void picture_bird_and_icon(const ScreenContext *context, Area area, Look look, ArtId icon) {
    const Point centre = area_centre(area);
    sprite_draw_rounded(context->canvas, area_centred(area, 300, 130), 65, COLOUR_SKY);
    picture_hovering(context, look, (Point){centre.x - 60, centre.y + 5}, 0.95F);
    sprite_draw_art(context->canvas, icon, (Point){centre.x + 76, centre.y}, 1.6F);
}

float picture_name(Canvas *canvas, Point left, const char *name, PlayerId player, float max_width) {
    const LabelStyle small = {.size = 14, .colour = COLOUR_MUTED};
    const PlayerTag tag = player_tag(player);
    const float mark = player == 0 ? 28 : label_width(canvas, tag.text, small.size);
    /* A tag must not crowd out the name that it tells apart. */
    const bool marked = player == 0 || max_width - mark - 14 >= fminf(label_width(canvas, name, 21), NAME_BEFORE_TAG);
    const LabelStyle style = {
        .size = 21, .colour = COLOUR_INK, .max_width = fmaxf(max_width - (marked ? mark + 14 : 0), 1)};
    label_draw(canvas, left, style, name);
    const float end = left.x + 7 + fminf(label_width(canvas, name, style.size), style.max_width);
    if (player == 0) {
        sprite_draw_art(canvas, ART_ICON_ROBOT, (Point){end + 14, left.y - 1}, 0.6F);
    } else if (marked) {
        label_draw(canvas, (Point){end, left.y + 2}, small, tag.text);
    }
    return marked ? end + mark + 7 : end;
}

float picture_player(Canvas *canvas, Point left, const SeatInfo *seat, float max_width) {
    const BirdFigure figure = bird_art_figure(seat->avatar.look, 0.4F);
    bird_art_draw(canvas, &figure, (Point){left.x + 24, left.y + 2}, 1);
    team_mark_draw(canvas, seat->team, (Point){left.x + 38, left.y + 8});
    return picture_name(canvas, (Point){left.x + 52, left.y}, seat->avatar.name, seat->bot ? 0 : seat->player,
                        max_width - 52);
}

bool picture_countdown(const ScreenContext *context, const PlayState *play, Area area, Align align) {
    if (play->starts_at <= context->now) {
        return false;
    }
    char text[48];
    text_format(text, sizeof text, "%s in %d s", party_round_words(play).text,
                (int)((play->starts_at - context->now) / SECONDS(1)) + 1);
    ui_draw_paragraph(context->canvas, area, (LabelStyle){.size = 30, .colour = COLOUR_GOOD, .align = align}, text);
    return true;
}

ArtId picture_mode_icon(ModeId mode) {
    static const ArtId ICONS[MODE_COUNT] = {
        [MODE_SURVIVAL] = ART_ICON_SURVIVAL, [MODE_SPRINT] = ART_ICON_SPRINT,     [MODE_FEAST] = ART_ICON_FEAST,
        [MODE_DAILY] = ART_ICON_DAILY,       [MODE_PRACTICE] = ART_ICON_PRACTICE, [MODE_MAZE] = ART_ICON_MAZE};
    return ICONS[mode] == ART_NONE ? ART_ICON_FLAG : ICONS[mode];
}

void picture_note(Canvas *canvas, Area area, ArtId icon, const char *text) {
    sprite_draw_rounded(canvas, area, 16, COLOUR_SKY);
    area_cut(&area, SIDE_RIGHT, 12, 0);
    picture_art_within(canvas, icon, area_cut(&area, SIDE_LEFT, 80, 0), 1);
    ui_draw_paragraph(canvas, area, (LabelStyle){.size = 21, .colour = COLOUR_INK}, text);
}

float picture_reach(Canvas *canvas, Point left, Reach reach) {
    static const Colour COLOURS[] = {
        [REACH_THIS_COMPUTER] = COLOUR_BAD, [REACH_THIS_NETWORK] = COLOUR_CAUTION, [REACH_INTERNET] = COLOUR_GOOD};
    return ui_draw_tag(canvas, left, COLOURS[reach], reach_label(reach));
}
