/* What passes between file.c, which is the same everywhere, and each system's own file.c. */
#pragma once

#include <stdio.h>

#include "common/base/os/file.h"

/* What this system puts between the parts of a path. Every system reads '/' as well. */
extern const char PATH_SEPARATOR;

/* For reading bytes as they are. NULL, with errno set, if it cannot be opened. */
FILE *file_open(const char *path);

/* Cuts the last part off a path. */
void path_keep_folder(Path *path);

/* Bytes that begin with a UTF-16 byte-order mark, as UTF-8 for the caller to free. NULL if they are no such text. */
char *file_decode_utf16(const uint8_t *bytes, size_t size);
