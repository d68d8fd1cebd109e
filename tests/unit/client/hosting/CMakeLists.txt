flaprace_tests(hosting hosting ui)
