# Each *.test.js drives Chromium against the real programs. They need the page and the Node modules, which
# `./dev test --all` provides.
file(GLOB scripts CONFIGURE_DEPENDS *.test.js)
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    add_test(NAME browser_${name} COMMAND node "${script}")
    set_tests_properties(browser_${name} PROPERTIES TIMEOUT 900 LABELS "browser;slow"
                         ENVIRONMENT "BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY};PAGE=${PROJECT_SOURCE_DIR}/build/web/page")
endforeach()

add_executable(fill_boards fill_boards.c)
target_link_libraries(fill_boards PRIVATE store_fixture)
set_target_properties(fill_boards PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
