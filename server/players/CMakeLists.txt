flaprace_part(players config connect store_api)
