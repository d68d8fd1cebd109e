add_subdirectory(web)

add_executable(flaprace-server main.c serve.c backup.c verify.c)
target_link_libraries(flaprace-server PRIVATE server web)
