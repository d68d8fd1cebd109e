flaprace_part(records base sim wire)
