# Everything here that is not a test is the harness that the tests share.
file(GLOB harness CONFIGURE_DEPENDS *.c)
list(FILTER harness EXCLUDE REGEX "_test\\.c$")
add_library(scenario STATIC ${harness})
target_link_libraries(scenario PUBLIC test_support embedded fleet memory_broker discovery PkgConfig::sqlite3)

flaprace_tests(scenario scenario)
