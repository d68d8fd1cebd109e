flaprace_tests(gfx ui)
