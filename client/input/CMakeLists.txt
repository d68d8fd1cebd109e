flaprace_part(input gfx os)
