flaprace_part(wire model)
