flaprace_part(app play scenes)
add_executable(flaprace main.c)
target_link_libraries(flaprace PRIVATE app)
