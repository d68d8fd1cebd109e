flaprace_part(ui input play)
