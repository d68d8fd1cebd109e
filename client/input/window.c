#include "client/input/window.h"

#include <SDL_image.h>
#include <string.h>

/* Often enough to keep a connection, and to answer a countdown. */
#define HIDDEN_FRAME_TIME MILLISECONDS(33)

enum {
    USUAL_WIDTH = 1280,
    USUAL_HEIGHT = 720,
    SCENERY_PIXELS_A_FRAME = 400000,
};

/* SDL falls back on drivers that show nothing, which is of use only to someone who asked for one. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    return (asked != NULL && asked[0] != '\0') || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static SDL_Window *create_handle(void) {
    SDL_Rect desktop = {0, 0, USUAL_WIDTH, USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const int frame = 80; /* or Windows would put the title bar off a laptop's screen */
    const int width = SDL_min(desktop.w, USUAL_WIDTH);
    const int height = SDL_min(desktop.h - frame, width * USUAL_HEIGHT / USUAL_WIDTH);
    return SDL_CreateWindow("Flaprace", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
}

static void set_icon(const GameWindow *window) {
    Path path;
    Error ignored;
    SDL_Surface *icon =
        path_join(&path, window->canvas->assets.folder.text, "icon.svg", &ignored) ? IMG_Load(path.text) : NULL;
    if (icon != NULL) {
        SDL_SetWindowIcon(window->handle, icon);
        SDL_FreeSurface(icon);
    }
}

bool window_open(GameWindow *window, Error *error) {
    *window = (GameWindow){0};
    input_init(&window->input);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint("SDL_IME_SHOW_UI", "1"); /* by name, since older versions of SDL lack these two */
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        SDL_Quit();
        return FAIL(error, "there is no display to open a window on; --headless --autopilot races without one");
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* the game can do without pads */
    window->handle = create_handle();
    if (window->handle != NULL) {
        SDL_SetWindowMinimumSize(window->handle, USUAL_WIDTH / 4, USUAL_HEIGHT / 4);
        window->renderer = SDL_CreateRenderer(window->handle, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (window->renderer == NULL) {
        error_format(error, "cannot open a window (%s); --headless --autopilot races without one", SDL_GetError());
    } else {
        window->canvas = canvas_create(window->renderer, error);
    }
    if (window->canvas == NULL) {
        window_close(window);
        return false;
    }
    if (SDL_GetHintBoolean("FLAPRACE_TRANSCRIPT", SDL_FALSE)) {
        window->canvas->transcript = transcript_create(stdout);
    }
    window->canvas->scenery_limit = SCENERY_PIXELS_A_FRAME;
    set_icon(window);
    SDL_StopTextInput();
    return true;
}

void window_close(GameWindow *window) {
    if (window->canvas != NULL) {
        transcript_destroy(window->canvas->transcript);
        canvas_destroy(window->canvas);
    }
    if (window->renderer != NULL) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
}

static Point size_in_points(const GameWindow *window) {
    SDL_Point size = {0, 0};
    SDL_GetWindowSize(window->handle, &size.x, &size.y);
    return (Point){(float)size.x, (float)size.y};
}

static void take_event(GameWindow *window, const SDL_Event *event, Micros now) {
    switch (event->type) {
    case SDL_QUIT:
        window->closed = true;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
        text_copy(window->dropped.text, sizeof window->dropped.text, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_RENDER_TARGETS_RESET:
    case SDL_RENDER_DEVICE_RESET:
        canvas_forget(window->canvas);
        break;
    default:
        input_take(&window->input, event,
                   &(InputContext){&window->canvas->layout, size_in_points(window), now, SDL_GetTicks()});
    }
}

void window_poll(GameWindow *window, Micros now) {
    input_begin(&window->input);
    window->dropped.text[0] = '\0';
    /* SDL rescales pointer events to the renderer's viewport; the input layer wants them as the window saw them. */
    SDL_RenderSetViewport(window->renderer, NULL);
    /* Not SDL_PollEvent(): after a frame that stopped at a press, it would fetch nothing new until the frame after. */
    SDL_PumpEvents();
    canvas_fit(window->canvas, size_in_points(window), window->insets);
    window->canvas->made_this_frame = 0;
    SDL_Event event;
    while (window->input.pressed == 0 && SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0) {
        take_event(window, &event, now);
    }
    window->presses += window->input.pressed != 0 ? 1 : 0;
}

void window_present(GameWindow *window) {
    const Layout *layout = &window->canvas->layout;
    Transcript *transcript = window->canvas->transcript;
    SDL_RenderPresent(window->renderer);
    const SDL_Rect safe = canvas_rect(window->canvas, layout->safe);
    transcript_note(transcript, "stage 0 0 %d %d", layout->width, layout->height);
    transcript_note(transcript, "safe %d %d %d %d", safe.x, safe.y, safe.w, safe.h);
    transcript_note(transcript, "presses %u", window->presses);
    transcript_end_frame(transcript);
}

void window_set_full_screen(GameWindow *window, bool full_screen) {
    if (full_screen != window->full_screen) {
        SDL_SetWindowFullscreen(window->handle, full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
        window->full_screen = full_screen;
    }
}

bool window_visible(const GameWindow *window) {
    return (SDL_GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

Micros window_frame_time(const GameWindow *window) {
    if (!window_visible(window)) {
        return HIDDEN_FRAME_TIME;
    }
    SDL_DisplayMode mode;
    const bool known =
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0 && mode.refresh_rate > 0;
    return SECONDS(1) / (known ? mode.refresh_rate : 60);
}

void window_set_typing(GameWindow *window, const Area *field) {
    window->input.typing = field != NULL;
    if ((field != NULL) == (SDL_IsTextInputActive() == SDL_TRUE)) {
        return;
    }
    window->input.composing[0] = '\0';
    if (field == NULL) {
        SDL_StopTextInput();
        return;
    }
    const int width = (int)size_in_points(window).x;
    const SDL_Rect box = canvas_rect(window->canvas, *field);
    const int pixels = SDL_max(window->canvas->layout.width, 1);
    SDL_Rect place = {box.x * width / pixels, box.y * width / pixels, box.w * width / pixels, box.h * width / pixels};
    SDL_SetTextInputRect(&place);
    SDL_StartTextInput();
}

bool window_copy_text(const char *text) {
    return SDL_SetClipboardText(text) == 0;
}
