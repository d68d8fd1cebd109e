add_subdirectory(directory)
flaprace_part(shards rooms)
