/* The window, its renderer and the devices that feed it. */
#pragma once

#include "client/gfx/canvas.h"
#include "client/input/input.h"

typedef struct {
    SDL_Window *handle;
    SDL_Renderer *renderer;
    Canvas *canvas;
    Input input;
    Insets insets;    /* for the program to set, where the device has any */
    Path dropped;     /* a file that was dropped on it in this frame, or empty */
    uint32_t presses; /* so far */
    bool full_screen;
    bool closed; /* the player has asked to quit */
} GameWindow;

bool window_open(GameWindow *window, Error *error);
void window_close(GameWindow *window);

/* Fills `input`, and fits the canvas to the window, for a new frame. */
void window_poll(GameWindow *window, Micros now);

/* Shows what has been drawn. */
void window_present(GameWindow *window);

void window_set_full_screen(GameWindow *window, bool full_screen);
bool window_visible(const GameWindow *window);

/* The time that the window's display shows one frame for; longer while the window cannot be seen. */
Micros window_frame_time(const GameWindow *window);

/* Turns typing and input methods on beside `field`, or off if it is NULL. */
void window_set_typing(GameWindow *window, const Area *field);

bool window_copy_text(const char *text);
