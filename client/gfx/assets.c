#include "client/gfx/assets.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"

enum {
    MAX_ART_BYTES = 256 * 1024,
};

#define AS_FILE(id, file) [id] = (file),
static const char *const ART_FILES[ART_COUNT] = {NAMED_ART(AS_FILE)};

const char *const PLUMAGE_KEYS[3] = {"#ffee8c", "#ffd23f", "#f59e1b"};

static bool holds(const char *folder, const char *file, Path *path) {
    Error ignored;
    return path_join(path, folder, file, &ignored) && file_exists(path->text);
}

static bool find_folder(Path *folder, Error *error) {
    static const char *const BESIDE_PROGRAM[] = {"../share/flaprace", "assets"};
    const char *sample = ART_FILES[ART_BIRD_BODY];
    Path program;
    Path file;
    if (!path_program_folder(&program, error)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(BESIDE_PROGRAM); i++) {
        if (holds(program.text, BESIDE_PROGRAM[i], folder) && holds(folder->text, sample, &file)) {
            return true;
        }
    }
    if (holds(FLAPRACE_SOURCE_ASSETS, sample, &file)) {
        return path_join(folder, FLAPRACE_SOURCE_ASSETS, "", error);
    }
#ifdef _WIN32
    return FAIL(error, "the game's art is not in %s\\assets. Extract the whole zip, and start it there.", program.text);
#else
    return FAIL(error, "the game's art is in neither %s/../share/flaprace nor %s/assets", program.text, program.text);
#endif
}

static char *read_asset(const Assets *assets, const char *file, Path *path, Error *error) {
    size_t size = 0;
    return path_join(path, assets->folder.text, file, error) ? file_read(path->text, MAX_ART_BYTES, &size, error)
                                                             : NULL;
}

static bool load_art(Assets *assets, size_t id, const char *file, Error *error) {
    static const char VIEW_BOX[] = "viewBox=\"0 0 ";
    Art *art = &assets->art[id];
    Path path;
    art->shapes = read_asset(assets, file, &path, error);
    if (art->shapes == NULL) {
        return false;
    }
    char *at = strstr(art->shapes, VIEW_BOX);
    if (at != NULL) {
        art->width = strtof(at + strlen(VIEW_BOX), &at);
        art->height = strtof(at, &at);
        at = strchr(at, '>');
    }
    char *end = at == NULL ? NULL : strstr(at, "</svg>");
    if (end == NULL || !(art->width > 0 && art->height > 0)) {
        return FAIL(error, "%s is not a whole SVG file with a viewBox that starts at 0 0", path.text);
    }
    *end = '\0';
    memmove(art->shapes, at + 1, (size_t)(end - at));
    for (size_t i = 0; i < COUNT_OF(PLUMAGE_KEYS); i++) {
        art->has_plumage = art->has_plumage || strstr(art->shapes, PLUMAGE_KEYS[i]) != NULL;
    }
    return true;
}

static bool load_clips(Assets *assets, Error *error) {
    Path path;
    char *text = read_asset(assets, "clips.txt", &path, error);
    bool loaded = text != NULL && clips_parse(&assets->clips, text, error);
    free(text);
    for (size_t i = 0; loaded && i < assets->clips.drawing_count; i++) {
        char file[CLIP_WORD_CAPACITY + sizeof ".svg"];
        text_format(file, sizeof file, "%s.svg", assets->clips.drawings[i]);
        loaded = load_art(assets, ART_OF_CLIPS + i, file, error);
    }
    return loaded;
}

bool assets_load(Assets *assets, Error *error) {
    *assets = (Assets){0};
    bool loaded = find_folder(&assets->folder, error);
    for (size_t i = ART_NONE + 1; loaded && i < ART_COUNT; i++) {
        loaded = load_art(assets, i, ART_FILES[i], error);
    }
    if (!loaded || !load_clips(assets, error)) {
        assets_free(assets);
        return false;
    }
    return true;
}

void assets_free(Assets *assets) {
    for (size_t i = 0; i < ART_LIMIT; i++) {
        free(assets->art[i].shapes);
        assets->art[i].shapes = NULL;
    }
}
