flaprace_part(input base gfx os)
