#include "common/base/os/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <windows.h>

#include <sddl.h>

#include "common/base/memory.h"
#include "common/base/os/file_system.h"
#include "common/base/os/windows/folder.h"
#include "common/base/os/windows/wide.h"

enum {
    REPLACE_ATTEMPTS = 10,
    REPLACE_PAUSE_MS = 20,
    MAX_WRITE_BYTES = 1 << 20,
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

struct FileLock {
    HANDLE handle;
};

static HANDLE open_existing(const char *path, DWORD access) {
    return CreateFileW(wide_from_text(path).text, access, SHARE_ALL, NULL, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
}

/* A link that leads nowhere cannot be opened, and is itself replaced. */
bool path_follow_links(Path *target, const char *path, Error *error) {
    const DWORD attributes = GetFileAttributesW(wide_from_text(path).text);
    HANDLE file = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 ? open_existing(path, 0) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE) {
        return path_join(target, path, "", error);
    }
    WideText wide;
    const DWORD length = GetFinalPathNameByHandleW(file, wide.text, COUNT_OF(wide.text), 0);
    CloseHandle(file);
    return (length > 0 && length < COUNT_OF(wide.text) && wide_to_text(wide.text, target->text, sizeof target->text)) ||
           FAIL(error, "Cannot tell where the link %s leads.", path);
}

bool file_exists(const char *path) {
    if (GetFileAttributesW(wide_from_text(path).text) != INVALID_FILE_ATTRIBUTES) {
        return true;
    }
    const DWORD code = GetLastError();
    return code != ERROR_FILE_NOT_FOUND && code != ERROR_PATH_NOT_FOUND && code != ERROR_INVALID_NAME &&
           code != ERROR_BAD_PATHNAME;
}

FILE *file_open(const char *path) {
    const WideText wide = wide_from_text(path);
    if (is_folder(wide.text)) {
        errno = EISDIR; /* Windows would call it a matter of permission */
        return NULL;
    }
    return _wfopen(wide.text, L"rbN");
}

bool file_remove(const char *path) {
    return DeleteFileW(wide_from_text(path).text);
}

/* All access for this user and the system, and none inherited from the folder. Release it with LocalFree(). */
static PSECURITY_DESCRIPTOR describe_private(void) {
    union {
        TOKEN_USER user;
        uint8_t room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } owner;
    HANDLE token = NULL;
    char *id = NULL;
    PSECURITY_DESCRIPTOR descriptor = NULL;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token)) {
        return NULL;
    }
    if (GetTokenInformation(token, TokenUser, &owner, sizeof owner, &(DWORD){0}) &&
        ConvertSidToStringSidA(owner.user.User.Sid, &id)) {
        char rules[256];
        text_format(rules, sizeof rules, "D:P(A;;FA;;;%s)(A;;FA;;;SY)", id);
        ConvertStringSecurityDescriptorToSecurityDescriptorA(rules, SDDL_REVISION_1, &descriptor, NULL);
        LocalFree(id);
    }
    CloseHandle(token);
    return descriptor;
}

/* A memory stick has no permissions, and a network drive may not let them be set. The game must still start there. */
bool file_make_private(const char *path, Error *error) {
    PSECURITY_DESCRIPTOR descriptor = describe_private();
    if (descriptor != NULL) {
        SetFileSecurityW(wide_from_text(path).text, DACL_SECURITY_INFORMATION, descriptor);
        LocalFree(descriptor);
    }
    return file_exists(path) || FAIL(error, "There is no file %s.", path);
}

/* These three return a code of GetLastError(). */

static DWORD write_new(const char *path, const uint8_t *data, size_t size, FileAccess access) {
    SECURITY_ATTRIBUTES security = {sizeof security, access == FILE_PRIVATE ? describe_private() : NULL, FALSE};
    HANDLE file =
        CreateFileW(wide_from_text(path).text, GENERIC_WRITE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    bool going = file != INVALID_HANDLE_VALUE;
    for (DWORD written = 0; going && size > 0; data += written, size -= written) {
        going = WriteFile(file, data, size < MAX_WRITE_BYTES ? (DWORD)size : MAX_WRITE_BYTES, &written, NULL);
    }
    const DWORD code = going && FlushFileBuffers(file) ? ERROR_SUCCESS : GetLastError();
    if (file != INVALID_HANDLE_VALUE) {
        CloseHandle(file);
    }
    LocalFree(security.lpSecurityDescriptor);
    return code;
}

static DWORD flush(const char *path) {
    HANDLE file = open_existing(path, GENERIC_WRITE);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError();
    }
    const DWORD code = FlushFileBuffers(file) ? ERROR_SUCCESS : GetLastError();
    CloseHandle(file);
    return code;
}

