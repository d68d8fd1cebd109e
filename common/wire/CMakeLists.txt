flaprace_part(wire model os)
