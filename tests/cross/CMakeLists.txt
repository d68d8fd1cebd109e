add_executable(pinned_hash pinned_hash.c)
target_link_libraries(pinned_hash PRIVATE sim)
set_target_properties(pinned_hash PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
add_test(NAME cross_native COMMAND pinned_hash)
set_tests_properties(cross_native PROPERTIES TIMEOUT 600 LABELS cross)

# The same program from another compiler. A last argument names the emulator that runs it.
function(flaprace_cross_test name compiler level)
    add_test(NAME cross_${name}_${level}
             COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/build_and_run.sh" ${compiler} -${level} ${ARGN})
    set_tests_properties(cross_${name}_${level} PROPERTIES TIMEOUT 600 LABELS "cross;slow" SKIP_RETURN_CODE 77)
endfunction()

foreach(level O0 O3)
    flaprace_cross_test(gcc gcc ${level})
    flaprace_cross_test(clang clang ${level})
endforeach()

# The same two compilers for other machines. Unoptimised, each would take minutes in its emulator.
flaprace_cross_test(i686 i686-linux-gnu-gcc O3 qemu-i386)
flaprace_cross_test(aarch64 aarch64-linux-gnu-gcc O3 qemu-aarch64)
flaprace_cross_test(wasm emcc O3 node)
