/* Cuts a line into runs, each of which is shaped and cached on its own. Most characters are a run by themselves, so
 * that a few images serve for all English, Russian or Chinese text.
 *
 * Runs are drawn from left to right. Words in Hebrew or Arabic make one run, which reads from right to left within
 * itself. So a name in those scripts never moves the words or numbers around it. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *start;
    const char *end;
} TextRun;

/* The run of `line` that begins at `start`, which is not the line's end. */
TextRun text_run_at(const char *line, const char *start);

/* Whether a font might draw any of it in colour. */
bool text_run_may_have_emoji(TextRun run);
