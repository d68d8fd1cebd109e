add_executable(flaprace-load main.c)
target_link_libraries(flaprace-load PRIVATE load_report)
