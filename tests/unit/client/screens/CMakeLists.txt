flaprace_tests(screens game)
