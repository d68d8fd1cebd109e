/* Text is judged by its pixels: a line must look the same as its parts, drawn one by one from left to right. */
#include "tests/support/test.h"

#include "client/gfx/label.h"
#include "common/base/text/unicode.h"

#define ALEF "א"
#define BET "ב"
#define GIMEL "ג"
#define BEH "ب"
#define NON_JOINER "\u200C"
#define FAMILY "👩\u200D👩\u200D👧"
#define BRAZIL "🇧🇷"
#define WALES "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"
#define PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    PIXELS = WIDTH * HEIGHT,
};

static const LabelStyle STYLE = {.size = 24, .colour = 0x0000FFFFU};
static const Point START = {40, 100};

static SDL_Surface *surface;
static Canvas *canvas;

static int open_canvas(void **state __attribute__((unused))) {
    Error error;
    surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    canvas = canvas_create(SDL_CreateSoftwareRenderer(surface), &error);
    return canvas == NULL;
}

static int close_canvas(void **state __attribute__((unused))) {
    SDL_Renderer *renderer = canvas->renderer;
    canvas_destroy(canvas);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return 0;
}

typedef struct {
    uint64_t hash;
    int blots;      /* stretches of columns that have ink, with gaps between them */
    float left_top; /* how high the ink reaches in the line's first few columns */
    int coloured;   /* pixels that are not of the style's blue */
} Picture;

/* Describes what has been drawn, and wipes it. */
static Picture take_picture(void) {
    SDL_RenderFlush(canvas->renderer);
    const uint32_t *pixels = surface->pixels;
    Picture picture = {.left_top = HEIGHT};
    bool inked[WIDTH + 1] = {false};
    for (size_t i = 0; i < PIXELS; i++) {
        picture.hash = picture.hash * 1000003U + pixels[i];
        picture.coloured += (pixels[i] & 0xFFFF00U) != 0;
        if (pixels[i] != 0 && (float)(i % WIDTH) < START.x + 8) {
            const size_t row = i / WIDTH;
            picture.left_top = SDL_min(picture.left_top, (float)row);
        }
        inked[i % WIDTH + 1] |= pixels[i] != 0;
    }
    for (size_t x = 1; x <= WIDTH; x++) {
        picture.blots += inked[x] && !inked[x - 1];
    }
    SDL_FillRect(surface, NULL, 0);
    return picture;
}

static float width_of(const char *text) {
    return label_width(canvas, text, STYLE.size);
}

static Picture picture_within(float max_width, const char *text) {
    LabelStyle style = STYLE;
    style.max_width = max_width;
    label_draw(canvas, START, style, text);
    return take_picture();
}

static Picture picture_of(const char *text) {
    return picture_within(0, text);
}

static void assert_shows(Picture picture, const char *const *parts) {
    Point at = START;
    for (; *parts != NULL; parts++) {
        label_draw(canvas, at, STYLE, *parts);
        at.x += width_of(*parts);
    }
    assert_true(picture.blots > 0);
    assert_int_equal(picture.hash, take_picture().hash);
}

TEST(some_font_has_each_letter_of_many_scripts) {
    const uint64_t box = picture_of("\U0010FFFD").hash;
    for (const char *letter = "ëßłőệЖїΩשضپ鳥鸟とリ새🐦"; *letter != '\0'; letter = unicode_cluster_end(letter)) {
        label_format(canvas, START, STYLE, "%.*s", (int)(unicode_cluster_end(letter) - letter), letter);
        const Picture picture = take_picture();
        if (picture.blots == 0 || picture.hash == box) {
            fail_msg("no font has U+%04X", (unsigned)unicode_first(letter));
        }
    }
}

TEST(hebrew_reads_from_right_to_left) {
    assert_shows(picture_of(ALEF BET " " GIMEL), PARTS(GIMEL, " ", BET, ALEF));
    assert_shows(picture_of(ALEF BET "۱۲"), PARTS("۱", "۲", BET, ALEF));
    assert_shows(picture_of("🐦" ALEF BRAZIL BET FAMILY "★"), PARTS("★", FAMILY, BET, BRAZIL, ALEF, "🐦"));
}

TEST(a_right_to_left_name_moves_nothing_around_it) {
    assert_shows(picture_of("On " ALEF BET ". Go"), PARTS("On ", BET, ALEF, ". Go"));
    assert_shows(picture_of(ALEF BET " 12"), PARTS(BET, ALEF, " 12"));
    assert_shows(picture_of("1. " ALEF BET), PARTS("1. ", BET, ALEF));
    assert_shows(picture_of(ALEF BET " #12ab"), PARTS(BET, ALEF, " #12ab"));
    assert_shows(picture_of(ALEF BET " · " GIMEL), PARTS(BET, ALEF, " · ", GIMEL));
}

