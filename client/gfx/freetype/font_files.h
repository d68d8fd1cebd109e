/* Which fonts the desktop game uses, and where it finds them. */
#pragma once

#include "common/base/os/file.h"

/* In order of preference. */
typedef enum {
    FACE_DISPLAY,
    FACE_ALPHABETS, /* Greek, Cyrillic, Hebrew, Arabic and more */
    FACE_CHINESE_AND_JAPANESE,
    FACE_KOREAN,
    FACE_EMOJI,
    FACE_COUNT,
} FaceId;

extern const char *const FONT_FILES[FACE_COUNT];

/* Looks in the assets' fonts folder, then where systems install fonts. */
bool font_file_find(const char *assets_folder, FaceId face, Path *path);
