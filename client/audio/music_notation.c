#include "client/audio/music_notation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

static const Instrument INSTRUMENTS[] = {
    {"marimba", 0.003F, 0.25F, .partials = {{1, 0.8F, 0.28F}, {4, 0.16F, 0.045F}, {9.2F, 0.03F, 0.015F}}},
    {"bell", 0.002F, 0.35F,
     .partials = {{1, 0.7F, 0.22F}, {2, 0.2F, 0.12F}, {3.01F, 0.07F, 0.07F}, {4.2F, 0.03F, 0.04F}}},
    {"pluck", 0.005F, 0.12F, .partials = {{1, 0.6F, 0.25F}, {2, 0.25F, 0.14F}, {3, 0.1F, 0.08F}, {4, 0.05F, 0.05F}}},
    {"flute", 0.02F, 0.1F, 0.005F, {2, 0.02F, 0.1F}, {{1, 0.75F, 1.5F}, {2, 0.15F, 1}, {3, 0.08F, 0.7F}}},
    {"horn", 0.012F, 0.14F, 0.003F,
     .partials = {{1, 0.5F, 0.9F}, {2, 0.27F, 0.6F}, {3, 0.15F, 0.4F}, {4, 0.07F, 0.25F}}},
    {"pad", 0.35F, 0.6F, .partials = {{0.998F, 0.45F, 6}, {1.002F, 0.35F, 6}, {2.001F, 0.12F, 4}}},
    {"bass", 0.008F, 0.08F, .partials = {{1, 0.7F, 0.55F}, {2, 0.25F, 0.3F}, {3, 0.08F, 0.15F}}},
    {"drop", 0.004F, 0.04F, .partials = {{1, 0.9F, 0.07F}, {2, 0.1F, 0.04F}}},
    {"drum", 0.002F, 0.1F, .noise = {5, 0.5F, 0.02F}, .partials = {{1, 0.8F, 0.09F}, {2.3F, 0.25F, 0.05F}}},
    {"air", 0.025F, 0.06F, .noise = {1, 1, 0.12F}},
    {"shaker", 0.004F, 0.02F, .noise = {1, 1, 0.025F}},
};

typedef struct {
    const char *rest; /* of the text */
    char word[64];
    Score *score;
    float step;
    Note next;   /* what the part's next note will be, but for its pitch */
    size_t held; /* the first note that a dash would lengthen */
} Reader;

static bool next_word(Reader *reader) {
    const char *at = reader->rest + strspn(reader->rest, " \t\r\n|");
    while (*at == '#') {
        at += strcspn(at, "\r\n");
        at += strspn(at, " \t\r\n|");
    }
    const size_t length = strcspn(at, " \t\r\n|");
    text_format(reader->word, sizeof reader->word, "%.*s", (int)length, at);
    reader->rest = at + length;
    return length > 0;
}

static bool read_number(Reader *reader, float low, float high, float *number, Error *error) {
    next_word(reader);
    char *end = NULL;
    *number = strtof(reader->word, &end);
    return (end != reader->word && *end == '\0' && *number >= low && *number <= high) ||
           FAIL(error, "\"%s\" is not a number from %g to %g", reader->word, (double)low, (double)high);
}

static bool read_part(Reader *reader, Error *error) {
    next_word(reader);
    reader->held = reader->score->count;
    for (size_t i = 0; i < COUNT_OF(INSTRUMENTS); i++) {
        if (text_same(reader->word, INSTRUMENTS[i].name)) {
            reader->next = (Note){.instrument = &INSTRUMENTS[i]};
            return read_number(reader, 0, 1, &reader->next.level, error) &&
                   read_number(reader, -1, 1, &reader->next.pan, error);
        }
    }
    return FAIL(error, "there is no instrument \"%s\"", reader->word);
}

/* Reads a pitch such as F#4, and moves past it. */
static bool read_pitch(const char **text, float *pitch) {
    static const int SEMITONES[] = {9, 11, 0, 2, 4, 5, 7};
    const char *at = *text;
    if (*at < 'A' || *at > 'G') {
        return false;
    }
    int semitone = SEMITONES[*at++ - 'A'];
    if (*at == '#' || *at == 'b') {
        semitone += *at++ == '#' ? 1 : -1;
    }
    if (*at < '0' || *at > '8') {
        return false;
    }
    *pitch = (float)(12 * (*at - '0' + 1) + semitone);
    *text = at + 1;
    return true;
}

static bool read_chord(Reader *reader, Error *error) {
    Score *score = reader->score;
    for (const char *at = reader->word; score->count < SCORE_MAX_NOTES; at++) {
        Note *note = &score->notes[score->count++];
        *note = reader->next;
        bool valid = read_pitch(&at, &note->pitch);
        note->last_pitch = note->pitch;
        if (valid && *at == '>') {
            at++;
            valid = read_pitch(&at, &note->last_pitch);
        }
        if (!valid || *at != '+') {
            return (valid && *at == '\0') || FAIL(error, "\"%s\" is not a note", reader->word);
        }
    }
    return FAIL(error, "it has more than %d notes", SCORE_MAX_NOTES);
}

static bool read_step(Reader *reader, Error *error) {
    Score *score = reader->score;
    if (reader->next.instrument == NULL || reader->step == 0) {
        return FAIL(error, "\"%s\" comes before any step or part", reader->word);
    }
    if (!text_same(reader->word, "-")) {
        reader->held = score->count;
        if (!text_same(reader->word, ".") && !read_chord(reader, error)) {
            return false;
        }
    }
    for (size_t i = reader->held; i < score->count; i++) {
        score->notes[i].length += reader->step;
    }
    reader->next.start += reader->step;
    score->length = fmaxf(score->length, reader->next.start);
    return score->length <= SCORE_MAX_SECONDS || FAIL(error, "it is longer than %d seconds", SCORE_MAX_SECONDS);
}

bool score_parse(const char *text, Score *score, Error *error) {
    Reader reader = {.rest = text, .score = score};
    bool valid = true;
    while (valid && next_word(&reader)) {
        if (text_same(reader.word, "step")) {
            valid = read_number(&reader, 0.01F, 10, &reader.step, error);
        } else if (text_same(reader.word, "room")) {
            valid = read_number(&reader, 0, 1, &score->room, error);
        } else if (text_same(reader.word, "loop")) {
            score->loop = true;
        } else if (text_same(reader.word, "part")) {
            valid = read_part(&reader, error);
        } else {
            valid = read_step(&reader, error);
        }
    }
    return valid && (score->count > 0 || FAIL(error, "it has no notes"));
}
