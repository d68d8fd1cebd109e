add_subdirectory(report)
flaprace_part(load fake_network load_report play server)
add_executable(flaprace-load main.c)
target_link_libraries(flaprace-load PRIVATE load)
