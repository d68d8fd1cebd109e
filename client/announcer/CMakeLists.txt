flaprace_part(announcer)
