flaprace_part(sim)
file(GLOB modes CONFIGURE_DEPENDS modes/*.c)
target_sources(sim PRIVATE ${modes})

# As one unit with the modes, so that a step's small functions are inlined. No two files may share a static name.
set_target_properties(sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
