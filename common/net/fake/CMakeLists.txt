flaprace_part(fake_network crypto)
