flaprace_tests(userdata userdata)
