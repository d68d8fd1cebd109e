add_subdirectory(api)
add_subdirectory(discovery)
add_subdirectory(embedded)

# Only the desktop's game links this, and so only it needs miniupnpc.
if(FLAPRACE_CLIENT AND NOT EMSCRIPTEN)
    add_subdirectory(router)
    flaprace_part(hosting discovery embedded router)
endif()
