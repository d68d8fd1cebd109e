flaprace_part(embedded fake_network play server)
