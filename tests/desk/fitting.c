#include "tests/desk/fitting.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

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

static void resize(VirtualDesk *self, int width, int height) {
    SDL_SetWindowSize(self->window.handle, width, height);
    self->desk.driver->wait(&self->desk);
    assert_int_equal(desk_stage(&self->desk).width, width);
    assert_int_equal(desk_stage(&self->desk).height, height);
}

void fitting_launch(VirtualDesk *self, int width, int height, LaunchOptions options) {
    self->desk.by_clicks = true;
    options.server = VIRTUAL_SERVER;
    virtual_desk_launch(&self->desk, options);
    resize(self, width, height);
    self->on_frame = check_frame;
}

void fitting_try_every_size(VirtualDesk *self) {
    static const SDL_Point SIZES[] = {{1280, 720}, {640, 360}, {360, 640}};
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        visits.scene[0] = '\0';
        resize(self, SIZES[i].x, SIZES[i].y);
    }
}
