flaprace_part(local play server)
