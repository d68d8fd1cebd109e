flaprace_tests(audio game)
