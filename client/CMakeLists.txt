add_subdirectory(play)
add_subdirectory(local)
if(FLAPRACE_CLIENT)
    add_subdirectory(local/router) # apart from the rest of local, so that only the game needs miniupnpc
    add_subdirectory(view)
    add_subdirectory(scenes)
    add_subdirectory(app)
endif()
