flaprace_tests(sim sim m)
