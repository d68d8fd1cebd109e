/* A file's path as people paste or drop it. */
#pragma once

#include "common/base/os/file.h"

/* Takes off white space, quotes, a shell's escapes and file://, and reads ~/ as `home`, which may be NULL. A path that
 * exists as it was typed is left alone. */
bool typed_path_read(const char *typed, const char *home, Path *path, Error *error);
