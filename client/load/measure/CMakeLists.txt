flaprace_part(load_measure load_plan)
