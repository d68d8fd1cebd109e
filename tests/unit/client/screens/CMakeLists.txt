flaprace_tests(screens game boards_screens)
