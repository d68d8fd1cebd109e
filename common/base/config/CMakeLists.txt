flaprace_part(config model os)