/* A file that is open cannot be replaced, and virus scanners open each new one for a moment. */
static DWORD replace(const char *from, const char *to) {
    const WideText source = wide_from_text(from);
    const WideText target = wide_from_text(to);
    for (int attempt = 1; !MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
         attempt++) {
        const DWORD code = GetLastError();
        if (attempt == REPLACE_ATTEMPTS || (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION)) {
            return code;
        }
        Sleep(REPLACE_PAUSE_MS);
    }
    return ERROR_SUCCESS;
}

bool file_write(const char *path, const void *data, size_t size, FileAccess access, Error *error) {
    Path target;
    Path draft;
    if (!path_follow_links(&target, path, error)) {
        return false;
    }
    /* No two living threads have one id, so a draft of that name can only be left from a crash. */
    if (!text_format(draft.text, sizeof draft.text, "%s.%lu.draft", target.text, GetCurrentThreadId())) {
        return FAIL(error, "Cannot write %.80s...: the path is too long.", path);
    }
    file_remove(draft.text);
    DWORD code = write_new(draft.text, data, size, access);
    code = code == ERROR_SUCCESS ? replace(draft.text, target.text) : code;
    if (code != ERROR_SUCCESS) {
        file_remove(draft.text);
        return FAIL(error, "Cannot write %s: %s.", path, cause_of(code).text);
    }
    return true;
}

bool file_sync(const char *path) {
    return flush(path) == ERROR_SUCCESS;
}

bool file_move(const char *from, const char *to, Error *error) {
    DWORD code = flush(from);
    code = code == ERROR_SUCCESS ? replace(from, to) : code;
    return code == ERROR_SUCCESS || FAIL(error, "Cannot write %s: %s.", to, cause_of(code).text);
}

FileStamp file_stamp(const char *path) {
    FileStamp stamp = {.size = 0};
    HANDLE file = open_existing(path, FILE_READ_ATTRIBUTES);
    if (file == INVALID_HANDLE_VALUE) {
        return stamp;
    }
    BY_HANDLE_FILE_INFORMATION identity;
    FILE_BASIC_INFO times;
    LARGE_INTEGER size;
    if (GetFileInformationByHandle(file, &identity) && GetFileSizeEx(file, &size) &&
        GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times)) {
        stamp.size = size.QuadPart;
        stamp.inode = (uint64_t)identity.nFileIndexHigh << 32U | identity.nFileIndexLow;
        /* Both times, because some disks keep only the second. */
        text_format(stamp.text, sizeof stamp.text, "%lu.%lu %" PRId64 " %" PRId64 " %" PRId64, identity.nFileIndexHigh,
                    identity.nFileIndexLow, stamp.size, times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart);
    }
    CloseHandle(file);
    return stamp;
}

/* A lock on a byte, not an unshared file: a scanner that has the file open must not pass for a second game. */
FileLock *file_lock(const char *path, bool *held, Error *error) {
    *held = false;
    HANDLE file = CreateFileW(wide_from_text(path).text, GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        error_format(error, "Cannot write %s: %s.", path, cause_of(GetLastError()).text);
        return NULL;
    }
    if (!LockFile(file, 0, 0, 1, 0)) {
        const DWORD code = GetLastError();
        *held = code == ERROR_LOCK_VIOLATION;
        error_format(error, "Cannot lock %s: %s.", path, *held ? "another program has it" : cause_of(code).text);
        CloseHandle(file);
        return NULL;
    }
    FileLock *lock = memory_new(1, sizeof *lock);
    lock->handle = file;
    return lock;
}

void file_unlock(FileLock *lock) {
    if (lock != NULL) {
        UnlockFile(lock->handle, 0, 0, 1, 0); /* closing alone frees it only when Windows gets round to it */
        CloseHandle(lock->handle);
        free(lock);
    }
}

char *file_decode_utf16(const uint8_t *bytes, size_t size) {
    wchar_t *wide = memcpy(memory_new(size / 2 + 2, sizeof *wide), bytes, size);
    if (bytes[0] == 0xFE) {
        _swab((char *)wide, (char *)wide, (int)size);
    }
    char *text = 2 * wcslen(wide) == size ? wide_to_new_text(wide + 1) : NULL;
    free(wide);
    return text;
}
