# The test programs that run.sh puts through Wine: those that call nothing of POSIX, and this folder's own.
flaprace_require(cmocka cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
add_library(test_support STATIC ../support/test.c)
target_link_libraries(test_support PUBLIC PkgConfig::cmocka model os)

add_executable(pinned_hash ../cross/pinned_hash.c)
target_link_libraries(pinned_hash PRIVATE sim)
add_executable(double_click double_click.c)
target_link_libraries(double_click PRIVATE os)
set_target_properties(double_click PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
add_custom_target(windows_tests DEPENDS pinned_hash double_click)

foreach(test IN ITEMS windows/system unit/common/model/name unit/common/base/address unit/common/base/file
                      unit/common/base/queue unit/common/base/text)
    string(MAKE_C_IDENTIFIER ${test} name)
    add_executable(${name} ../${test}_test.c)
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(windows_tests ${name})
endforeach()
