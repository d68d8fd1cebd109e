flaprace_tests(admin admin)
