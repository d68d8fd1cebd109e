flaprace_tests(store store)
