flaprace_part(store_api os wire)
