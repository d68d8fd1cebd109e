flaprace_require(cmocka cmocka)

# Makes each *_test.c in the current folder a program and a CTest test, linked to the remaining arguments.
# A name that ends in _slow_test.c gets the label "slow", which only `./dev test --all` runs.
function(flaprace_tests kind)
    file(GLOB sources CONFIGURE_DEPENDS *_test.c)
    foreach(source IN LISTS sources)
        get_filename_component(name "${source}" NAME_WE)
        string(REGEX REPLACE "_test$" "" name "${kind}_${name}")
        add_executable(${name} "${source}")
        target_link_libraries(${name} PRIVATE test_support ${ARGN})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600 LABELS ${kind})
        if(name MATCHES "_slow$")
            set_property(TEST ${name} APPEND PROPERTY LABELS slow)
        endif()
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(unit)
