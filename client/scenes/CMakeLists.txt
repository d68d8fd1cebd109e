flaprace_part(scenes local router play view)
