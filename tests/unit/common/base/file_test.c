/* What holds for files on every system. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/unit/common/base/folders.h"

#ifdef _WIN32
#include "common/base/os/windows/wide.h"
#define rmdir(path) (RemoveDirectoryW(wide_from_text(path).text) ? 0 : -1)
#endif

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
    assert_true(file_remove(path.text));
    assert_false(file_remove(path.text));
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

/* Or the error. */
static Error text_of(const char *bytes, size_t size) {
    const Path folder = new_folder();
    const Path path = inside(&folder, "text");
    Error result;
    REQUIRE(file_write(path.text, bytes, size, FILE_PUBLIC, &result));
    char *text = file_read_text(path.text, 100, &result);
    if (text != NULL) {
        text_copy(result.text, sizeof result.text, text);
    }
    free(text);
    folder_remove(folder.text);
    return result;
}

TEST(text_is_utf8_or_marked_utf16_and_has_no_nul) {
    assert_string_equal(text_of("", 0).text, "");
    assert_string_equal(text_of("Zoë", 4).text, "Zoë");
    assert_string_equal(text_of("\xFF\xFEZ\0\x3D\xD8\x26\xDC", 8).text, "Z\U0001F426");
    assert_string_equal(text_of("\xFE\xFF\0Z\0\xEB", 6).text, "Zë");
    assert_string_equal(text_of("\xFF\xFE\x0F\x5C", 4).text, "\u5C0F");
    assert_contains(text_of("Z\0o\0", 4).text, "text is not a text file");
    assert_contains(text_of("\xFF\xFEZ\0\0\0", 6).text, "text is not a text file");
    assert_contains(text_of("\xFF\xFEZ\0o", 5).text, "text is not a text file");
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

RUN_TESTS(CASE(a_file_is_replaced_whole_and_leaves_no_draft), CASE(a_failed_write_names_the_file_and_leaves_no_draft),
          CASE(a_failed_read_names_its_cause), CASE(folders_are_made_with_those_above_but_never_over_a_file),
          CASE(text_is_utf8_or_marked_utf16_and_has_no_nul), CASE(a_lock_has_one_holder_at_a_time))
