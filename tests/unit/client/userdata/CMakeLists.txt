flaprace_tests(userdata game)
