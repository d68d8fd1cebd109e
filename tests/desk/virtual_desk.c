#include "tests/desk/virtual_desk.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    TICKS_PER_FRAME = 4,
};

static const char *transcript(Desk *desk) {
    return ((VirtualDesk *)desk)->transcript;
}

void virtual_desk_quit(Desk *desk) {
    VirtualDesk *self = (VirtualDesk *)desk;
    if (self->game != NULL) {
        game_destroy(self->game);
        self->game = NULL;
    }
}

static Micros run_frame(Desk *desk) {
    VirtualDesk *self = (VirtualDesk *)desk;
    World *world = self->world;
    const Micros before = world->now;
    for (uint32_t i = 0; i < TICKS_PER_FRAME; i++) {
        world_step(world);
    }
    if (self->game != NULL && !game_frame(self->game, world->now, world->unix_offset + world->now / SECONDS(1))) {
        virtual_desk_quit(desk);
        transcript_note(self->window.canvas->transcript, "presses -1");
        transcript_end_frame(self->window.canvas->transcript);
    }
    if (self->game != NULL && self->on_frame != NULL) {
        self->on_frame(desk);
    }
    return world->now - before;
}

static void press(Desk *desk, const char *key) {
    (void)desk;
    const char *plus = strchr(key, '+');
    const SDL_Scancode scancode = SDL_GetScancodeFromName(plus != NULL ? plus + 1 : key);
    const Uint16 modifier = text_starts_with(key, "shift") ? KMOD_LSHIFT : KMOD_LCTRL;
    REQUIRE(scancode != SDL_SCANCODE_UNKNOWN);
    const SDL_Keysym keysym = {
        .scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode), .mod = plus != NULL ? modifier : 0};
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = keysym}});
}

static void point(Desk *desk, int x, int y, PointerAct act) {
    (void)desk;
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    if (act == POINTER_DOWN || act == POINTER_CLICK) {
        SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    }
    if (act == POINTER_UP || act == POINTER_CLICK) {
        SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
    }
}

static void copy(Desk *desk, const char *text) {
    (void)desk;
    REQUIRE(window_copy_text(text));
}

/* By pasting, since sdl2-compat crashes on a text event that is pushed onto its queue. */
static void type(Desk *desk, const char *text) {
    copy(desk, text);
    desk_press(desk, "ctrl+v");
}

static uint32_t *read_pixels(Desk *desk, Box box) {
    uint32_t *pixels = memory_new((size_t)box.width * (size_t)box.height, sizeof *pixels);
    REQUIRE(SDL_RenderReadPixels(((VirtualDesk *)desk)->window.renderer,
                                 &(SDL_Rect){box.x, box.y, box.width, box.height}, SDL_PIXELFORMAT_RGB888, pixels,
                                 box.width * 4) == 0);
    return pixels;
}

int virtual_desk_set_up(void **state) {
    static const DeskDriver DRIVER = {transcript, run_frame, press, point, type, copy, read_pixels};
    VirtualDesk *desk = *state = desk_create(&DRIVER, sizeof *desk);
    Error error;
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    REQUIRE(window_open(&desk->window, &error));
    SDL_SetWindowSize(desk->window.handle, 480, 270);
    desk->stream = open_memstream(&desk->transcript, &desk->transcript_size);
    fflush(desk->stream);
    desk->window.canvas->transcript = transcript_create(desk->stream);
    desk->world = world_create(1);
    desk->host = memory_network_host(desk->world->network, IPV4(198, 19, 0, 1));
    desk->data = bench_path(desk->desk.bench, DESK_DATA);
    return 0;
}

int virtual_desk_tear_down(void **state) {
    VirtualDesk *desk = *state;
    virtual_desk_quit(&desk->desk);
    world_destroy(desk->world);
    window_close(&desk->window);
    fclose(desk->stream);
    free(desk->transcript);
    desk_destroy(&desk->desk);
    return 0;
}

static void start_hosting(Host *host, const Path *folder, const char *name) {
    (void)folder, (void)name;
    host->state = HOST_RUNNING;
}

static void keep_hosting(Host *host, bool ask_router, RoomCode open_room, Micros now) {
    (void)ask_router, (void)open_room, (void)now;
    const VirtualDesk *self = (const void *)((char *)host - offsetof(VirtualDesk, hosting));
    host->players = server_count_players(self->world->server);
}

void virtual_desk_allow_hosting(VirtualDesk *self) {
    self->hosting = (Host){.start = start_hosting, .update = keep_hosting, .endpoint = VIRTUAL_SERVER};
}

void virtual_desk_launch(Desk *desk, LaunchOptions options) {
    VirtualDesk *self = (VirtualDesk *)desk;
    Error error;
    if (self->world->server == NULL) {
        world_start_server(self->world);
    }
    options.data_dir = self->data.text;
    options.has_server = options.server.host[0] != '\0';
    Host *hosting = self->hosting.start != NULL ? &self->hosting : NULL;
    self->game = game_create(
        &(GameDef){options, &self->window, &self->host.network, hosting, entropy_split(&self->world->entropy), true},
        self->world->now, &error);
    REQUIRE(self->game != NULL);
    run_frame(desk);
}
