flaprace_part(session screens ui)
