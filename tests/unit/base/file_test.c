#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/file.h"
#include "tests/support/test.h"

static Path new_folder(void) {
    Path folder;
    Error error;
    REQUIRE(folder_create_temporary(&folder, &error));
    return folder;
}

static Path inside(const Path *folder, const char *name) {
    Path path;
    Error error;
    REQUIRE(path_join(&path, folder->text, name, &error));
    return path;
}

static uint32_t permissions(const Path *path) {
    struct stat status;
    REQUIRE(stat(path->text, &status) == 0);
    return status.st_mode & 0777U;
}

TEST(a_file_is_replaced_whole_and_leaves_no_draft) {
    const Path folder = new_folder();
    const Path path = inside(&folder, "Zoë's file");
    Error error;
    assert_false(file_exists(path.text));
    assert_true(file_write(path.text, "a longer text", 13, FILE_PUBLIC, &error));
    assert_true(file_write(path.text, "a\0b", 3, FILE_PUBLIC, &error));
    size_t size = 0;
    char *data = file_read(path.text, 3, &size, &error);
    REQUIRE(data != NULL);
    assert_int_equal(size, 3);
    assert_memory_equal(data, "a\0b", 4);
    free(data);
    assert_int_equal(unlink(path.text), 0);
    assert_int_equal(rmdir(folder.text), 0);
}

TEST(a_failed_write_names_the_file_and_leaves_no_draft) {
    const Path folder = new_folder();
    const Path taken = inside(&folder, "taken");
    Error error;
    assert_true(folder_create(taken.text, &error));
    assert_false(file_write(taken.text, "x", 1, FILE_PUBLIC, &error));
    assert_contains(error.text, taken.text);
    assert_int_equal(rmdir(taken.text), 0);
    assert_int_equal(rmdir(folder.text), 0);
}

TEST(a_failed_read_names_its_cause) {
    const Path folder = new_folder();
    const Path path = inside(&folder, "file");
    Error error;
    size_t size = 0;
    assert_null(file_read(path.text, 3, &size, &error));
    assert_contains(error.text, "No such file");
    assert_null(file_read(folder.text, 3, &size, &error));
    assert_contains(error.text, "directory");
    assert_true(file_write(path.text, "four", 4, FILE_PUBLIC, &error));
    assert_null(file_read(path.text, 3, &size, &error));
    assert_contains(error.text, "the limit is 3 bytes");
    folder_remove(folder.text);
}

TEST(only_its_owner_can_read_a_private_file) {
    const Path folder = new_folder();
    const Path path = inside(&folder, "key");
    Error error;
    assert_true(file_write(path.text, "x", 1, FILE_PRIVATE, &error));
    assert_int_equal(permissions(&path), 0600);
    assert_true(file_write(path.text, "x", 1, FILE_PUBLIC, &error));
    assert_int_equal(permissions(&path), 0644);
    assert_true(file_make_private(path.text, &error));
    assert_int_equal(permissions(&path), 0600);
    folder_remove(folder.text);
}

TEST(folders_are_made_with_those_above_but_never_over_a_file) {
    const Path folder = new_folder();
    const Path deep = inside(&folder, "a/b c//d/");
    const Path file = inside(&deep, "file");
    Error error;
    assert_true(folder_create(deep.text, &error));
    assert_true(folder_create(deep.text, &error));
    assert_true(file_write(file.text, "", 0, FILE_PUBLIC, &error));
    assert_false(folder_create(file.text, &error));
    assert_contains(error.text, "not a folder");
    folder_remove(folder.text);
    assert_false(file_exists(folder.text));
}

TEST(removing_a_folder_does_not_follow_links_out_of_it) {
    const Path folder = new_folder();
    const Path other = new_folder();
    const Path kept = inside(&other, "kept");
    const Path link = inside(&folder, "link");
    Error error;
    assert_true(file_write(kept.text, "x", 1, FILE_PUBLIC, &error));
    assert_int_equal(symlink(other.text, link.text), 0);
    folder_remove(folder.text);
    assert_true(file_exists(kept.text));
    folder_remove(other.text);
}

TEST(a_lock_has_one_holder_at_a_time) {
    const Path folder = new_folder();
    const Path path = inside(&folder, "lock");
    Error error;
    bool held = false;
    FileLock *lock = file_lock(path.text, &held, &error);
    assert_non_null(lock);
    assert_null(file_lock(path.text, &held, &error));
    assert_true(held);
    file_unlock(lock);
    lock = file_lock(path.text, &held, &error);
    assert_non_null(lock);
    file_unlock(lock);
    folder_remove(folder.text);
    assert_null(file_lock(path.text, &held, &error));
    assert_false(held);
}

TEST(the_data_folder_follows_the_users_settings) {
    Path path;
    Error error;
    setenv("HOME", "/home/wren", 1);
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_true(path_user_data(&path, &error));
    assert_string_equal(path.text, "/data/flaprace");
    setenv("XDG_DATA_HOME", "", 1);
    assert_true(path_user_data(&path, &error));
    assert_true(text_starts_with(path.text, "/home/wren/"));
    unsetenv("HOME");
    assert_false(path_user_data(&path, &error));
    assert_contains(error.text, "--data-dir");
}

RUN_TESTS(CASE(a_file_is_replaced_whole_and_leaves_no_draft), CASE(a_failed_write_names_the_file_and_leaves_no_draft),
          CASE(a_failed_read_names_its_cause), CASE(only_its_owner_can_read_a_private_file),
          CASE(folders_are_made_with_those_above_but_never_over_a_file),
          CASE(removing_a_folder_does_not_follow_links_out_of_it), CASE(a_lock_has_one_holder_at_a_time),
          CASE(the_data_folder_follows_the_users_settings))
