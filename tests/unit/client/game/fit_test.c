/* Every screen, in windows of every shape. With SAVE_PICTURES=FOLDER, it saves a picture of each there. */
#include <stdlib.h>
#include <string.h>

#include "tests/desk/virtual_desk.h"
#include "tests/desk/walk.h"

enum {
    TOUCH_TARGET = 44,
    FRAMES_TO_SETTLE = 4, /* a panel slides in */
};

static struct {
    uint32_t count;
    char scene[32];
} visits;

static void save_picture(Desk *desk, const char *folder) {
    const Box box = desk_stage(desk);
    char name[1024];
    uint32_t *pixels = desk->driver->read_pixels(desk, box);
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels, box.width, box.height, 32, box.width * 4, SDL_PIXELFORMAT_RGB888);
    text_format(name, sizeof name, "%s/%dx%d-%03u-%s.bmp", folder, box.width, box.height, visits.count, visits.scene);
    REQUIRE(SDL_SaveBMP(surface, name) == 0);
    SDL_FreeSurface(surface);
    free(pixels);
}

static size_t count_widgets(const char *frame) {
    size_t count = 0;
    for (const char *at = strstr(frame, "\nwidget "); at != NULL; at = strstr(at + 1, "\nwidget ")) {
        count++;
    }
    return count;
}

/* The walk would not wait for a screen to settle, so a picture holds it up. */
static void picture_each_scene(Desk *desk, const char *folder) {
    const char *line = strstr(desk->frame, "\nscene ") + strlen("\nscene ");
    char scene[sizeof visits.scene];
    text_format(scene, sizeof scene, "%.*s-%zu", (int)strcspn(line, "\n"), line, count_widgets(desk->frame));
    if (!text_same(scene, visits.scene)) {
        text_copy(visits.scene, sizeof visits.scene, scene);
        visits.count++;
        for (int frame = 0; frame < FRAMES_TO_SETTLE; frame++) {
            desk->driver->wait(desk);
        }
        save_picture(desk, folder);
    }
}

static void check_frame(Desk *desk) {
    const char *folder = getenv("SAVE_PICTURES");
    const char *misfit = desk_find_misfit(desk, TOUCH_TARGET);
    if (misfit != NULL && folder == NULL) {
        fail_msg("This widget does not fit: %.*s%s", (int)strcspn(misfit, "\n"), misfit, desk->frame);
    }
    if (folder != NULL) {
        picture_each_scene(desk, folder);
    }
}

static void walk(VirtualDesk *self, int width, int height, Insets insets) {
    Desk *desk = &self->desk;
    SDL_SetWindowSize(self->window.handle, width, height);
    self->window.insets = insets;
    desk->by_clicks = getenv("SAVE_PICTURES") == NULL;
    visits.count = 0;
    virtual_desk_launch(desk, (LaunchOptions){.name = "A", .server = VIRTUAL_SERVER, .settings.mode = FIRST_MODE});
    assert_int_equal(desk_stage(desk).width, width);
    assert_int_equal(desk_stage(desk).height, height);
    self->on_frame = check_frame;
    walk_through_every_screen(desk, "192.0.2.1:4757");
}

TEST(every_screen_fits_a_small_phone_upright) {
    walk(*state, 360, 640, (Insets){0});
}

TEST(every_screen_fits_a_small_phone_on_its_side) {
    walk(*state, 640, 360, (Insets){0});
}

TEST(every_screen_keeps_clear_of_a_notch) {
    walk(*state, 390, 844, (Insets){.top = 47, .bottom = 34});
}

TEST(every_screen_fits_a_desktop) {
    walk(*state, 1280, 720, (Insets){0});
}

TEST(every_screen_fits_32_by_9) {
    walk(*state, 2048, 576, (Insets){0});
}

RUN_TESTS(VIRTUAL_CASE(every_screen_fits_a_small_phone_upright),
          VIRTUAL_CASE(every_screen_fits_a_small_phone_on_its_side), VIRTUAL_CASE(every_screen_keeps_clear_of_a_notch),
          VIRTUAL_CASE(every_screen_fits_a_desktop), VIRTUAL_CASE(every_screen_fits_32_by_9))
