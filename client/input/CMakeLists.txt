flaprace_part(input gfx)
