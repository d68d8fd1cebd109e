flaprace_tests(game game)
