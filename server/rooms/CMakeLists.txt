add_subdirectory(formats)
flaprace_part(rooms room_formats server_race shard_directory)
