add_library(window_desk STATIC window_desk.c window_walk.c)
target_link_libraries(window_desk PUBLIC test_support connect)

flaprace_tests(e2e window_desk play store_fixture web_fixture PkgConfig::sqlite3)
