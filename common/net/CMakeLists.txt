add_subdirectory(transport)
add_subdirectory(crypto)
add_subdirectory(connect)
add_subdirectory(fake)
# A browser has WebSockets of its own.
if(NOT EMSCRIPTEN)
    add_subdirectory(websocket)
endif()
