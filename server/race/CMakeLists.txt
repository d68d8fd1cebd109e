flaprace_part(server_race players rooms wire)
