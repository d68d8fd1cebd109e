add_subdirectory(api)
add_subdirectory(discovery)
add_subdirectory(embedded)
if(FLAPRACE_CLIENT)
    add_subdirectory(router) # only the game needs miniupnpc
endif()
flaprace_part(hosting discovery embedded)
