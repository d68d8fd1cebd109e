flaprace_part(userdata config input play)
