flaprace_tests(load load)
