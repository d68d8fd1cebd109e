flaprace_part(server_app admin gateway fleet fleet_nats)
add_executable(flaprace-server main.c)
target_link_libraries(flaprace-server PRIVATE server_app)
