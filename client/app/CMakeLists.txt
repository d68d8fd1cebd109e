flaprace_part(app play) # WINDOW: scenes
add_executable(flaprace main.c)
target_link_libraries(flaprace PRIVATE app)
