flaprace_part(sim)
