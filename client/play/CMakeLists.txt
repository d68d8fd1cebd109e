add_subdirectory(connection)
add_subdirectory(race)
flaprace_part(play crypto play_connection play_race m)
