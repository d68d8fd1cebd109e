flaprace_part(admin server web fleet_console)
