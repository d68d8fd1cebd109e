#include "client/gfx/freetype/font_files.h"

#include <stdlib.h>

#include "common/base/memory.h"

/* The scripts that make and test the Windows zip read the names from this table. */
const char *const FONT_FILES[FACE_COUNT] = {
    [FACE_DISPLAY] = "Quicksand-Bold.ttf",
    [FACE_ALPHABETS] = "DejaVuSans-Bold.ttf",
    [FACE_CHINESE_AND_JAPANESE] = "DroidSansFallbackFull.ttf",
    [FACE_KOREAN] = "NanumGothicBold.ttf",
    [FACE_EMOJI] = "NotoColorEmoji.ttf",
};

/* Homebrew does not have these under their usual names, so fonts of macOS's own stand in. */
static const char *const MACOS_STAND_INS[FACE_COUNT] = {
    [FACE_DISPLAY] = "Arial Rounded Bold.ttf",
    [FACE_CHINESE_AND_JAPANESE] = "Arial Unicode.ttf",
};

static const char *const FONT_FOLDERS[] = {
    "/usr/share/fonts/truetype/quicksand",
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/truetype/droid",
    "/usr/share/fonts/truetype/nanum",
    "/usr/share/fonts/truetype/noto",
    "/usr/share/fonts/dejavu-sans-fonts",
    "/usr/share/fonts/noto",
    "/usr/share/fonts/TTF",
    "/usr/share/fonts/truetype",
    "/usr/local/share/fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
};

static bool holds(const char *folder, const char *file, Path *path) {
    Error ignored;
    return folder != NULL && file != NULL && path_join(path, folder, file, &ignored) && file_exists(path->text);
}

bool font_file_find(const char *assets_folder, FaceId face, Path *path) {
    const char *file = FONT_FILES[face];
    Path own;
    bool found = holds(assets_folder, "fonts", &own) && holds(own.text, file, path);
    for (size_t i = 0; !found && i < COUNT_OF(FONT_FOLDERS); i++) {
        found = holds(FONT_FOLDERS[i], file, path);
    }
    return found || (holds(getenv("HOME"), "Library/Fonts", &own) && holds(own.text, file, path)) ||
           holds("/System/Library/Fonts/Supplemental", MACOS_STAND_INS[face], path);
}
