flaprace_part(store_tables store_sqlite m)
