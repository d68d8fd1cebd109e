add_executable(flaprace-server main.c backup.c verify.c)
target_link_libraries(flaprace-server PRIVATE server)
