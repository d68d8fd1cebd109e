flaprace_part(players connect store_api)
