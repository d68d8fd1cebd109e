flaprace_part(store_tables store_fairness store_sqlite m)
