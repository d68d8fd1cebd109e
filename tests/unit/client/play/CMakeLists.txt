flaprace_tests(play play)
