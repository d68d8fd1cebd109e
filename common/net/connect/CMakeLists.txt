flaprace_part(connect crypto transport)
