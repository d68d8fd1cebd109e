flaprace_part(wire sim)