TEST(arabic_letters_join_unless_a_non_joiner_parts_them) {
    assert_int_equal(picture_of(BEH BEH BEH BEH).blots, 1);
    assert_shows(picture_of(BEH BEH BEH), PARTS("\uFE91\uFE92\uFE90")); /* its initial, medial and final forms */
    assert_shows(picture_of(BEH BEH NON_JOINER BEH), PARTS(BEH, BEH BEH));
}

TEST(emoji_keep_their_colours_while_letters_take_the_styles) {
    assert_true(picture_of("🐦").coloured > 100);
    assert_true(picture_of("❤\uFE0F").coloured > 100);
    assert_int_equal(picture_of("a" ALEF "❤©").coloured, 0);
    assert_int_equal(picture_of(ALEF "🐦" BET).coloured, picture_of("🐦").coloured);
}

TEST(a_sequence_of_emoji_is_one_picture) {
    for (const char *const *emoji = PARTS(FAMILY, BRAZIL, WALES, "👍🏽", "7\uFE0F\u20E3"); *emoji != NULL;
         emoji++) {
        assert_true(width_of(*emoji) == width_of("🐦"));
        assert_true(picture_of(*emoji).coloured > 100);
    }
    assert_int_not_equal(picture_of(WALES).hash, picture_of("🏴").hash);
}

TEST(an_ellipsis_follows_the_last_whole_character_that_fits) {
    const float spare = 2;
    assert_shows(picture_within(width_of(FAMILY BRAZIL "…") + spare, FAMILY BRAZIL BRAZIL FAMILY),
                 PARTS(FAMILY BRAZIL "…"));
    assert_shows(picture_within(width_of(ALEF BET "…") + spare, ALEF BET ALEF ALEF ALEF), PARTS(ALEF BET "…"));
    /* After Hebrew it is on the left, where a line would otherwise start with the full height of a letter. */
    assert_true(picture_of(ALEF BET "…").left_top > START.y);
    assert_true(picture_of(ALEF BET).left_top < START.y);
}

TEST(wrapping_keeps_a_character_whole_though_it_is_wider_than_the_line) {
    const LabelStyle narrow = {.size = STYLE.size, .max_width = 5};
    assert_int_equal(label_count_lines(canvas, narrow, FAMILY BRAZIL WALES "x\u0301" BET "\u05B8" ALEF), 6);
}

TEST(text_that_is_not_utf8_or_has_no_end_of_marks_is_still_drawn) {
    char stacked[4096] = "x";
    while (text_append(stacked, sizeof stacked, "\u0301")) {
    }
    assert_true(picture_of(stacked).blots > 0);
    assert_shows(picture_of("a\xFF"
                            "b\xD7"),
                 PARTS("a\uFFFD"
                       "b\uFFFD"));
}

TEST(text_is_shaped_only_once) {
    static const char NAME[] = "Ada " BEH BEH "🐦" BEH BEH BEH BEH " " FAMILY;
    picture_within(width_of(NAME) * 0.7F, NAME);
    const uint64_t rasterised = canvas->rasterised;
    picture_within(width_of(NAME) * 0.7F, NAME);
    picture_of("dad A");
    assert_int_equal(canvas->rasterised, rasterised);
}

#define CANVAS_CASE(name) cmocka_unit_test_setup_teardown(name, open_canvas, close_canvas)

RUN_TESTS(CANVAS_CASE(some_font_has_each_letter_of_many_scripts), CANVAS_CASE(hebrew_reads_from_right_to_left),
          CANVAS_CASE(a_right_to_left_name_moves_nothing_around_it),
          CANVAS_CASE(arabic_letters_join_unless_a_non_joiner_parts_them),
          CANVAS_CASE(emoji_keep_their_colours_while_letters_take_the_styles),
          CANVAS_CASE(a_sequence_of_emoji_is_one_picture),
          CANVAS_CASE(an_ellipsis_follows_the_last_whole_character_that_fits),
          CANVAS_CASE(wrapping_keeps_a_character_whole_though_it_is_wider_than_the_line),
          CANVAS_CASE(text_that_is_not_utf8_or_has_no_end_of_marks_is_still_drawn),
          CANVAS_CASE(text_is_shaped_only_once))
