flaprace_tests(released store_fixture)

add_executable(released_write write.c)
target_link_libraries(released_write PRIVATE store_fixture)
set_target_properties(released_write PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
