flaprace_tests(hosting hosting ui gateway_fixture)
