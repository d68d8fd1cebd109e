flaprace_part(server_race players)
