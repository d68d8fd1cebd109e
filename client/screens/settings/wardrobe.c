/* The player's bird: its name, colour and hat. */
#include "client/screens/screen.h"

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/userdata/nickname.h"

enum {
    ID_NAME = 1,
    ID_DICE,
    ID_DONE,
    ID_COLOURS,
    ID_HATS = ID_COLOURS + BIRD_COLOURS,
    GRID_LEFT = 560,
    GRID_WIDTH = 600,
};

static Area cell(uint32_t index, uint32_t columns, float top, float height) {
    const uint32_t row = index / columns;
    const float pitch = (GRID_WIDTH + 14.0F) / (float)columns;
    return (Area){GRID_LEFT + (float)(index % columns) * pitch, top + (float)row * (height + 14), pitch - 14, height};
}

static Area colour_area(uint32_t colour) {
    return cell(colour, 6, 164, 76);
}

static Area hat_area(uint32_t hat) {
    return cell(hat, 4, 396, 104);
}

static bool update_look(Ui *ui, Look *look) {
    const Look before = *look;
    for (uint32_t i = 0; i < BIRD_COLOURS; i++) {
        if (ui_button(ui, ID_COLOURS + i, look->colour % BIRD_COLOURS == i ? WIDGET_CHOSEN : WIDGET_CARD,
                      colour_area(i), bird_art_colour_name(i))) {
            look->colour = (uint8_t)i;
        }
    }
    for (uint32_t i = 0; i < BIRD_HATS; i++) {
        if (ui_button(ui, ID_HATS + i, look->hat % BIRD_HATS == i ? WIDGET_CHOSEN : WIDGET_CARD, hat_area(i),
                      bird_art_hat_name(i))) {
            look->hat = (uint8_t)i;
        }
    }
    return look->colour != before.colour || look->hat != before.hat;
}

static void update(ScreenContext *context, void *state) {
    (void)state;
    Avatar *avatar = &context->user->preferences.avatar;
    if (ui_icon_button(context->ui, ID_NAME, WIDGET_KEY, (Area){120, 464, 314, 66}, ART_ICON_PENCIL, avatar->name)) {
        navigator_open(context->navigator, SCREEN_NAME);
    }
    if (ui_icon_button(context->ui, ID_DICE, WIDGET_ICON, (Area){448, 464, 72, 66}, ART_ICON_DICE, "Another name")) {
        nickname_make(entropy_number(&context->plays->entropy), avatar->name);
        userdata_save_preferences(context->user);
    }
    if (update_look(context->ui, &avatar->look)) {
        userdata_save_preferences(context->user);
    }
    if (control_back(context, ID_DONE, (Area){120, 552, 400, 66}, "Done")) {
        navigator_back(context->navigator);
    }
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    const Look look = context->user->preferences.avatar.look;
    const LabelStyle heading = {.size = 22, .colour = COLOUR_INK};
    picture_backdrop(context);
    ui_draw_panel(context->canvas, (Area){80, 66, 1120, 592}, "Your bird");
    sprite_draw_rounded(context->canvas, (Area){120, 122, 400, 320}, 24, COLOUR_SKY);
    picture_hovering(context, look, (Point){320, 306}, 2.4F);
    label_format(context->canvas, (Point){GRID_LEFT + 4, 136}, heading, "Colour: %s",
                 bird_art_colour_name(look.colour));
    label_format(context->canvas, (Point){GRID_LEFT + 4, 368}, heading, "Hat: %s",
                 look.hat % BIRD_HATS == 0 ? "None" : bird_art_hat_name(look.hat));
}

static void draw_sample(Canvas *canvas, Area area, Look look, float scale, float drop) {
    const BirdFigure figure = bird_art_figure(look, scale);
    bird_art_draw(canvas, &figure, (Point){area_centre(area).x, area_centre(area).y + drop}, 1);
}

static void decorate(ScreenContext *context, void *state) {
    (void)state;
    for (uint32_t i = 0; i < BIRD_COLOURS; i++) {
        draw_sample(context->canvas, colour_area(i), (Look){.colour = (uint8_t)i}, 0.62F, -1);
    }
    for (uint32_t i = 0; i < BIRD_HATS; i++) {
        draw_sample(context->canvas, hat_area(i), (Look){context->user->preferences.avatar.look.colour, (uint8_t)i},
                    0.85F, 8);
    }
}

/* Once, on the way out, since a server limits how often a name or look may change. */
static void leave(ScreenContext *context, void *state) {
    (void)state;
    plays_send_avatar(context->plays);
}

const Screen WARDROBE_SCREEN = {
    .name = "wardrobe", .update = update, .draw = draw, .decorate = decorate, .leave = leave};
