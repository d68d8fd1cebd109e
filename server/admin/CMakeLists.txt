flaprace_part(admin server web)
