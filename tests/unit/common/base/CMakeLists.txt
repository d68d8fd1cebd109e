flaprace_tests(base config)
