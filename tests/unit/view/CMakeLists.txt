flaprace_tests(view view)
