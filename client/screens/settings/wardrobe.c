/* The player's bird: its name, colour, hat and trail. What is still locked can be tried on, but is not kept. */
#include "client/screens/screen.h"

#include <stddef.h>

#include "client/screens/award_pictures.h"
#include "client/screens/controls.h"
#include "client/screens/pictures.h"
#include "client/userdata/nickname.h"
#include "common/base/memory.h"

enum {
    ID_NAME = 1,
    ID_DICE,
    ID_DONE,
    ID_AWARDS,
    ID_PARTS,
    ID_CHOICES = 32,
};

typedef struct {
    const char *title;
    size_t offset; /* in a Look */
    uint32_t count;
    uint32_t columns;
    const char *(*name)(uint32_t choice);
} Part;

static const Part PARTS[] = {
    {"Colour", offsetof(Look, colour), BIRD_COLOURS, 4, bird_art_colour_name},
    {"Hat", offsetof(Look, hat), BIRD_HATS, 5, look_hat_name},
    {"Trail", offsetof(Look, trail), BIRD_TRAILS, 3, look_trail_name},
};

typedef struct {
    UserData *user;
    Plays *plays;

    const Part *part;
    Look shown; /* the player's own, but for something locked that they are trying on */
} Wardrobe;

typedef struct {
    Area panel;
    Area bird;
    Area name;
    Area dice;
    Area footer;
    Area parts;
    Area caption;
    Area choices;
    float gap;
} Places;

static Places arrange(const Layout *layout) {
    const float gap = layout->gap;
    Page page = layout->upright ? page_fit(layout, 520, 720) : page_fit(layout, 1040, 430);
    Places places = {.panel = page.panel, .footer = page.footer, .gap = gap};
    Area choices = page.body;
    if (layout->upright) {
        places.bird = area_cut(&choices, SIDE_TOP, choices.height * 0.37F, 2 * gap);
    } else {
        choices.height = area_bottom(page.footer) - choices.y;
        choices = area_cut(&choices, SIDE_RIGHT, choices.width * 0.59F, 0);
        places.bird = area_cut(&page.body, SIDE_LEFT, page.body.width - choices.width - 3 * gap, 0);
        places.footer.width = places.bird.width;
    }
    places.name = area_cut(&places.bird, SIDE_BOTTOM, page.footer.height, gap);
    places.dice = area_cut(&places.name, SIDE_RIGHT, page.footer.height + 8, gap);
    places.parts = area_cut(&choices, SIDE_TOP, CONTROL_SIZE, 2);
    places.caption = area_cut(&choices, SIDE_TOP, 48, 2);
    places.choices = choices;
    return places;
}

static Area choice_area(const Places *places, const Part *part, uint32_t choice) {
    const uint32_t rows = (part->count + part->columns - 1) / part->columns;
    return area_column(area_row(places->choices, choice / part->columns, rows, places->gap), choice % part->columns,
                       part->columns, places->gap);
}

static uint32_t choice_in(Look look, const Part *part) {
    return ((const uint8_t *)&look)[part->offset] % part->count;
}

static Look with_choice(Look look, const Part *part, uint32_t choice) {
    ((uint8_t *)&look)[part->offset] = (uint8_t)choice;
    return look;
}

/* NULL if that choice is free or has been earned. */
static const Achievement *lock_on(const Wardrobe *wardrobe, const Part *part, uint32_t choice) {
    return awards_missing_for(&wardrobe->user->awards.earned, with_choice((Look){0}, part, choice));
}

static void enter(const GameParts *parts, void *state) {
    Wardrobe *wardrobe = state;
    wardrobe->user = parts->user;
    wardrobe->plays = parts->plays;
    wardrobe->part = PARTS;
    wardrobe->shown = parts->user->preferences.avatar.look;
}

