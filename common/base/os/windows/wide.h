/* Windows speaks UTF-16, and everything above this folder UTF-8. */
#pragma once

#include <windows.h>

#include "common/base/os/file.h"

/* UTF-16 never takes more units than UTF-8 takes bytes, so any Path fits. */
typedef struct {
    wchar_t text[sizeof(Path)];
} WideText;

/* Empty if the text is too long or is not UTF-8: no file or host has that name. */
WideText wide_from_text(const char *text);

/* False if it does not fit. */
bool wide_to_text(const wchar_t *wide, char *out, size_t capacity);

/* The caller frees it. */
char *wide_to_new_text(const wchar_t *wide);

typedef struct {
    char text[256];
} Cause;

/* Windows' words for a code of GetLastError() or Winsock, without their full stop. */
Cause cause_of(DWORD code);
