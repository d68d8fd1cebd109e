flaprace_part(rooms model players server_race shards)