static void update_look(Ui *ui, Wardrobe *wardrobe, const Places *places) {
    Look *own = &wardrobe->user->preferences.avatar.look;
    for (uint32_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (ui_button(ui, ID_PARTS + i, wardrobe->part == &PARTS[i] ? WIDGET_BUTTON : WIDGET_KEY,
                      area_column(places->parts, i, COUNT_OF(PARTS), places->gap), PARTS[i].title)) {
            wardrobe->part = &PARTS[i];
            wardrobe->shown = *own;
        }
    }
    const Part *part = wardrobe->part;
    for (uint32_t i = 0; i < part->count; i++) {
        if (!ui_button(ui, ID_CHOICES + i, choice_in(*own, part) == i ? WIDGET_CHOSEN : WIDGET_CARD,
                       choice_area(places, part, i), part->name(i))) {
            continue;
        }
        wardrobe->shown = with_choice(*own, part, i);
        if (lock_on(wardrobe, part, i) == NULL) {
            *own = wardrobe->shown;
            userdata_save_preferences(wardrobe->user);
        }
    }
}

static void update(const ScreenContext *context, void *state) {
    Wardrobe *wardrobe = state;
    const Places places = arrange(context->layout);
    Avatar *avatar = &wardrobe->user->preferences.avatar;
    if (ui_icon_button(context->ui, ID_NAME, WIDGET_KEY, places.name, ART_ICON_PENCIL, avatar->name)) {
        navigator_open(context->navigator, SCREEN_NAME);
    }
    if (ui_icon_button(context->ui, ID_DICE, WIDGET_ICON, places.dice, ART_ICON_DICE, "Another name")) {
        nickname_make(entropy_number(&wardrobe->plays->entropy), avatar->name);
        userdata_save_preferences(wardrobe->user);
    }
    update_look(context->ui, wardrobe, &places);
    control_close(context, ID_DONE, area_column(places.footer, 0, 2, places.gap), "Done");
    if (ui_icon_button(context->ui, ID_AWARDS, WIDGET_BUTTON, area_column(places.footer, 1, 2, places.gap), ART_MEDAL,
                       "Awards")) {
        navigator_open(context->navigator, SCREEN_AWARDS);
    }
}

static void draw_caption(Canvas *canvas, const Wardrobe *wardrobe, Area area) {
    const Part *part = wardrobe->part;
    const uint32_t choice = choice_in(wardrobe->shown, part);
    const Achievement *lock = lock_on(wardrobe, part, choice);
    char text[128];
    if (lock != NULL) {
        text_format(text, sizeof text, "%s: locked. %s.", part->name(choice), lock->task);
    } else {
        text_copy(text, sizeof text, part->name(choice));
    }
    ui_draw_paragraph(canvas, area,
                      (LabelStyle){.size = lock != NULL ? 18 : 22,
                                   .colour = lock != NULL ? COLOUR_CAUTION : COLOUR_INK,
                                   .align = ALIGN_CENTRE},
                      text);
}

static void draw(const ScreenContext *context, void *state) {
    const Wardrobe *wardrobe = state;
    const Places places = arrange(context->layout);
    ui_draw_panel(context->canvas, places.panel, "Your bird");
    sprite_draw_rounded(context->canvas, places.bird, 24, COLOUR_SKY);
    picture_look(context, wardrobe->shown, area_grown(places.bird, -8), true);
    draw_caption(context->canvas, wardrobe, places.caption);
}

/* Each choice alone, on a bird of the player's colour. */
static void decorate(const ScreenContext *context, void *state) {
    const Wardrobe *wardrobe = state;
    const Places places = arrange(context->layout);
    const Part *part = wardrobe->part;
    for (uint32_t i = 0; i < part->count; i++) {
        const Area area = choice_area(&places, part, i);
        picture_look(context, with_choice((Look){.colour = wardrobe->shown.colour}, part, i), area_grown(area, -3),
                     false);
        if (lock_on(wardrobe, part, i) != NULL) {
            sprite_draw_art(context->canvas, ART_ICON_LOCKED, (Point){area_right(area) - 16, area_bottom(area) - 20},
                            0.55F);
        }
    }
}

/* Once, on the way out, since a server limits how often a name or look may change. */
static void leave(void *state) {
    const Wardrobe *wardrobe = state;
    plays_send_avatar(wardrobe->plays);
}

const Screen WARDROBE_SCREEN = {.name = "wardrobe",
                                .state_size = sizeof(Wardrobe),
                                .enter = enter,
                                .update = update,
                                .draw = draw,
                                .decorate = decorate,
                                .leave = leave};
