flaprace_part(fleet_broker server)
