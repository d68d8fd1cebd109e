file(GLOB scripts CONFIGURE_DEPENDS *_test.sh)
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    string(REGEX REPLACE "_test$" "" name "scripts_${name}")
    add_test(NAME ${name} COMMAND bash "${script}" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 LABELS scripts SKIP_RETURN_CODE 77)
    if(name MATCHES "_slow$")
        set_property(TEST ${name} APPEND PROPERTY LABELS slow)
    endif()
endforeach()

# They are checks of ./dev lint, which needs GNU's compiler and tools.
set_tests_properties(scripts_checks PROPERTIES DISABLED "$<PLATFORM_ID:Darwin>")
