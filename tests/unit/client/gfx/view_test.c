#include "tests/support/test.h"

#include <math.h>

#include "client/gfx/bird_art.h"
#include "client/gfx/world.h"
#include "client/ui/field.h"

static Actions actions_of(Input *input, SDL_Event event) {
    const Layout layout = layout_fit(2560, 2000, (Point){1280, 1000}, (Insets){0});
    input_begin(input);
    input_take(input, &event, &(InputContext){.layout = &layout, .window_size = {1280, 1000}});
    return input->pressed;
}

TEST(a_held_key_flaps_once) {
    Input input;
    input_init(&input);
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_SPACE}};
    assert_true(actions_of(&input, event) & ACTION_FLAP);
    event.key.repeat = 1;
    assert_int_equal(actions_of(&input, event), 0);
}

TEST(the_pointer_is_true_in_a_tall_hidpi_window) {
    Input input;
    input_init(&input);
    actions_of(&input, (SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = 1, .x = 100, .y = 190}});
    assert_between(input.pointer.x, 99.9, 100.1);
    assert_between(input.pointer.y, 189.9, 190.1);
}

TEST(a_field_edits_whole_characters) {
    Field field;
    field_set(&field, "Zoë鳥\n");
    field_edit(&field, ACTION_LEFT);
    field_edit(&field, ACTION_ERASE);
    assert_string_equal(field.text, "Zoë ");
}

TEST(the_drawn_bird_covers_its_hit_shape) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 1280, 720, 32, SDL_PIXELFORMAT_ARGB8888);
    REQUIRE(surface != NULL);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    Error error;
    Canvas *canvas = canvas_create(renderer, &error);
    REQUIRE(canvas != NULL);
    for (int id = 0; id < RULES_COUNT; id++) {
        const Rules *rules = rules_latest((RulesId)id);
        const float unit = 4 * camera_at(rules, 0).unit;
        SDL_FillRect(surface, NULL, 0);
        bird_art_draw(canvas, &(BirdFigure){.scale = bird_art_scale(rules, unit)}, (Point){640, 360}, 1);
        SDL_RenderFlush(renderer);
        for (int step = 0; step < 63; step++) {
            const long x = lround(639.5 + cos(step / 10.0) * rules->bird_width / 2 / WORLD_UNIT * unit);
            const long y = lround(359.5 + sin(step / 10.0) * rules->bird_height / 2 / WORLD_UNIT * unit);
            assert_between(((const uint32_t *)surface->pixels)[y * 1280 + x] >> 24U, 128, 255);
        }
    }
    canvas_destroy(canvas);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
}

RUN_TESTS(CASE(a_held_key_flaps_once), CASE(the_pointer_is_true_in_a_tall_hidpi_window),
          CASE(a_field_edits_whole_characters), CASE(the_drawn_bird_covers_its_hit_shape))
