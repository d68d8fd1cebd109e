/* The player's bird: its name, colour and hat. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/userdata/nickname.h"

enum {
    ID_NAME = 1,
    ID_DICE,
    ID_DONE,
    ID_COLOURS,
    ID_HATS = ID_COLOURS + BIRD_COLOURS,
};

enum {
    ROWS = 2, /* of colours, and of hats */
};

typedef struct {
    Area panel;
    Area bird;
    Area name;
    Area dice;
    Area done;
    Area colour_title;
    Area colours;
    Area hat_title;
    Area hats;
    float gap;
} Places;

static Places arrange(const Layout *layout) {
    const float gap = layout->gap;
    const float heading = layout->compact ? 28 : 40;
    Page page = layout->upright ? page_fit(layout, 520, 720) : page_fit(layout, 1040, 430);
    Places places = {.panel = page.panel, .done = page.footer, .gap = gap};
    Area choices = page.body;
    if (layout->upright) {
        places.bird = area_cut(&choices, SIDE_TOP, choices.height * 0.37F, 2 * gap);
    } else {
        choices.height = area_bottom(page.footer) - choices.y;
        choices = area_cut(&choices, SIDE_RIGHT, choices.width * 0.59F, 0);
        places.bird = area_cut(&page.body, SIDE_LEFT, page.body.width - choices.width - 3 * gap, 0);
        places.done.width = places.bird.width;
    }
    places.name = area_cut(&places.bird, SIDE_BOTTOM, page.footer.height, gap);
    places.dice = area_cut(&places.name, SIDE_RIGHT, page.footer.height + 8, gap);
    places.colours = area_cut(&choices, SIDE_TOP, choices.height * 0.44F, gap);
    places.colour_title = area_cut(&places.colours, SIDE_TOP, heading, 0);
    places.hat_title = area_cut(&choices, SIDE_TOP, heading, 0);
    places.hats = choices;
    return places;
}

static Area cell(Area area, uint32_t index, uint32_t count, float gap) {
    const uint32_t columns = (count + ROWS - 1) / ROWS;
    return area_column(area_row(area, index / columns, ROWS, gap), index % columns, columns, gap);
}

static Area colour_area(const Places *places, uint32_t colour) {
    return cell(places->colours, colour, BIRD_COLOURS, places->gap);
}

static Area hat_area(const Places *places, uint32_t hat) {
    return cell(places->hats, hat, BIRD_HATS, places->gap);
}

static bool update_look(Ui *ui, const Places *places, Look *look) {
    const Look before = *look;
    for (uint32_t i = 0; i < BIRD_COLOURS; i++) {
        if (ui_button(ui, ID_COLOURS + i, look->colour % BIRD_COLOURS == i ? WIDGET_CHOSEN : WIDGET_CARD,
                      colour_area(places, i), bird_art_colour_name(i))) {
            look->colour = (uint8_t)i;
        }
    }
    for (uint32_t i = 0; i < BIRD_HATS; i++) {
        if (ui_button(ui, ID_HATS + i, look->hat % BIRD_HATS == i ? WIDGET_CHOSEN : WIDGET_CARD, hat_area(places, i),
                      bird_art_hat_name(i))) {
            look->hat = (uint8_t)i;
        }
    }
    return look->colour != before.colour || look->hat != before.hat;
}

static void update(ScreenContext *context, void *state) {
    (void)state;
    const Places places = arrange(context->layout);
    Avatar *avatar = &context->user->preferences.avatar;
    if (ui_icon_button(context->ui, ID_NAME, WIDGET_KEY, places.name, ART_ICON_PENCIL, avatar->name)) {
        navigator_open(context->navigator, SCREEN_NAME);
    }
    if (ui_icon_button(context->ui, ID_DICE, WIDGET_ICON, places.dice, ART_ICON_DICE, "Another name")) {
        nickname_make(entropy_number(&context->plays->entropy), avatar->name);
        userdata_save_preferences(context->user);
    }
    if (update_look(context->ui, &places, &avatar->look)) {
        userdata_save_preferences(context->user);
    }
    if (control_back(context, ID_DONE, places.done, "Done")) {
        navigator_back(context->navigator);
    }
}

static Point heading_start(Area area) {
    return (Point){area.x + 4, area.y + area.height * 0.4F};
}

static void draw(ScreenContext *context, void *state) {
    (void)state;
    const Places places = arrange(context->layout);
    const Look look = context->user->preferences.avatar.look;
    const LabelStyle heading = {.size = 22, .colour = COLOUR_INK};
    const Point centre = area_centre(places.bird);
    const float scale = fminf(places.bird.width / 150, places.bird.height / 134);
    picture_backdrop(context);
    ui_draw_panel(context->canvas, places.panel, "Your bird");
    sprite_draw_rounded(context->canvas, places.bird, 24, COLOUR_SKY);
    picture_hovering(context, look, (Point){centre.x, centre.y + 10 * scale}, scale);
    label_format(context->canvas, heading_start(places.colour_title), heading, "Colour: %s",
                 bird_art_colour_name(look.colour));
    label_format(context->canvas, heading_start(places.hat_title), heading, "Hat: %s",
                 look.hat % BIRD_HATS == 0 ? "None" : bird_art_hat_name(look.hat));
}

/* `drop` makes room for a hat. */
static void draw_sample(Canvas *canvas, Area area, Look look, float drop) {
    const float scale = fminf(area.width / 128, area.height / 124);
    const BirdFigure figure = bird_art_figure(look, scale);
    bird_art_draw(canvas, &figure, (Point){area_centre(area).x, area_centre(area).y + drop * scale}, 1);
}

static void decorate(ScreenContext *context, void *state) {
    (void)state;
    const Places places = arrange(context->layout);
    for (uint32_t i = 0; i < BIRD_COLOURS; i++) {
        draw_sample(context->canvas, colour_area(&places, i), (Look){.colour = (uint8_t)i}, -2);
    }
    for (uint32_t i = 0; i < BIRD_HATS; i++) {
        draw_sample(context->canvas, hat_area(&places, i),
                    (Look){context->user->preferences.avatar.look.colour, (uint8_t)i}, 9);
    }
}

/* Once, on the way out, since a server limits how often a name or look may change. */
static void leave(ScreenContext *context, void *state) {
    (void)state;
    plays_send_avatar(context->plays);
}

const Screen WARDROBE_SCREEN = {
    .name = "wardrobe", .update = update, .draw = draw, .decorate = decorate, .leave = leave};
