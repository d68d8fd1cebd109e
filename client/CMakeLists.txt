add_subdirectory(play)
if(FLAPRACE_CLIENT)
    # WINDOW: add_subdirectory(view) and add_subdirectory(scenes) go here
    add_subdirectory(app)
endif()
