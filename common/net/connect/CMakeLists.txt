flaprace_part(connect crypto)
