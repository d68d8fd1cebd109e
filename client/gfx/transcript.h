/* What each frame really drew, as text, for tests and bug reports. docs/development.md gives the format. */
#pragma once

#include <stdio.h>

#include "common/base/text/text.h"

typedef struct Transcript Transcript;

/* The other functions do nothing with a NULL transcript. */
Transcript *transcript_create(FILE *stream);
void transcript_destroy(Transcript *transcript);

/* Adds a line to this frame. */
void transcript_note(Transcript *transcript, const char *format, ...) PRINTF_LIKE(2, 3);

/* Writes the frame out, unless it reads the same as the last. */
void transcript_end_frame(Transcript *transcript);
