#include "common/base/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "common/base/memory.h"
#include "common/base/os/file_system.h"

enum {
    MAX_LINKS = 40, /* as in Linux */
};

struct FileLock {
    int descriptor;
};

const char PATH_SEPARATOR = '/';

bool path_user_data(Path *path, Error *error) {
    const char *data_home = getenv("XDG_DATA_HOME");
    if (data_home != NULL && data_home[0] == '/') {
        return path_join(path, data_home, "flaprace", error);
    }
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return FAIL(error, "HOME is not set, so there is no folder to keep data in. Name one with --data-dir.");
    }
#ifdef __APPLE__
    return path_join(path, home, "Library/Application Support/flaprace", error);
#else
    return path_join(path, home, ".local/share/flaprace", error);
#endif
}

bool path_program_folder(Path *path, Error *error) {
    *path = (Path){""};
#ifdef __APPLE__
    uint32_t capacity = sizeof path->text;
    const bool found = _NSGetExecutablePath(path->text, &capacity) == 0;
#else
    const bool found = readlink("/proc/self/exe", path->text, sizeof path->text - 1) > 0;
#endif
    if (!found) {
        return FAIL(error, "Cannot tell where this program is: %s.", strerror(errno));
    }
    path_keep_folder(path);
    return true;
}

bool path_follow_links(Path *target, const char *path, Error *error) {
    bool fits = path_join(target, path, "", error);
    for (uint32_t links = 0; fits; links++) {
        Path link = {""};
        if (readlink(target->text, link.text, sizeof link.text - 1) < 0) {
            return true;
        }
        if (links == MAX_LINKS) {
            return FAIL(error, "Cannot write %s: %s.", path, strerror(ELOOP));
        }
        path_keep_folder(target);
        fits = link.text[0] == '/' ? path_join(target, link.text, "", error)
                                   : path_join(target, target->text, link.text, error);
    }
    return false;
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

FILE *file_open(const char *path) {
    return fopen(path, "rb");
}

bool file_remove(const char *path) {
    return unlink(path) == 0;
}

static bool write_and_sync(int descriptor, const uint8_t *data, size_t size) {
    while (size > 0) {
        const ssize_t written = write(descriptor, data, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        if (written > 0) {
            data += written;
            size -= (size_t)written;
        }
    }
    return fsync(descriptor) == 0;
}

/* A rename lasts through a power cut only once its folder is on disk. */
static void sync_folder_of(const char *path) {
    Path folder;
    text_copy(folder.text, sizeof folder.text, path);
    path_keep_folder(&folder);
    const int descriptor = open(folder.text, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

bool file_write(const char *path, const void *data, size_t size, FileAccess access, Error *error) {
    Path target;
    Path draft;
    if (!path_follow_links(&target, path, error)) {
        return false;
    }
    if (!text_format(draft.text, sizeof draft.text, "%s.XXXXXX", target.text)) {
        return FAIL(error, "Cannot write %.80s...: the path is too long.", path);
    }
    const int descriptor = mkstemp(draft.text);
    if (descriptor < 0) {
        return FAIL(error, "Cannot write %s: %s.", path, strerror(errno));
    }
    if (access == FILE_PUBLIC) {
        fchmod(descriptor, 0644);
    }
    const bool written = write_and_sync(descriptor, data, size) && rename(draft.text, target.text) == 0;
    const int cause = errno;
    close(descriptor);
    if (!written) {
        unlink(draft.text);
        return FAIL(error, "Cannot write %s: %s.", path, strerror(cause));
    }
    sync_folder_of(target.text);
    return true;
}

bool file_sync(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    const bool synced = descriptor >= 0 && fsync(descriptor) == 0;
    const int cause = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    errno = cause;
    return synced;
}

bool file_move(const char *from, const char *to, Error *error) {
    if (!file_sync(from) || rename(from, to) != 0) {
        return FAIL(error, "Cannot write %s: %s.", to, strerror(errno));
    }
    sync_folder_of(to);
    return true;
}

FileStamp file_stamp(const char *path) {
    FileStamp stamp = {.size = 0};
    struct stat status;
    if (stat(path, &status) == 0) {
        /* The time of change, which no program can set back as it can the time of modification. */
#ifdef __APPLE__
        const struct timespec changed = status.st_ctimespec;
#else
        const struct timespec changed = status.st_ctim;
#endif
        text_format(stamp.text, sizeof stamp.text, "%llu %lld %lld.%09ld", (unsigned long long)status.st_ino,
                    (long long)status.st_size, (long long)changed.tv_sec, changed.tv_nsec);
        stamp.size = status.st_size;
        stamp.inode = status.st_ino;
    }
    return stamp;
}

bool file_make_private(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0 || ((status.st_mode & 077U) != 0 && chmod(path, status.st_mode & 0700U) != 0)) {
        return FAIL(error, "Others can read %s, and that cannot be changed: %s.", path, strerror(errno));
    }
    return true;
}

uint64_t folder_free_bytes(const char *path) {
    struct statvfs disk;
    return statvfs(path, &disk) == 0 ? (uint64_t)disk.f_bavail * disk.f_frsize : 0;
}

bool folder_create(const char *path, Error *error) {
    Path partial;
    if (!path_join(&partial, path, "", error)) {
        return false;
    }
    for (char *at = partial.text; *at != '\0'; at++) {
        if (*at == '/' && at > partial.text) {
            *at = '\0';
            mkdir(partial.text, 0755);
            *at = '/';
        }
    }
    if (mkdir(path, 0755) != 0 && errno != EEXIST) {
        return FAIL(error, "Cannot make the folder %s: %s.", path, strerror(errno));
    }
    struct stat status;
    return (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) || FAIL(error, "%s is not a folder.", path);
}

bool folder_create_temporary(Path *path, Error *error) {
    const char *root = getenv("TMPDIR");
    root = root != NULL && root[0] != '\0' ? root : "/tmp";
    if (!path_join(path, root, "flaprace-XXXXXX", error)) {
        return false;
    }
    return mkdtemp(path->text) != NULL || FAIL(error, "Cannot make a folder in %s: %s.", root, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool folder_list(const char *path, FolderVisitor *visit, void *context, Error *error) {
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return FAIL(error, "Cannot read the folder %s: %s.", path, strerror(errno));
    }
    bool going = true;
    for (const struct dirent *entry = NULL; going && (entry = readdir(folder)) != NULL;) {
        going = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                visit(context, path, entry->d_name, error);
    }
    closedir(folder);
    return going;
}

FileLock *file_lock(const char *path, bool *held, Error *error) {
    *held = false;
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        error_format(error, "Cannot write %s: %s.", path, strerror(errno));
        return NULL;
    }
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        *held = errno == EWOULDBLOCK;
        error_format(error, "Cannot lock %s: %s.", path, *held ? "another program has it" : strerror(errno));
        close(descriptor);
        return NULL;
    }
    FileLock *lock = memory_new(1, sizeof *lock);
    lock->descriptor = descriptor;
    return lock;
}

void file_unlock(FileLock *lock) {
    if (lock != NULL) {
        close(lock->descriptor);
        free(lock);
    }
}

char *file_decode_utf16(const uint8_t *bytes, size_t size) {
    size_t room = 2 * size;
    char *text = memory_new(room + 1, 1);
    char *end = text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    const bool decoded =
        iconv(converter, &(char *){(char *)bytes}, &size, &end, &room) == 0 && text + strlen(text) == end;
    iconv_close(converter);
    if (!decoded) {
        free(text);
        return NULL;
    }
    return text;
}
