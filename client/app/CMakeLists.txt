flaprace_part(app game hosting)
add_executable(flaprace main.c)
target_link_libraries(flaprace PRIVATE app)

set(port "[1-9][0-9]?[0-9]?[0-9]?[0-9]?")
if(NOT FLAPRACE_DEFAULT_SERVER MATCHES "^([A-Za-z0-9][A-Za-z0-9._-]*(:(${port}))?)?$" OR CMAKE_MATCH_3 GREATER 65535)
    message(FATAL_ERROR "FLAPRACE_DEFAULT_SERVER is \"${FLAPRACE_DEFAULT_SERVER}\", which is not HOST or HOST:PORT.")
endif()
target_compile_definitions(flaprace PRIVATE FLAPRACE_DEFAULT_SERVER="${FLAPRACE_DEFAULT_SERVER}")
