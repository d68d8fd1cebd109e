/* What every screen, and every part of one, gets in each frame. */
#pragma once

#include "client/session/navigator.h"
#include "client/session/notice.h"
#include "client/ui/ui_draw.h"

typedef struct {
    Canvas *canvas;
    const Layout *layout; /* the canvas's; it may change between any two frames */
    Ui *ui;
    Navigator *navigator;
    Notice *notice;

    Micros now;
    Micros frame_time;
    Micros age; /* of this screen */
    int64_t unix_seconds;
    bool reduced_motion;
} ScreenContext;
