flaprace_tests(ops ops)
