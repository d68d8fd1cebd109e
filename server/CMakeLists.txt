add_subdirectory(store)
add_subdirectory(players)
add_subdirectory(race)
add_subdirectory(rooms)
add_subdirectory(shards)
flaprace_part(server config shards store)

# In a browser the server is only for solo play.
if(NOT EMSCRIPTEN)
    add_subdirectory(http)
    add_subdirectory(gateway)
endif()
# On Windows the server runs only inside the game.
if(NOT WIN32 AND NOT EMSCRIPTEN)
    add_subdirectory(fleet)
    add_subdirectory(admin)
    add_subdirectory(web)
    add_subdirectory(app)
endif()
