# These tests call out to routers and broadcast, so they run in network namespaces, which only Linux has.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

# The game as a community would build it. Its server is the one that the tests start on the router.
add_executable(community_game "${PROJECT_SOURCE_DIR}/client/app/main.c")
target_link_libraries(community_game PRIVATE app)
target_compile_definitions(community_game PRIVATE FLAPRACE_DEFAULT_SERVER="192.168.77.1:4760")
set_target_properties(community_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_library(street STATIC street.c mock_router.c)
target_link_libraries(street PUBLIC test_support)
target_compile_definitions(street PUBLIC COMMUNITY_GAME="$<TARGET_FILE:community_game>")
add_dependencies(street community_game flaprace flaprace-server)

flaprace_tests(home street router x_desk gateway_fixture)
set_tests_properties(home_router_slow home_window_slow PROPERTIES SKIP_RETURN_CODE 77)
