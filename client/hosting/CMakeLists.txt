add_subdirectory(api)
add_subdirectory(discovery)
add_subdirectory(embedded)

# Only the desktop's game links this, and so only it needs miniupnpc and the gateway.
if(FLAPRACE_CLIENT AND NOT EMSCRIPTEN)
    add_subdirectory(router)
    flaprace_part(hosting discovery embedded gateway router)
endif()
