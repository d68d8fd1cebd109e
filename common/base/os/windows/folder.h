/* What this folder's file.c needs of its folder.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool is_folder(const wchar_t *path);
