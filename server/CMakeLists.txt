add_subdirectory(store)
add_subdirectory(rooms)
flaprace_part(server rooms store)
add_subdirectory(ops)
