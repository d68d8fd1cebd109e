#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/unit/common/base/folders.h"

static uint32_t permissions(const Path *path) {
    struct stat status;
    REQUIRE(stat(path->text, &status) == 0);
    return status.st_mode & 0777U;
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

TEST(a_write_goes_through_links_to_their_target_even_if_that_is_not_there_yet) {
    const Path folder = new_folder();
    const Path target = inside(&folder, "target");
    const Path link = inside(&folder, "link");
    const Path outer = inside(&folder, "outer");
    REQUIRE(symlink("target", link.text) == 0 && symlink(link.text, outer.text) == 0);
    Error error;
    for (int64_t size = 1; size <= 2; size++) {
        assert_true(file_write(outer.text, "ab", (size_t)size, FILE_PUBLIC, &error));
        assert_int_equal(file_stamp(target.text).size, size);
        assert_int_equal(file_stamp(outer.text).inode, file_stamp(target.text).inode);
    }
    REQUIRE(unlink(target.text) == 0 && symlink("outer", target.text) == 0);
    assert_false(file_write(outer.text, "a", 1, FILE_PUBLIC, &error));
    assert_contains(error.text, "symbolic links");
    folder_remove(folder.text);
}

RUN_TESTS(CASE(only_its_owner_can_read_a_private_file), CASE(removing_a_folder_does_not_follow_links_out_of_it),
          CASE(the_data_folder_follows_the_users_settings),
          CASE(a_write_goes_through_links_to_their_target_even_if_that_is_not_there_yet))
