add_subdirectory(directory)
flaprace_part(shards base os players rooms server_race sim)
