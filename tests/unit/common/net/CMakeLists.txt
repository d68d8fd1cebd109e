flaprace_require(cjson libcjson)
flaprace_tests(net connect fake_network PkgConfig::cjson)

# The same link as everyone's, but over the library's own platform layer: what a program built on Debian meets on Ubuntu.
if(FLAPRACE_SYSTEM_ENET)
    add_executable(net_unreplaced unreplaced.c "${PROJECT_SOURCE_DIR}/common/net/transport/link.c")
    target_link_libraries(net_unreplaced PRIVATE test_support enet)
    set_target_properties(net_unreplaced PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    add_test(NAME net_unreplaced COMMAND net_unreplaced)
    set_tests_properties(net_unreplaced PROPERTIES LABELS net)
endif()

