flaprace_part(config model)
