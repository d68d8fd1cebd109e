/* The line at the foot of the screen: some news, or why something could not be done. */
#pragma once

#include "client/announcer/announcer.h"
#include "common/base/error.h"
#include "common/base/time.h"

typedef struct {
    const Announcer *announcer;
    Error words;
    bool is_refusal;
    Micros time_left;
} Notice;

void notice_show(Notice *notice, const char *text);
void notice_refuse(Notice *notice, const char *text);
