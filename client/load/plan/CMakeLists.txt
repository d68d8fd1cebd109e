flaprace_part(load_plan fake_network play)
