flaprace_part(model base sim)
