flaprace_tests(audio audio gfx)
