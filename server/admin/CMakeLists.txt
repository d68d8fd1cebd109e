flaprace_part(admin server_app store web)
