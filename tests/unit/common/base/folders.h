/* Scratch folders for the tests of files. */
#pragma once

#include "common/base/os/file.h"
#include "tests/support/test.h"

static inline Path new_folder(void) {
    Path folder;
    Error error;
    REQUIRE(folder_create_temporary(&folder, &error));
    return folder;
}

static inline Path inside(const Path *folder, const char *name) {
    Path path;
    Error error;
    REQUIRE(path_join(&path, folder->text, name, &error));
    return path;
}
