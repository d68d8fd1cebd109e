add_executable(flaprace-server main.c)
target_link_libraries(flaprace-server PRIVATE server)
