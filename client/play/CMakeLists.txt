add_subdirectory(state)
add_subdirectory(connection)
add_subdirectory(race)
flaprace_part(play play_race m)
