flaprace_part(userdata config crypto input play_connection)
