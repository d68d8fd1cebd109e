flaprace_tests(load load_report)
