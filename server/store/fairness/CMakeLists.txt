flaprace_part(store_fairness store_api m)
