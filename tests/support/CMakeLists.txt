flaprace_part(test_support PkgConfig::cmocka os sim)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE _DARWIN_C_SOURCE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
add_subdirectory(broker)
