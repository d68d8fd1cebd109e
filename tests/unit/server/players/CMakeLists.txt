flaprace_tests(players players)
