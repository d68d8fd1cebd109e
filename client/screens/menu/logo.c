/* The logo fades in while the art of the menus and of a race is rasterised, a slice in each frame. */
#include "client/screens/screen.h"

#include <math.h>

#include "client/race_view/race_view.h"
#include "client/screens/pictures.h"
#include "common/base/memory.h"

#define FADE_TIME MILLISECONDS(600)
#define LOGO_TIME MILLISECONDS(1500)

enum {
    IMAGES_A_FRAME = 16,
};

typedef struct {
    Look look;
    RulesId rules;
} Logo;

static void load(Canvas *canvas, RulesId rules) {
    static const LabelStyle STYLES[] = {{.size = 21, .colour = COLOUR_INK},
                                        {.size = 22, .colour = COLOUR_INK},
                                        {.size = 25, .colour = COLOUR_WHITE, .outline = COLOUR_INK},
                                        {.size = 34, .colour = COLOUR_WHITE, .outline = COLOUR_INK}};
    canvas_begin_prewarm(canvas, IMAGES_A_FRAME);
    sprite_draw_art(canvas, ART_LOGO, (Point){0}, 0.75F);
    for (size_t i = 0; i < COUNT_OF(STYLES); i++) {
        label_prewarm(canvas, STYLES[i]);
    }
    if (canvas_end_prewarm(canvas)) {
        race_view_preload(canvas, rules_latest(rules), IMAGES_A_FRAME);
    }
}

static void enter(const GameParts *parts, void *state) {
    *(Logo *)state = (Logo){.look = parts->user->preferences.avatar.look, .rules = parts->session->goal.settings.rules};
}

static void update(const ScreenContext *context, void *state) {
    const Logo *logo = state;
    load(context->canvas, logo->rules);
    if (context->ui->input->any_key || context->age > LOGO_TIME) {
        navigator_back(context->navigator);
    }
}

static void draw(const ScreenContext *context, void *state) {
    const Logo *logo = state;
    const float shown = fminf(1, (float)context->age / FADE_TIME);
    const float approach = context->reduced_motion ? 0 : powf(1 - shown, 3);
    Area room = area_centred(area_grown(context->layout->safe, -20), 900, 460);
    const Point bird = area_centre(area_cut(&room, SIDE_BOTTOM, room.height * 0.45F, 0));
    const float scale = fminf(1.1F, room.width / sprite_of(context->canvas, ART_LOGO, 1).width);
    const Sprite sprite = sprite_of(context->canvas, ART_LOGO, scale);
    sprite_draw(context->canvas, &sprite, area_centre(room), colour_faded(COLOUR_WHITE, shown));
    picture_hovering(context, logo->look, (Point){bird.x - (bird.x + 120) * approach, bird.y - 24}, 1.4F);
    ui_draw_shifted(context->canvas, 0);
    canvas_fill(context->canvas, context->layout->whole, colour_faded(COLOUR_INK, 1 - fminf(1, 2 * shown)));
}

const Screen LOGO_SCREEN = {.name = "logo", .state_size = sizeof(Logo), .enter = enter, .update = update, .draw = draw};
