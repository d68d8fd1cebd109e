cmake_minimum_required(VERSION 3.20)
project(flaprace VERSION 0.1.0 DESCRIPTION "An online Flappy Bird racer" LANGUAGES C)

option(FLAPRACE_CLIENT "Build the game, which needs SDL2" ON)
option(FLAPRACE_TESTS "Build the tests, which need cmocka" ON)
option(FLAPRACE_WERROR "Treat warnings as errors" OFF)
set(FLAPRACE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/Flaprace.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(tests/load)

include(cmake/Install.cmake)
include(cmake/Packages.cmake)

if(FLAPRACE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
