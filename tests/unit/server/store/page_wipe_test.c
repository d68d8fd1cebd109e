/* Which of the pages that pass to the database's file are changed on the way. */
#include <string.h>
#include <unistd.h>

#include "server/store/sqlite/database.h"
#include "tests/unit/server/store/fixture.h"

enum {
    PAGE = 1024,
};

static bool is_changed_by_writing(Database *database, const uint8_t start[7]) {
    sqlite3_file *file = NULL;
    sqlite3_file_control(database_handle(database), "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    uint8_t page[PAGE];
    uint8_t stored[PAGE];
    memset(page, 'x', PAGE);
    memcpy(page, start, 7);
    REQUIRE(file->pMethods->xWrite(file, page, PAGE, PAGE) == SQLITE_OK);
    REQUIRE(file->pMethods->xRead(file, stored, PAGE, PAGE) == SQLITE_OK);
    return memcmp(page, stored, PAGE) != 0;
}

TEST(no_page_is_wiped_that_may_be_an_overflow_page_even_if_another_connection_grew_the_file) {
    /* An index's page with one cell, or an overflow page whose next is 2^25. */
    static const uint8_t EITHER[] = {2, 0, 0, 0, 1, 3, 0};
    Fixture fixture = fixture_create(STORE_CLOSED);
    Database *database = database_open(fixture.path.text, ACCESS_WRITE, 0, &(Error){""});
    REQUIRE(database != NULL);
    assert_true(is_changed_by_writing(database, EITHER));
    assert_false(is_changed_by_writing(database, (const uint8_t[]){0, 0, 0, 0, 1, 3, 0}));
    REQUIRE(truncate(fixture.path.text, (off_t)PAGE << 25) == 0); /* a hole, which takes no room */
    assert_false(is_changed_by_writing(database, EITHER));
    database_close(database);
    fixture_destroy(&fixture);
}

TEST(a_leaf_that_has_lost_its_last_row_is_wiped_but_no_pointer_map) {
    Fixture fixture = fixture_create(STORE_CLOSED);
    Database *database = database_open(fixture.path.text, ACCESS_WRITE, 0, &(Error){""});
    REQUIRE(database != NULL);
    assert_true(is_changed_by_writing(database, (const uint8_t[]){10, 0, 0, 0, 0, 4, 0}));
    assert_true(is_changed_by_writing(database, (const uint8_t[]){13, 0, 0, 0, 0, 4, 0}));
    /* Its entries are of a free page and an overflow page, or of a b-tree's page and a root. */
    assert_false(is_changed_by_writing(database, (const uint8_t[]){2, 0, 0, 0, 0, 3, 0}));
    assert_false(is_changed_by_writing(database, (const uint8_t[]){5, 0, 0, 0, 3, 1, 0}));
    assert_false(is_changed_by_writing(database, (const uint8_t *)"SQLite format 3"));
    database_close(database);
    fixture_destroy(&fixture);
}

RUN_TESTS(CASE(a_leaf_that_has_lost_its_last_row_is_wiped_but_no_pointer_map),
          CASE(no_page_is_wiped_that_may_be_an_overflow_page_even_if_another_connection_grew_the_file))
