add_subdirectory(embedded)
if(FLAPRACE_CLIENT)
    add_subdirectory(router) # only the game needs miniupnpc
endif()
flaprace_part(hosting embedded router)
