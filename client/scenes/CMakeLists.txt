flaprace_part(scenes play view)
