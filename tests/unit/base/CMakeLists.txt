flaprace_tests(base base)
