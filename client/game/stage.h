/* Runs the screen on show, and switches to the navigator's choice between frames. */
#pragma once

#include "client/input/window.h"
#include "client/screens/screen.h"

typedef struct {
    ScreenContext context;
    const GameParts *parts;
    GameWindow *window;
    Ui ui;
    Backdrop backdrop;
    const Screen *screen; /* NULL before the first */
    void *state;
    ScreenId id;
    uint32_t depth;
    uint32_t changes; /* the navigator's count, when it was entered */
    bool fades_in;    /* it came with a change of scenery, and not just of panels */
} Stage;

/* Whether the navigator has chosen another screen since. */
bool stage_is_stale(const Stage *stage);

void stage_switch(Stage *stage);
void stage_close(Stage *stage);

void stage_update(Stage *stage, const PlayEvent *events, uint32_t count);
void stage_draw(Stage *stage);
