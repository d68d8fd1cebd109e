add_subdirectory(web)

flaprace_part(ops server web)
add_executable(flaprace-server main.c)
target_link_libraries(flaprace-server PRIVATE ops)
