flaprace_part(session play screens ui)
