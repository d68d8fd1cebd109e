flaprace_tests(unit scenes)
