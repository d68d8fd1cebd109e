flaprace_tests(machine scenes local)
