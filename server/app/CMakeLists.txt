flaprace_part(server_app admin gateway)
add_executable(flaprace-server main.c)
target_link_libraries(flaprace-server PRIVATE server_app)
