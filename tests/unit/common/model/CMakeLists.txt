flaprace_tests(model model)
