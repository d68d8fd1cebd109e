flaprace_part(crypto model transport)
