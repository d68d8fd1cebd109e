#include "common/base/os/process.h"

#include <io.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/os/windows/wide.h"

/* A console's handler has no other way to leave word. */
static atomic_bool stop_requested;

static BOOL WINAPI note_stop(DWORD event) {
    (void)event;
    stop_requested = true;
    return TRUE;
}

void process_catch_stop(void) {
    SetConsoleCtrlHandler(note_stop, TRUE);
}

bool process_stop_requested(void) {
    return stop_requested;
}

void process_write_stderr(const char *text) {
    _write(_fileno(stderr), text, (unsigned)strlen(text));
}

bool process_has_terminal(void) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

/* Converted once, and kept for as long as the process lasts. */
char *const *process_environment(void) {
    static char **variables;
    if (variables == NULL) {
        wchar_t *block = GetEnvironmentStringsW();
        size_t count = 0;
        for (const wchar_t *at = block; *at != L'\0'; at += wcslen(at) + 1) {
            count++;
        }
        variables = memory_new(count + 1, sizeof *variables);
        char **next = variables;
        for (const wchar_t *at = block; *at != L'\0'; at += wcslen(at) + 1) {
            *next++ = wide_to_new_text(at);
        }
        FreeEnvironmentStringsW(block);
    }
    return variables;
}

bool process_user_id(uint32_t *id) {
    *id = 0;
    return false;
}

/* Windows sets no limit of its own on handles. */
uint64_t process_raise_file_limit(uint64_t wanted) {
    return wanted;
}
