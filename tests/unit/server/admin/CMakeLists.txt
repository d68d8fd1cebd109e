flaprace_tests(admin admin store_fixture)
