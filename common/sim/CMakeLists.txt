flaprace_part(sim)

# As one unit, so that a step's small functions are inlined across files. No two files may share a static name.
set_target_properties(sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
