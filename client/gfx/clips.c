#include "client/gfx/clips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/text/text.h"

enum {
    LINE_CAPACITY = 2048,
    MAX_KEY_MS = 60000,
    MAX_VALUE = 10000,
};

static const char *const LAYER_NAMES[LAYER_COUNT] = {"frames", "tilt", "offset"};
static const char *const KEY_EXAMPLES[LAYER_COUNT] = {"bird/body+bird/eye", "-15", "0,7"};

/* Cuts the next word from the text, in place. It is empty at the end. */
static char *next_word(char **text, const char *separators) {
    char *word = *text + strspn(*text, separators);
    char *end = word + strcspn(word, separators);
    *text = *end == '\0' ? end : end + 1;
    *end = '\0';
    return word;
}

static bool add_drawing(Clips *clips, ClipKey *key, const char *name) {
    uint32_t index = 0;
    while (index < clips->drawing_count && strcmp(clips->drawings[index], name) != 0) {
        index++;
    }
    if (index == MAX_CLIP_DRAWINGS || key->drawing_count == FRAME_DRAWINGS) {
        return false;
    }
    clips->drawing_count += index == clips->drawing_count ? 1 : 0;
    key->drawings[key->drawing_count++] = index;
    return text_copy(clips->drawings[index], CLIP_WORD_CAPACITY, name);
}

static bool parse_value(const char *word, float *value) {
    char *end = NULL;
    *value = strtof(word, &end);
    return end != word && *end == '\0' && fabsf(*value) <= MAX_VALUE;
}

static bool parse_key(Clips *clips, ClipLayer layer, char *word, ClipKey *key) {
    if (layer == LAYER_FRAMES) {
        while (*word != '\0') {
            if (!add_drawing(clips, key, next_word(&word, "+"))) {
                return false;
            }
        }
        return true;
    }
    const bool has_x = parse_value(next_word(&word, ","), &key->value.x);
    return has_x && (layer == LAYER_TILT ? *word == '\0' : parse_value(word, &key->value.y));
}

static const Clip *find(const Clips *clips, ClipLayer layer, const char *name) {
    for (uint32_t i = 0; i < clips->count; i++) {
        if (clips->clips[i].layer == layer && strcmp(clips->clips[i].name, name) == 0) {
            return &clips->clips[i];
        }
    }
    return NULL;
}

static bool parse_clip(Clips *clips, char *line, Clip *clip, Error *error) {
    static const char SPACE[] = " \t";
    const char *layer = next_word(&line, SPACE);
    while (clip->layer < LAYER_COUNT && !text_same(layer, LAYER_NAMES[clip->layer])) {
        clip->layer++;
    }
    if (clip->layer == LAYER_COUNT) {
        return FAIL(error, "the layer must be frames, tilt or offset");
    }
    if (!text_copy(clip->name, sizeof clip->name, next_word(&line, SPACE)) ||
        find(clips, clip->layer, clip->name) != NULL) {
        return FAIL(error, "the name must be new to its layer, and under %d bytes", CLIP_WORD_CAPACITY);
    }
    const char *playback = next_word(&line, SPACE);
    clip->loops = text_same(playback, "loop");
    uint64_t key_ms = 0;
    if (!(clip->loops || text_same(playback, "once")) ||
        !text_to_number(next_word(&line, SPACE), MAX_KEY_MS, &key_ms) || key_ms == 0) {
        return FAIL(error, "the name must be followed by loop or once, then by 1 to %d milliseconds", MAX_KEY_MS);
    }
    clip->key_ms = (uint32_t)key_ms;
    while (*line != '\0' && clip->key_count < MAX_CLIP_KEYS) {
        if (!parse_key(clips, clip->layer, next_word(&line, SPACE), &clip->keys[clip->key_count++])) {
            return FAIL(error, "key %u is not like %s, or is past a limit (%d drawings in a frame, %d in all)",
                        (unsigned)clip->key_count, KEY_EXAMPLES[clip->layer], FRAME_DRAWINGS, MAX_CLIP_DRAWINGS);
        }
    }
    return (clip->key_count > 0 && *line == '\0') || FAIL(error, "a clip has 1 to %d keys", MAX_CLIP_KEYS);
}

static bool parse_line(Clips *clips, const char *text, Error *error) {
    char raw[LINE_CAPACITY];
    char line[LINE_CAPACITY];
    if (!text_format(raw, sizeof raw, "%.*s", (int)strcspn(text, "#\n"), text)) {
        return FAIL(error, "a line must be under %d bytes", LINE_CAPACITY);
    }
    text_trim(line, sizeof line, raw);
    if (line[0] == '\0') {
        return true;
    }
    if (clips->count == MAX_CLIPS) {
        return FAIL(error, "there can be %d clips at most", MAX_CLIPS);
    }
    if (!parse_clip(clips, line, &clips->clips[clips->count], error)) {
        return false;
    }
    clips->count++;
    return true;
}

bool clips_parse(Clips *clips, const char *text, Error *error) {
    memset(clips, 0, sizeof *clips);
    for (unsigned number = 1; *text != '\0'; number++) {
        Error cause;
        if (!parse_line(clips, text, &cause)) {
            return FAIL(error, "clips.txt, line %u: %s", number, cause.text);
        }
        text += strcspn(text, "\n");
        text += *text == '\n' ? 1 : 0;
    }
    return true;
}

const Clip *clips_pick(const Clips *clips, ClipLayer layer, Act act) {
    const char *const parts[] = {act.actor, act.status, act.action, act.direction};
    char name[2 * CLIP_WORD_CAPACITY] = "";
    const Clip *longest = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] != NULL) {
            text_append(name, sizeof name, "%s%s", i == 0 ? "" : ".", parts[i]);
            const Clip *clip = find(clips, layer, name);
            longest = clip != NULL ? clip : longest;
        }
    }
    return longest;
}

ClipKey clip_sample(const Clip *clip, float seconds) {
    if (clip == NULL) {
        return (ClipKey){0};
    }
    const float keys = fmaxf(seconds, 0) * 1000 / (float)clip->key_ms;
    const float at = clip->loops ? fmodf(keys, (float)clip->key_count) : fminf(keys, (float)clip->key_count - 1);
    ClipKey key = clip->keys[(uint32_t)at];
    const Point next = clip->keys[((uint32_t)at + 1) % clip->key_count].value;
    key.value.x += (next.x - key.value.x) * (at - floorf(at));
    key.value.y += (next.y - key.value.y) * (at - floorf(at));
    return key;
}
