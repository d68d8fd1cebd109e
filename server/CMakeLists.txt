add_subdirectory(records)
add_subdirectory(store)
add_subdirectory(rooms)
flaprace_part(server rooms store)

# On Windows the server runs only inside the game.
if(NOT WIN32)
    add_subdirectory(ops)
endif()
