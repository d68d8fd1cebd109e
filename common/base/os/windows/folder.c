#include <inttypes.h>
#include <wchar.h>

#include "common/base/memory.h"
#include "common/base/os/clock.h"
#include "common/base/os/file_system.h"
#include "common/base/os/windows/folder.h"
#include "common/base/os/windows/wide.h"

const char PATH_SEPARATOR = '\\';

/* `length` is what the function that filled `wide` returned: 0 for a failure, and too much if it did not fit. */
static bool take_path(const WideText *wide, DWORD length, Path *path) {
    return length > 0 && length < COUNT_OF(wide->text) && wide_to_text(wide->text, path->text, sizeof path->text);
}

/* Not the roaming folder, which can be on a network drive, where SQLite is not safe. */
bool path_user_data(Path *path, Error *error) {
    WideText wide;
    Path root;
    if (!take_path(&wide, GetEnvironmentVariableW(L"LOCALAPPDATA", wide.text, COUNT_OF(wide.text)), &root)) {
        return FAIL(error, "LOCALAPPDATA is not set, so there is no folder to keep data in. Name one with --data-dir.");
    }
    return path_join(path, root.text, "flaprace", error);
}

bool path_program_folder(Path *path, Error *error) {
    WideText wide;
    if (!take_path(&wide, GetModuleFileNameW(NULL, wide.text, COUNT_OF(wide.text)), path)) {
        return FAIL(error, "Cannot tell where this program is: its path is too long.");
    }
    path_keep_folder(path);
    return true;
}

bool is_folder(const wchar_t *path) {
    const DWORD attributes = GetFileAttributesW(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

uint64_t folder_free_bytes(const char *path) {
    ULARGE_INTEGER bytes;
    return GetDiskFreeSpaceExW(wide_from_text(path).text, &bytes, NULL, NULL) ? bytes.QuadPart : 0;
}

bool folder_create(const char *path, Error *error) {
    WideText wide = wide_from_text(path);
    for (wchar_t *at = wcspbrk(wide.text, L"/\\"); at != NULL; at = wcspbrk(at + 1, L"/\\")) {
        const wchar_t separator = *at;
        *at = L'\0';
        CreateDirectoryW(wide.text, NULL);
        *at = separator;
    }
    const DWORD code = CreateDirectoryW(wide.text, NULL) ? ERROR_SUCCESS : GetLastError();
    if (is_folder(wide.text)) {
        return true;
    }
    return code == ERROR_ALREADY_EXISTS ? FAIL(error, "%s is not a folder.", path)
                                        : FAIL(error, "Cannot make the folder %s: %s.", path, cause_of(code).text);
}

/* Each user has a temporary folder of their own, so the name need not be hard to guess. */
bool folder_create_temporary(Path *path, Error *error) {
    WideText wide;
    Path root;
    if (!take_path(&wide, GetTempPathW(COUNT_OF(wide.text), wide.text), &root)) {
        return FAIL(error, "There is no folder for temporary files.");
    }
    for (int64_t tag = clock_now();; tag++) {
        if (!text_format(path->text, sizeof path->text, "%sflaprace-%" PRIx64, root.text, (uint64_t)tag)) {
            return FAIL(error, "Cannot make a folder in %.80s...: the path is too long.", root.text);
        }
        if (CreateDirectoryW(wide_from_text(path->text).text, NULL)) {
            return true;
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS) {
            return FAIL(error, "Cannot make a folder in %s: %s.", root.text, cause_of(GetLastError()).text);
        }
    }
}

bool folder_list(const char *path, FolderVisitor *visit, void *context, Error *error) {
    Path pattern;
    if (!path_join(&pattern, path, "*", error)) {
        return false;
    }
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide_from_text(pattern.text).text, &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return FAIL(error, "Cannot read the folder %s: %s.", path, cause_of(GetLastError()).text);
    }
    bool going = true;
    do {
        Path name;
        going = wcscmp(entry.cFileName, L".") == 0 || wcscmp(entry.cFileName, L"..") == 0 ||
                !wide_to_text(entry.cFileName, name.text, sizeof name.text) || visit(context, path, name.text, error);
    } while (going && FindNextFileW(search, &entry));
    FindClose(search);
    return going;
}

static bool remove_entry(void *context, const char *folder, const char *name, Error *error) {
    (void)context;
    Path inner;
    if (path_join(&inner, folder, name, error)) {
        folder_remove(inner.text);
    }
    return true;
}

void folder_remove(const char *path) {
    const WideText wide = wide_from_text(path);
    const bool is_link = (GetFileAttributesW(wide.text) & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
    if (is_folder(wide.text) && !is_link) {
        folder_list(path, remove_entry, NULL, &(Error){""});
    }
    if (!RemoveDirectoryW(wide.text)) {
        DeleteFileW(wide.text);
    }
}
