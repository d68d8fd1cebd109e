#include "client/gfx/transcript.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    FRAME_CAPACITY = 64 * 1024,
    LINE_CAPACITY = 1024,
};

struct Transcript {
    FILE *stream;
    char frame[FRAME_CAPACITY];
    char last[FRAME_CAPACITY];
};

Transcript *transcript_create(FILE *stream) {
    Transcript *transcript = memory_new(1, sizeof *transcript);
    transcript->stream = stream;
    return transcript;
}

void transcript_destroy(Transcript *transcript) {
    free(transcript);
}

void transcript_note(Transcript *transcript, const char *format, ...) {
    if (transcript == NULL) {
        return;
    }
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    text_append(transcript->frame, FRAME_CAPACITY, "%s\n", line);
}

void transcript_end_frame(Transcript *transcript) {
    if (transcript == NULL) {
        return;
    }
    if (strcmp(transcript->frame, transcript->last) != 0) {
        fprintf(transcript->stream, "frame\n%send\n", transcript->frame);
        fflush(transcript->stream);
        text_copy(transcript->last, FRAME_CAPACITY, transcript->frame);
    }
    transcript->frame[0] = '\0';
}
