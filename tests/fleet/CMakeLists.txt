# It runs in network namespaces, which only Linux has.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

flaprace_require(cjson libcjson)
add_executable(fleet_player fleet_player.c)
target_link_libraries(fleet_player PRIVATE play PkgConfig::cjson)
set_target_properties(fleet_player PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

add_test(NAME fleet_faults COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
# It mostly waits, so it goes early and other tests run meanwhile.
set_tests_properties(fleet_faults PROPERTIES TIMEOUT 900 LABELS "fleet;slow" SKIP_RETURN_CODE 77 COST 500)
