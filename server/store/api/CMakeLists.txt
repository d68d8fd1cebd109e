flaprace_part(store_api wire)
