/* Files and folders. Paths are UTF-8. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char text[1024];
} Path;

typedef enum {
    FILE_PUBLIC,
    FILE_PRIVATE, /* only its owner may read it */
} FileAccess;

/* An empty `name` gives the folder itself. */
bool path_join(Path *path, const char *folder, const char *name, Error *error);

/* Where this user's games keep their data, with "flaprace" added. It may not exist yet. */
bool path_user_data(Path *path, Error *error);

/* The folder that holds the running program. */
bool path_program_folder(Path *path, Error *error);

/* The file that a write to `path` should replace: the target of a symbolic link, whether or not that exists yet. */
bool path_follow_links(Path *target, const char *path, Error *error);

/* False only when nothing is there: a file that cannot be reached still exists. */
bool file_exists(const char *path);

/* The whole file, with a NUL after its `size` bytes. The caller frees it. */
void *file_read(const char *path, size_t max_size, size_t *size, Error *error);

/* A file that a person may have saved, as UTF-8 for the caller to free. It may be UTF-16 with a byte-order mark, as
 * PowerShell writes it. */
char *file_read_text(const char *path, size_t max_size, Error *error);

/* Replaces the file, or the one that it links to, in one step: a crash leaves either the old bytes or the new. */
bool file_write(const char *path, const void *data, size_t size, FileAccess access, Error *error);

/* Waits until what has been written to it is on the disk. */
bool file_sync(const char *path);

/* Puts a finished file in another's place, in one step that outlasts a power cut. */
bool file_move(const char *from, const char *to, Error *error);

/* False if it is still there, or never was. */
bool file_remove(const char *path);

/* Zeroed if there is no file. */
typedef struct {
    char text[96]; /* changes whenever the file is written or replaced */
    int64_t size;
    uint64_t inode; /* while a file is open, no other on its disk has this */
} FileStamp;

FileStamp file_stamp(const char *path);

/* Takes away any access that others have to the file. */
bool file_make_private(const char *path, Error *error);

/* What this user may still write on the folder's disk; 0 if that cannot be told. */
uint64_t folder_free_bytes(const char *path);

/* Makes the folder and those above it, if they are missing. */
bool folder_create(const char *path, Error *error);

bool folder_create_temporary(Path *path, Error *error);

/* Gives `visit` the name of each thing in the folder, in no order, until it fails. */
typedef bool FolderVisitor(void *context, const char *folder, const char *name, Error *error);
bool folder_list(const char *path, FolderVisitor *visit, void *context, Error *error);
/* Removes the folder and everything in it. */
void folder_remove(const char *path);

typedef struct FileLock FileLock;

/* Claims `path` until released or until the process ends. On failure, `held` tells whether someone else has it. */
FileLock *file_lock(const char *path, bool *held, Error *error);
void file_unlock(FileLock *lock);
