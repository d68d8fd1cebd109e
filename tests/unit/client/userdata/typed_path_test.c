/* Paths as file managers and shells hand them over. */
#include "client/userdata/typed_path.h"

#include "common/base/memory.h"
#include "tests/support/test.h"

TEST(every_way_of_pasting_a_path_names_the_same_file) {
    static const char *const TYPED[] = {
        "/nest/my clé.key",
        " /nest/my clé.key\r\n",
        "\"/nest/my clé.key\"",
        "'/nest/my clé.key' ",
        "“/nest/my clé.key”",
        "/nest/my\\ clé.key",
        "file:///nest/my%20cl%C3%A9.key",
        "file://localhost/nest/my clé.key",
        "~/my clé.key",
    };
    for (size_t i = 0; i < COUNT_OF(TYPED); i++) {
        Path path;
        Error error;
        REQUIRE(typed_path_read(TYPED[i], "/nest", &path, &error));
        assert_string_equal(path.text, "/nest/my clé.key");
    }
}

TEST(an_empty_path_is_refused) {
    Path path;
    Error error;
    assert_false(typed_path_read(" \n", NULL, &path, &error));
    assert_contains(error.text, "no file");
}

RUN_TESTS(CASE(every_way_of_pasting_a_path_names_the_same_file), CASE(an_empty_path_is_refused))
