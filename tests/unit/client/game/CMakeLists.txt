flaprace_tests(game virtual_desk)
