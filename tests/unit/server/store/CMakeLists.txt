add_library(store_fixture STATIC fixture.c faulty_disk.c)
target_link_libraries(store_fixture PUBLIC store test_support)
target_compile_definitions(store_fixture PUBLIC _POSIX_C_SOURCE=200809L)
flaprace_tests(store store_fixture)

add_executable(store_benchmark benchmark.c)
target_link_libraries(store_benchmark PRIVATE store)
set_target_properties(store_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
