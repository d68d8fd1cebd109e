flaprace_part(scenes local play view)
